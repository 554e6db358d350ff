// Reports what a person does, each time with a snapshot of the page as it was. A press or an Enter is held back until
// its sentence has been checked against the page, and is then sent again.

import { beginAction } from "./activity.js";
import { snapshotOf } from "./capture.js";
import { later, onWindow, wrap } from "./clock.js";
import { asJson, elementAt, focused, lineage, rawText, valueOf } from "./dom.js";
import { isDisabled } from "./gates.js";
import { idOf } from "./ids.js";
import { CALLS } from "./main.js";
import { boxOf } from "./sight.js";
import { showToolbar, toolAt, toolbar } from "./toolbar.js";
import { pathOf } from "./traits.js";

/** @typedef {ReturnType<typeof pointedAt>} Pointed */
/** @typedef {{subject: Pointed, hit: Element, trail: number[][], at: number[], button: string, keys: string, count: number}} Held */

const MOST_TRAIL = 400;
const DRAG_PIXELS = 10;
const TALLEST_SLIDER = 80;
const TYPED =
  "input:not([type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=file])";
const ENTERED = `${TYPED},textarea,select,[role=textbox],[role=searchbox],[role=spinbutton]`;
const DROPDOWN = ":not(select):is([role=combobox],[aria-haspopup=listbox],input[list])";
const SLIDER = "[type=range],[role=slider]";
const ask = window.prompt.bind(window);
// A popup keeps its first window, and these listeners, when its real page arrives and gets a script of its own.
const ownDocument = document;

/** @type {number[][]} */
const trail = [];
/** @type {Held | {tool: string} | null} */
let held = null;
let heldKey = "";
let isReplaying = false;
let lastReported = "";

/**
 * @param {string} kind
 * @param {object} facts
 */
const report = (kind, facts = {}) => Reflect.get(window, "__pactsGesture")?.(asJson({ kind, ...facts }));

/** @param {Element} hit */
const pointedAt = (hit) => ({
  hit: idOf(hit),
  paths: Object.fromEntries(lineage(hit).map((at) => [idOf(at), pathOf(at)])),
  snapshot: snapshotOf({ sought: [], wanted: [idOf(hit)] }),
});

/**
 * A press on a field must go through at once, to place the caret or to drag the thumb. A drawn slider's thumb and
 * track lie beside the input that holds its value.
 * @param {Element} hit
 */
function takesPressAtOnce(hit) {
  if (hit.closest(DROPDOWN)) return false;
  const isSlider = (/** @type {Element} */ at) => at.matches(SLIDER) || at.querySelectorAll(SLIDER).length === 1;
  const field = hit.closest("label")?.control ?? hit;
  if (isTypedIn(field) || hit.closest(SLIDER)) return true;
  return !hit.closest("a,button,input") && lineage(hit).some((at) => boxOf(at).height < TALLEST_SLIDER && isSlider(at));
}

/** @param {Element} element */
const isTypedIn = (element) => !!element.closest(ENTERED) || !!Reflect.get(element, "isContentEditable");
/** @param {Element} element */
const takesValue = (element) => isTypedIn(element) || element.matches(`${SLIDER},${DROPDOWN}`);

/** @param {MouseEvent | KeyboardEvent} event */
const modifiersOf = (event) =>
  ["Control", "Alt", "Meta", "Shift"].map((name) => (event.getModifierState(name) ? `${name}+` : "")).join("");

/**
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} handler
 */
const onPerson = (type, handler) =>
  onWindow(type, (event) => event.isTrusted && document === ownDocument && handler(event));

/** @param {Event} event */
function swallow(event) {
  // A cancelled pointerdown would cancel the mousedown, which alone knows of a double click.
  if (event.type !== "pointerdown") event.preventDefault();
  event.stopImmediatePropagation();
}

function endReplay() {
  isReplaying = false;
  beginAction();
}

/**
 * @param {MouseEvent} event
 * @param {Element} hit
 */
const isOnScrollbar = (event, hit) =>
  hit === event.composedPath()[0] &&
  hit.clientWidth > 0 &&
  (event.offsetX > hit.clientWidth + 2 || event.offsetY > hit.clientHeight + 2) &&
  hit.scrollHeight + hit.scrollWidth > hit.clientHeight + hit.clientWidth;

onPerson("pointermove", ({ clientX, clientY, timeStamp }) => {
  if (trail.push([clientX, clientY, timeStamp]) > MOST_TRAIL) trail.shift();
});

onPerson("pointerdown", (event) => {
  const at = [event.clientX, event.clientY];
  const path = [...trail.splice(0), [...at, event.timeStamp]];
  held = null;
  if (isReplaying) return endReplay();
  const [tool, hit] = [toolAt(event), elementAt(event.clientX, event.clientY)];
  if (tool !== null) held = { tool };
  else if (!hit || event.button === 1 || isOnScrollbar(event, hit)) return;
  else if (!toolbar.tool && isDisabled(hit.closest("button,select") ?? hit)) return;
  else if (!toolbar.tool && takesPressAtOnce(hit)) {
    const subject = pointedAt(hit);
    beginAction();
    return report("poke", { subject, trail: path });
  } else {
    const button = event.button ? "right" : "left";
    held = { subject: pointedAt(hit), hit, trail: path, at, button, keys: modifiersOf(event), count: 1 };
  }
  swallow(event);
});

