// The parts of working a field that happen inside the page. None of them clicks.

import { beginAction, hadEffect } from "./activity.js";
import { edited } from "./capture.js";
import { now, onWindow, pause } from "./clock.js";
import { editorIn, focused, holds, rawText, styleOf, valueOf } from "./dom.js";
import { typedIn } from "./facts.js";
import { DOCUMENT_ID, elementWith, idOf, nodeWith } from "./ids.js";
import { absorbTyping } from "./settling.js";
import { floats } from "./sight.js";
import { isDebouncing } from "./timers.js";

/** @typedef {{element: Element, at: number}} Edit */

const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;

/**
 * The fields that were typed in since the last click or key.
 * @type {Edit[]}
 */
export const edits = [];
/** @type {Set<Element>} */
const readFields = new Set();
/** @type {HTMLElement | null} */
let left = null;

/**
 * Put the caret in a field. False where the field will not take the focus.
 * @param {{id: number, caret?: "over" | "end" | "kept" | "none"}} given
 */
export function focus({ id, caret = "over" }) {
  const element = elementWith(id);
  const inner = /** @type {HTMLElement | null} */ (
    element.querySelector("input,textarea") ?? (element.tabIndex < 0 ? element.querySelector("[tabindex='0']") : null)
  );
  const field = element.isContentEditable ? element : (inner ?? element);
  const editor = editorIn(field) ?? (field.isContentEditable ? field : null);
  beginAction();
  (editor ?? field).focus({ preventScroll: true });
  if (caret === "over" || caret === "end") {
    const selection = editor?.ownerDocument.getSelection();
    if (editor) selection?.selectAllChildren(editor);
    if (caret === "end") selection?.collapseToEnd();
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) selectIn(field, caret === "end");
  }
  if (caret !== "none") noteEdit(field);
  const active = focused();
  return document.activeElement === field || (!!active && (holds(element, active) || holds(active, element)));
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {boolean} onlyTheEnd
 */
function selectIn(field, onlyTheEnd) {
  if (!onlyTheEnd) field.select();
  // Boxes for an email or a number have a caret, and no way of their own to place it.
  else if (field.selectionStart === null) document.getSelection()?.modify("move", "forward", "documentboundary");
  else field.setSelectionRange(field.value.length, field.value.length);
}

/** @param {Element} field */
function noteEdit(field) {
  typedIn.add(field);
  edited.last = field;
  const others = edits.splice(0).filter(({ element }) => element !== field);
  edits.push(...others, { element: field, at: now() });
}

/**
 * What a field holds once the page has had its say.
 * @param {{id: number}} given
 */
export async function readBack({ id }) {
  await pause(0);
  const element = /** @type {Element | undefined} */ (nodeWith(id));
  // A page that redraws a field as it is typed in gives the focus to the new one.
  const live = element?.isConnected ? element : focused();
  if (!element || !live) return null;
  readFields.add(live);
  const [value, checked, connected] = [valueOf(live), live.matches(":checked"), element.isConnected];
  // A <textarea> that is placed by script may be an editor's, and then holds none of the text.
  // Nor need a tick box that states its own state be ticked natively.
  const drawn =
    (live instanceof HTMLTextAreaElement && floats(styleOf(live).position)) || live.hasAttribute("aria-checked");
  return { id: idOf(live), value, checked, connected, drawn };
}

/** What the plain fields that were read back hold now, as widgets/entries.py notes it. */
export function heldNow() {
  /** @type {Record<string, string | null>} */
  const held = {};
  for (const field of readFields) {
    const isTick = field.matches("input:is([type=checkbox],[type=radio])");
    if (!field.isConnected) readFields.delete(field);
    else held[`${DOCUMENT_ID}-${idOf(field)}`] = isTick ? (field.matches(":checked") ? "on" : "off") : valueOf(field);
  }
  return held;
}

/** Before a key press: let the typing arrive. A key is meant for the field that we left only to commit it. */
export async function beforeKey() {
  if (left?.isConnected && !focused()) left.focus({ preventScroll: true });
  if (edits.length || isDebouncing()) await absorbTyping();
  forgetEdits();
  beginAction();
  return heldNow();
}

const LONGEST_ANSWER = 1000;
/** @type {KeyboardEvent | null} */
let lastKey = null;
onWindow("keydown", (event) => void (event instanceof KeyboardEvent && (lastKey = event)));

/** @param {{key: string}} given */
export async function tookKey({ key }) {
  const wasStopped = lastKey?.key === key && lastKey.defaultPrevented;
  lastKey = null;
  if (!wasStopped) return false;
  // A field that lets in digits alone stops every other key, and has no use for it.
  for (const end = now() + LONGEST_ANSWER; !hadEffect() && now() < end;) await pause(20);
  return hadEffect();
}

export function forgetEdits() {
  edits.length = 0;
  left = null;
}

export function blur() {
  left = /** @type {HTMLElement | null} */ (focused());
  left?.blur();
}

/** @param {number} id */
const selectWith = (id) => /** @type {HTMLSelectElement} */ (elementWith(id));

/** @param {{id: number}} given */
export const selectOptions = ({ id }) =>
  [...selectWith(id).options]
    .filter((option) => !option.hidden)
    .map((option) => {
      const { index, label, value, selected } = option;
      return { index, label, value, selected, enabled: !option.matches(":disabled") };
    });

/** @param {Element} field */
function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Choose as the browser's own list would: set, then `input` and `change`.
 * @param {{id: number, indexes: number[]}} given
 */
export function choose({ id, indexes }) {
  const select = selectWith(id);
  beginAction();
  select.focus({ preventScroll: true });
  edited.last = select;
  for (const option of select.options)
    if (select.multiple || indexes.includes(option.index)) option.selected = indexes.includes(option.index);
  announce(select);
}

/**
 * Date, time and colour inputs are set through the browser's picker, which sends these same events.
 * @param {{id: number, value: string}} given
 */
export function pick({ id, value }) {
  focus({ id });
  setValue?.call(elementWith(id), value);
  announce(elementWith(id));
}

/** @param {{id: number}} given */
export function sliderState({ id }) {
  const slider = elementWith(id);
  /** @type {(said: unknown) => number | null} */
  const number = (said) => (said === null || said === "" || Number.isNaN(Number(said)) ? null : Number(said));
  const isNative = slider instanceof HTMLInputElement;
  return {
    value: number(valueOf(slider) ?? slider.getAttribute("aria-valuenow") ?? rawText(slider).trim()),
    text: slider.getAttribute("aria-valuetext") ?? "",
    step: Number(Reflect.get(slider, "step")) || 1,
    min: number(isNative ? slider.min || 0 : slider.getAttribute("aria-valuemin")),
    max: number(isNative ? slider.max || 100 : slider.getAttribute("aria-valuemax")),
  };
}
