// When the test last acted, and what has stirred in the page since. Polling is told apart by its cause.

import { listen, now, onWindow, wrap } from "./clock.js";
import { asJson } from "./dom.js";

/**
 * @typedef {object} Cause Why the running code runs.
 * @property {number} depth How many timers lie between it and what set it going.
 * @property {boolean} [byAction]
 * @property {boolean} [background]
 * @property {boolean} [typing]
 * @property {string} [request] The method and address of the request that it follows from.
 * @property {unknown} [callback]
 */

export const activity = {
  /**
   * It stays set after a callback returns, so that the promises after it inherit it.
   * @type {Cause}
   */
  cause: { depth: 0 },
  actedAt: 0,
  stirredAt: 0,
  redrawnAt: 0,
  requestedAt: 0,
  /** When the page last began something that will be answered later, and when that was a change. */
  sentAt: -1,
  wroteAt: -1,
  answers: 0,
  leavingAt: -Infinity,
  loadedAt: Infinity,
  /** How many tabs the page has opened. */
  opened: 0,
  /**
   * What was added, shown or reworded since the last action.
   * @type {Set<Node>}
   */
  touched: new Set(),
  /**
   * How many parts with words in them each element has lost since the last action.
   * @type {Map<Node, number>}
   */
  cleared: new Map(),
  /** What our own code threw where no call of Python's was there to hear it. */
  fault: "",
};

/** @param {unknown} error */
export const described = (error) => (error instanceof Error ? (error.stack ?? error.message) : String(error));

/**
 * For our callbacks. What they throw would otherwise be taken for an error of the page's.
 * @template {unknown[]} Given
 * @param {(...given: Given) => void} work
 * @returns {(...given: Given) => void}
 */
export const ours =
  (work) =>
  (...given) => {
    try {
      work(...given);
    } catch (error) {
      activity.fault ||= described(error);
    }
  };

/**
 * Adds an event to the timeline. As a string, because to pass an object Playwright uses built-ins that the page may replace.
 * @param {Record<string, string>} event
 */
export const tell = (event) => Reflect.get(window, "__pactsEvent")?.(asJson(event));

export function beginAction() {
  activity.actedAt = activity.stirredAt = now();
  activity.cause = { depth: 0, byAction: true };
  activity.touched = new Set();
  activity.cleared = new Map();
}

/** Whether anything at all followed from the last action. */
export function hadEffect() {
  const { actedAt, redrawnAt, requestedAt, leavingAt, opened, touched } = activity;
  return !actedAt || touched.size > 0 || Math.max(redrawnAt, requestedAt, leavingAt) >= actedAt || opened > 0;
}

export const PRESS_EVENTS = /** @type {const} */ ([
  "click",
  "mousedown",
  "mouseup",
  "pointerdown",
  "pointerup",
  "dblclick",
  "contextmenu",
]);
const PRESS_HANDLERS = PRESS_EVENTS.map((type) => `on${type}`);
// Frameworks listen for every event on their root, which says nothing about one element inside it.
const MOST_OWN_LISTENERS = 12;
/** @type {WeakMap<Element, Set<string>>} */
const listeners = new WeakMap();

/** @type {WeakSet<Node>} */
const delegates = new WeakSet();

wrap(EventTarget.prototype, "addEventListener", (call, args, target) => {
  if (target instanceof Element) listeners.set(target, (listeners.get(target) ?? new Set()).add(args[0]));
  const isCapturing = args[2] === true || args[2]?.capture;
  // What listens on the way down is a tracker or a guard. The page's own code hears a click on its way up.
  if (!(target instanceof Element) && args[0] === "click" && !isCapturing)
    delegates.add(target instanceof Node ? target : document);
  return call(...args);
});

/**
 * @param {Element} element
 * @param {string[]} attributes Its attributes' names. To read a handler that one of them sets would compile it.
 */
export function hearsPresses(element, attributes) {
  const heard = listeners.get(element);
  if (heard && heard.size > MOST_OWN_LISTENERS) return false;
  if (heard && PRESS_EVENTS.some((type) => heard.has(type))) return true;
  return PRESS_HANDLERS.some((name) => attributes.includes(name) || Reflect.get(element, name));
}

/**
 * Whether the browser, or any code that we can see, would answer a click.
 * @param {Element[]} lineage An element and its ancestors.
 */
export function answersClicks(lineage) {
  const [element] = lineage;
  if (element.matches("[popovertarget],[commandfor],summary")) return true;
  if (Reflect.get(element, "form") && Reflect.get(element, "type") !== "button") return true;
  const hears = (/** @type {Element} */ at) =>
    at.matches("a[href]") ||
    delegates.has(at.getRootNode()) ||
    PRESS_EVENTS.some((type) => listeners.get(at)?.has(type)) ||
    hearsPresses(at, at.getAttributeNames());
  return lineage.some(hears);
}

wrap(window, "open", (call, args) => {
  const child = call(...args);
  if (!/^_(self|top|parent)$/.test(args[1] ?? "")) activity.opened++;
  return child;
});
listen.call(window, "click", (event) => {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  const isHeld = event instanceof MouseEvent && (event.ctrlKey || event.metaKey);
  const leads = link?.hasAttribute("href") && !link.hasAttribute("download") && !event.defaultPrevented;
  if (leads && (link?.target === "_blank" || isHeld)) activity.opened++;
});

const INPUTS = /** @type {const} */ ([
  "pointerdown",
  "pointerup",
  "click",
  "keydown",
  "keyup",
  "input",
  "change",
  "focusout",
]);
for (const type of INPUTS) {
  onWindow(type, (event) => {
    const typing = /^key|input/.test(type) && Reflect.get(event, "key") !== "Enter";
    activity.cause = { depth: 0, byAction: true, typing };
    activity.stirredAt = now();
  });
}
onWindow("beforeunload", () => void (activity.leavingAt = now()));
onWindow("DOMContentLoaded", () => void (activity.loadedAt = activity.stirredAt = now()));
listen.call(window, "load", () => void (activity.stirredAt = now()));
listen.call(window, "error", (event) => {
  const error = event instanceof ErrorEvent && event.error;
  if (error && activity.actedAt && !activity.cause.byAction) tell({ kind: "background", text: String(error.message) });
});
