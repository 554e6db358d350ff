// The parts of working a field that happen inside the page. None of them clicks.

import { beginAction } from "./activity.js";
import { edited } from "./capture.js";
import { now, pause } from "./clock.js";
import { collapsed, editorIn, focused, holds, lineage, rawText, valueOf } from "./dom.js";
import { typedIn } from "./facts.js";
import { elementWith, idOf, nodeWith } from "./ids.js";
import { absorbTyping } from "./settling.js";
import { boxOf, Sight } from "./sight.js";
import { isDebouncing } from "./timers.js";

/** @typedef {{element: Element, before: string, after?: string, at: number}} Edit */

// How much taller than a field its surroundings are, where what was typed may show as a chip.
const SURROUNDINGS = 150;
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;

/**
 * The fields that were typed in since the last click or key.
 * @type {Edit[]}
 */
export const edits = [];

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
  edits.push(...others, { element: field, before: valueOf(field) ?? "", at: now() });
}

/**
 * What a field holds once the page has had its say. A value that stays is watched until the next click.
 * @param {{id: number}} given
 */
export async function readBack({ id }) {
  await pause(0);
  const element = /** @type {Element | undefined} */ (nodeWith(id));
  // A page that redraws a field as it is typed in gives the focus to the new one.
  const live = element?.isConnected ? element : focused();
  if (!element || !live) return null;
  const edit = edits.find((known) => known.element === element);
  if (edit) edit.after = valueOf(live) ?? "";
  return { id: idOf(live), value: valueOf(live), checked: live.matches(":checked"), connected: element.isConnected };
}

/** @param {Edit} edit */
function isLost({ element, before, after }) {
  if (!element.isConnected || !after || after === before || ![before, ""].includes(valueOf(element) ?? ""))
    return false;
  const tallest = boxOf(element).height + SURROUNDINGS;
  const around = lineage(element).findLast((at) => boxOf(at).height <= tallest) ?? element;
  const plain = (/** @type {string} */ text) => collapsed(text).trim().toLowerCase();
  const said = around instanceof HTMLElement ? around.innerText : rawText(around);
  return new Sight().isShown(element) && !plain(said).includes(plain(after));
}

/**
 * A field that has dropped what was typed in it, or 0.
 * @param {Element | null} except
 */
export function lostInput(except) {
  const lost = edits.find((edit) => edit.element !== except && isLost(edit));
  return lost ? idOf(lost.element) : 0;
}

/** Before a key press: let the typing arrive, and say if it did not stay. */
export async function beforeKey() {
  if (edits.length || isDebouncing()) await absorbTyping();
  const lost = lostInput(null);
  edits.length = 0;
  beginAction();
  return lost;
}

export function blur() {
  /** @type {HTMLElement | null} */ (focused())?.blur();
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
  /** @type {(name: string, stated: string, otherwise: number) => number} */
  const number = (name, stated, otherwise) =>
    Number(Reflect.get(slider, name) || slider.getAttribute(stated) || otherwise);
  return {
    value: Number(valueOf(slider) ?? slider.getAttribute("aria-valuenow") ?? rawText(slider)),
    text: slider.getAttribute("aria-valuetext") ?? "",
    step: Number(Reflect.get(slider, "step")) || 1,
    min: number("min", "aria-valuemin", 0),
    max: number("max", "aria-valuemax", 100),
  };
}
