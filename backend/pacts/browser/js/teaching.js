// While PACTS waits to be shown an element, a person's click only points: the page never hears of it.

import { onWindow } from "./clock.js";
import { DOCUMENT_ID, idOf } from "./ids.js";

let isWaiting = false;
let pointedAt = "";

for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"])) {
  onWindow(type, (/** @type {Event} */ event) => {
    if (!isWaiting || !event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const [hit] = event.composedPath();
    if (type === "click" && hit instanceof Element) pointedAt = `${DOCUMENT_ID}-${idOf(hit)}`;
  });
}

/** @param {{isOn: boolean}} given */
export function pointing({ isOn }) {
  const answer = pointedAt;
  [isWaiting, pointedAt] = [isOn, ""];
  return answer;
}