/**
 * @param {Held} down
 * @param {MouseEvent} event
 */
function release({ hit, ...press }, { clientX, clientY }) {
  const end = elementAt(clientX, clientY) ?? document.body;
  const hasMoved = Math.hypot(clientX - press.at[0], clientY - press.at[1]) >= DRAG_PIXELS && !toolbar.tool;
  const pressed = hit.closest("a,button,label") ?? hit;
  const isSlip = pressed.contains(end) && !(hit instanceof HTMLCanvasElement);
  if (hasMoved && !isSlip) report("drag", { ...press, onto: pointedAt(end), to: [clientX, clientY] });
  else report("press", press);
}

/** @param {string} tool */
function use(tool) {
  if (tool !== "move") return report("tool", { value: tool });
  toolbar.isAtTop = !toolbar.isAtTop;
  showToolbar({});
}

const AFTER_DOWN = /** @type {const} */ ([
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
]);
for (const type of AFTER_DOWN) {
  onPerson(type, (event) => {
    if (!held) return;
    swallow(event);
    if ("tool" in held) return type === "pointerup" && use(held.tool);
    if (type === "mousedown") held.count = event.detail;
    if (type === "pointerup") release(held, event);
  });
}

// These are not held, so they can only be owned up to.
onPerson("dblclick", ({ target }) => {
  if (target instanceof HTMLOptionElement) report("missed", { value: "a double click in a list" });
});
onPerson("auxclick", ({ button }) => button === 1 && report("missed", { value: "a middle click" }));

/** @param {Element} field */
const stateOf = (field) => `${idOf(field)} ${valueOf(field) ?? field.getAttribute("aria-valuenow") ?? rawText(field)}`;

onPerson("focusin", () => {
  const field = focused();
  if (!field || !takesValue(field)) return;
  lastReported = stateOf(field);
  report("enter", { subject: pointedAt(field) });
});

/** @param {Element | null} field */
function reportValue(field) {
  if (!field || !(isTypedIn(field) || field.matches(`${SLIDER},[type=file]`))) return;
  if (stateOf(field) !== lastReported) report("input", { subject: pointedAt(field) });
  lastReported = stateOf(field);
}
onPerson("input", (event) => {
  const [target] = event.composedPath();
  reportValue(target instanceof HTMLInputElement && target.files ? target : focused());
});

// Editors, sliders and dates in pieces may change with no input event, so the value is also read after keys and presses.
for (const type of /** @type {const} */ (["keyup", "pointerup"])) {
  onPerson(type, (event) => {
    if (event instanceof KeyboardEvent && event.key === heldKey) {
      heldKey = "";
      return swallow(event);
    }
    const field = focused();
    if (field?.matches(":not(input,textarea,select),[maxlength='1'],[type=range]"))
      later(() => field.isConnected && reportValue(field), 30);
  });
}

onPerson("keydown", (event) => {
  held = null;
  if (/^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|F5|F12)$/.test(event.key) || event.isComposing)
    return;
  if (isReplaying) return endReplay();
  const field = focused();
  const isTyping = !!field && takesValue(field);
  const keys = modifiersOf(event).replace(event.key.length === 1 ? /^Shift\+$/ : /^$/, "");
  const key = keys + (event.key === " " ? "Space" : event.key);
  if (field?.matches("textarea,:read-write:not(input)") && /^(Shift\+)?Enter$/.test(key)) {
    // A chat box sends on Enter.
    later(() => event.defaultPrevented && !valueOf(field) && report("key", { value: key }), 30);
  } else if (
    event.key === "Enter" ||
    (key === "Space" && !isTyping && field?.matches("a,button,input,summary,[role]"))
  ) {
    swallow(event);
    heldKey = event.key;
    if (!event.repeat) report("held_key", { value: key, subject: field && pointedAt(field) });
  } else if (key === "Escape" || (!isTyping && !/^(Control|Meta)\+[crlt+=0-]$|^Alt\+Arrow/.test(key))) {
    report("key", { value: key });
  }
});

for (const name of ["alert", "confirm", "prompt"]) {
  wrap(window, name, (call, args) => {
    const answer = call(...args);
    const [value, count] = [typeof answer === "string" ? answer : "", Number(answer !== false && answer !== null)];
    if (document === ownDocument) report("answer", { value, keys: name, count });
    return answer;
  });
}

const history = window === window.top ? Reflect.get(window, "navigation") : null;
history?.addEventListener("navigate", (/** @type {any} */ { navigationType, userInitiated, destination }) => {
  const isBack = destination.index < (history.currentEntry?.index ?? 0);
  if (navigationType === "traverse" && userInitiated) report("history", { value: isBack ? "back" : "forward" });
  if (!destination.sameDocument) report("leave");
});
onWindow("DOMContentLoaded", () => {
  const [arrival] = window.performance.getEntriesByType("navigation");
  const type = window === window.top ? arrival && Reflect.get(arrival, "type") : "frame";
  report("arrive", { value: document.URL, keys: type ?? "" });
});

Object.assign(CALLS, {
  showToolbar,
  askPerson: (/** @type {{question: string, suggestion: string}} */ { question, suggestion }) =>
    ask(question, suggestion),
  letThrough(/** @type {{isOn: boolean}} */ { isOn }) {
    isReplaying = isOn;
    heldKey = "";
  },
});
