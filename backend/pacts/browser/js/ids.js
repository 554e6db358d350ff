// The numbers by which Python names the nodes of this document.

import { isElement } from "./dom.js";

// It differs between documents, so an id from before a navigation can never name another element after it.
export const DOCUMENT_ID = Math.random().toString(36).slice(2, 8);
const LEAST_KEPT = 5000;

/** @type {WeakMap<Node, number>} */
const numbers = new WeakMap();
/** @type {Map<number, Node>} */
const nodes = new Map();
let next = 1;
let pruneAt = LEAST_KEPT;

export class GoneError extends Error {}

/** @param {Node} node */
export function idOf(node) {
  const id = numbers.get(node) ?? next++;
  if (!nodes.has(id)) {
    numbers.set(node, id);
    nodes.set(id, node);
  }
  return id;
}

/** @param {number} id */
export const nodeWith = (id) => nodes.get(id);

/** @param {number} id */
export function elementWith(id) {
  const node = nodes.get(id);
  if (!isElement(node)) throw new GoneError();
  return /** @type {HTMLElement} */ (node);
}

/** Let go of the nodes that have left the document, once there could be many. */
export function prune() {
  if (nodes.size < pruneAt) return;
  for (const [id, node] of nodes) if (!node.isConnected) nodes.delete(id);
  pruneAt = 2 * nodes.size + LEAST_KEPT;
}
