// The page can change between our last look and the browser's delivery, so the press itself is checked as it arrives.

import { beginAction, PRESS_EVENTS } from "./activity.js";
import { addedAt } from "./changes.js";
import { onWindow, runsScript } from "./clock.js";
import { elementAt, holds, lineage } from "./dom.js";
import { edits, forgetEdits, heldNow } from "./fields.js";
import { accepts, isDisabled, pointOn } from "./gates.js";
import { elementWith } from "./ids.js";
import { stillHolds } from "./recheck.js";
import { absorbTyping } from "./settling.js";

/** @type {{press: import("./gates.js").Press, state: "waiting" | "pressed" | "stopped"} | null} */
let guard = null;

/**
 * What the fields held before the press, and once the button itself had answered it.
 * @type {{before: ReturnType<typeof heldNow>, answered?: ReturnType<typeof heldNow>}}
 */
let fields = { before: {} };

// A field is left after the button has heard the press.
for (const type of /** @type {const} */ (["change", "blur"]))
  onWindow(type, () => void (guard && (fields.answered ??= heldNow())));

/** What the button does to a field as it is pressed, as the arrow of a number box does, is no loss. */
function heldButForThePress() {
  const { before, answered = before } = fields;
  const own = Object.entries(before).filter(([id, value]) => answered[id] !== value);
  return { ...heldNow(), ...Object.fromEntries(own) };
}

/** @param {Event} event */
function onPress(event) {
  if (!guard || !event.isTrusted) return;
  if (event instanceof PointerEvent && event.type === "pointerdown" && guard.state === "waiting") {
    const isRight = stillHolds(guard.press) && accepts(guard.press, elementAt(event.clientX, event.clientY));
    guard.state = isRight ? "pressed" : "stopped";
    if (isRight) beginAction();
  }
  if (guard.state !== "stopped") return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function listenForPresses() {
  for (const type of /** @type {const} */ ([...PRESS_EVENTS, "auxclick", "touchstart", "touchend"]))
    onWindow(type, onPress);
}
listenForPresses();

/** @param {{press: import("./gates.js").Press}} given */
export function arm({ press }) {
  // A document that runs no script cannot hear the press, and nothing in it changes meanwhile.
  guard = { press, state: runsScript ? "waiting" : "pressed" };
  fields = { before: heldNow() };
  // `document.open()` removes every listener.
  listenForPresses();
}

/**
 * While the button is down and a field is losing the focus: let the page take its text, then check the target again.
 * @param {{isSuggestion: boolean}} given
 */
export async function whilePressed({ isSuggestion }) {
  if (guard?.state !== "pressed") return { gate: "scoped" };
  const held = guard;
  const element = elementWith(held.press.id);
  const edit = edits.at(-1);
  const cameOfTyping = (/** @type {Element} */ at) =>
    !!edit && (addedAt.get(at) ?? -1) >= edit.at && !holds(at, edit.element);
  // A list of suggestions closes soon after its field has lost the focus.
  if (isSuggestion || lineage(element).some(cameOfTyping)) return {};
  fields.answered ??= heldNow();
  await absorbTyping();
  const isGone = !stillHolds(held.press);
  if (isGone || isDisabled(element)) {
    held.state = "stopped";
    return { gate: isGone ? "scoped" : "enabled", held: heldButForThePress() };
  }
  const point = pointOn(held.press);
  return { ...("cover" in point ? {} : point), held: heldButForThePress() };
}

export const isAboutToPress = () => guard?.state === "waiting";

/** Keeps the rest of a press from the page. */
export function swallow() {
  if (guard) guard.state = "stopped";
}

/** What became of the press. After a navigation there is no guard, and it arrived. */
export function disarm() {
  const state = guard?.state ?? "pressed";
  if (state === "pressed") forgetEdits();
  guard = null;
  return state;
}
