// What has changed in the document, and when.

import { activity, ours } from "./activity.js";
import { now, runsScript, wrap } from "./clock.js";
import { closedRoots, isElement, rawText } from "./dom.js";

const MOST_TOUCHED = 500;
const SEVERAL = 2;
const WHOLE = "h1,table,main";
const BUSY_WORD = /^(?:is-|state-)?(loading|running|pending|busy|fetching|saving|submitting)$/i;
const MAY_REVEAL = /^(class|style|hidden|open|aria-hidden|data-state)$/;

/** @type {WeakMap<Node, number>} */
export const touchedAt = new WeakMap();
/** @type {WeakMap<Node, number>} */
export const addedAt = new WeakMap();
/**
 * The version at which an element last gained or lost a child element.
 * @type {WeakMap<Node, number>}
 */
export const rearrangedIn = new WeakMap();
/** @type {Map<Element, {name: string, since: number}>} */
export const busyMarks = new Map();
/**
 * Each hears of every node that is touched.
 * @type {((node: Node) => void)[]}
 */
export const watchers = [];
/**
 * Each is called once, at the next change.
 * @type {(() => void)[]}
 */
export const wakers = [];
export const shadows = { exist: false };
let version = 0;

/** @param {Node} node */
export const wasTouched = (node) => (touchedAt.get(node) ?? -1) >= activity.actedAt;

/**
 * @param {Element} element
 * @param {string} name
 */
export function saysBusy(element, name) {
  const value = element.getAttribute(name) ?? "";
  if (name === "class") return value.split(/\s+/).some((word) => /^(is-)?(loading|busy)$/.test(word));
  if (/^aria-busy$|^data-.*(loading|busy|stale)$/.test(name)) return value.toLowerCase() === "true";
  return /^data-.*state$/.test(name) && BUSY_WORD.test(value);
}

/**
 * @param {Node} holder
 * @param {NodeList} removed
 */
function noteLoss(holder, removed) {
  if (!activity.actedAt || activity.cleared.size >= MOST_TOUCHED) return;
  let parts = activity.cleared.get(holder) ?? 0;
  for (const node of removed) {
    if (parts >= SEVERAL) break;
    // What came and went since the action, such as a loading mark, was never the page's contents.
    if (!isElement(node) || (addedAt.get(node) ?? -1) >= activity.actedAt || !rawText(node).trim()) continue;
    parts += node.matches(WHOLE) || node.querySelector(WHOLE) ? SEVERAL : 1;
  }
  if (parts) activity.cleared.set(holder, parts);
}

/**
 * @param {MutationRecord} record
 * @param {number} at
 */
function note({ type, target, attributeName: name, addedNodes, removedNodes }, at) {
  if (!activity.cause.background) {
    if (name !== "style") activity.redrawnAt = at;
    if (name && isElement(target) && saysBusy(target, name)) busyMarks.set(target, { name, since: at });
  }
  if (type === "childList" && [...addedNodes, ...removedNodes].some(isElement)) rearrangedIn.set(target, version);
  if (document.readyState === "loading" || (name && !MAY_REVEAL.test(name))) return;
  if (removedNodes.length) noteLoss(target, removedNodes);
  for (const node of addedNodes) addedAt.set(node, at);
  for (const node of type === "childList" ? addedNodes : [target]) {
    touchedAt.set(node, at);
    if (activity.touched.size < MOST_TOUCHED) activity.touched.add(node);
    for (const watcher of watchers) watcher(node);
  }
}

/** @param {MutationRecord[]} records */
function noteAll(records) {
  if (!records.length) return;
  const at = now();
  version++;
  for (const record of records) note(record, at);
  for (const wake of wakers.splice(0)) wake();
}

const observer = new MutationObserver(ours(noteAll));
/** @param {Node} root */
function observe(root) {
  if (runsScript) observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}
observe(document);

/** It grows whenever the document changes. */
export function domVersion() {
  noteAll(observer.takeRecords());
  return version;
}

/**
 * Take a shadow root into the tree that we see. False where it was there already.
 * @param {ShadowRoot} root
 */
export function adopt(root) {
  const isNew = !closedRoots.has(root.host);
  if (root.mode === "closed") closedRoots.set(root.host, root);
  shadows.exist = true;
  version++;
  observe(root);
  return isNew;
}

wrap(Element.prototype, "attachShadow", (call, args) => {
  const root = call(...args);
  adopt(root);
  return root;
});
