// Sends Python each short text as it appears, because a toast may be gone before anyone asks.

import { activity, ours, tell } from "./activity.js";
import { excerpt, snapshotOf } from "./capture.js";
import { watchers } from "./changes.js";
import { later, onFrame, onWindow } from "./clock.js";
import { asJson, elementOf, rawText } from "./dom.js";
import { idOf } from "./ids.js";
import { isAboutToPress } from "./press.js";
import { Sight } from "./sight.js";

const MOST_NOTICED = 60;
const MOST_SENT = 12;
const LONGEST_TEXT = 1600;
const MOST_ELEMENTS = 40;
// A toast is transparent in its first frame.
const FADE_IN = 120;

/** @type {Set<Node>} */
const waiting = new Set();
/** @type {WeakMap<Element, string>} */
const sent = new WeakMap();

/** @param {Element} element */
function isShortText(element) {
  if (!element.isConnected || element.getElementsByTagName("*").length > MOST_ELEMENTS) return false;
  const text = rawText(element);
  return text.length <= LONGEST_TEXT && /\p{L}/u.test(text);
}

/**
 * A counter or a clock is no news at each tick.
 * @param {Element} element
 */
const newsOf = (element) =>
  `${activity.actedAt} ${element.getAttribute("class")} ${rawText(element).replace(/\d/g, "")}`;

/** @param {Element[]} elements */
function send(elements) {
  // What the pointer brings up on its way is no answer to the click.
  if (isAboutToPress()) return;
  const fresh = elements.filter((element) => isShortText(element) && sent.get(element) !== newsOf(element));
  if (!fresh.length) return;
  const sight = new Sight();
  // Where much is drawn at once, a message is what comes last.
  const shown = fresh.filter((element) => sight.isShown(element));
  for (const element of shown) sent.set(element, newsOf(element));
  const few = shown.length > MOST_SENT ? [...shown.slice(0, MOST_SENT / 2), ...shown.slice(-MOST_SENT / 2)] : shown;
  if (few.length) tell({ kind: "appeared", about: asJson({ snapshot: excerpt(few), ids: few.map(idOf) }) });
}

function notice() {
  const elements = [...new Set([...waiting].flatMap((node) => elementOf(node) ?? []))].filter(isShortText);
  waiting.clear();
  if (!elements.length) return;
  send(elements);
  later(
    ours(() => send(elements)),
    FADE_IN,
  );
}

watchers.push((node) => {
  if (!waiting.size) onFrame(ours(notice));
  if (waiting.size < MOST_NOTICED) waiting.add(node);
});

// Scripts call `checkValidity` as the user works. Only a form that was being sent counts.
let isSending = false;
onWindow("click", (event) => {
  isSending = event.composedPath().some((node) => /^(submit|image)$/.test(Reflect.get(node, "type")));
});
onWindow("keydown", ({ key }) => void (isSending = key === "Enter"));
onWindow("invalid", ({ target }) => {
  if (!isSending || activity.leavingAt > activity.actedAt || !(target instanceof Element)) return;
  const ids = [idOf(target)];
  const about = asJson({ snapshot: snapshotOf({ sought: [], wanted: ids }), ids });
  tell({ kind: "invalid", text: Reflect.get(target, "validationMessage") ?? "", about });
});
