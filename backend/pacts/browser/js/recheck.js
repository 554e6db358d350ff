// Whether the facts on which an element was chosen still hold. Lists reuse their nodes, and twins arrive late.

import { domVersion, rearrangedIn } from "./changes.js";
import { childrenOf, collapsed, elementsIn, holds, isElement, isText, tagOf } from "./dom.js";
import { nodeWith } from "./ids.js";
import { Sight } from "./sight.js";

/**
 * @typedef {object} Witness Words that led to the element. `Witness` in discovery/press.py describes the fields.
 * @property {number} id
 * @property {string} words
 * @property {boolean} figures
 * @property {number} shared
 * @property {number} root
 * @property {number} twins
 */
/**
 * @typedef {object} Grounds
 * @property {number} id
 * @property {number} version Of the document, at the capture.
 * @property {Witness[]} witnesses
 * @property {number[]} lists Those in which an ordinal counted.
 */

const NAMING = ["aria-label", "title", "alt", "placeholder"];

/** @param {Element} element */
const wordingsOn = (element) =>
  [
    ...[...childrenOf(element)].filter(isText).map(({ data }) => data),
    ...NAMING.map((name) => element.getAttribute(name) ?? ""),
    element instanceof HTMLInputElement ? element.value : "",
  ].map((wording) => collapsed(wording).trim());

/**
 * @param {Witness} witness
 * @param {Node} element
 */
function stands({ id, words, figures, shared, root, twins }, element) {
  const [bearer, around, top] = [id, shared, root].map(nodeWith);
  if (!isElement(bearer) || !around || !isElement(top)) return false;
  // A countdown in a label does not make it another control.
  const plain = (/** @type {string} */ text) => (figures ? text : text.replace(/\d+/g, ""));
  if (!holds(around, bearer) || !holds(around, element)) return false;
  if (!wordingsOn(bearer).some((wording) => plain(wording) === plain(words))) return false;
  const sight = new Sight();
  const isTwin = (/** @type {Element} */ other) =>
    tagOf(other) === tagOf(bearer) && wordingsOn(other).includes(words) && sight.isShown(other);
  return elementsIn(top).filter(isTwin).length <= twins;
}

/** @param {Grounds} grounds */
export function stillHolds({ id, version, witnesses, lists }) {
  const element = nodeWith(id);
  if (!element?.isConnected) return false;
  if (version === domVersion()) return true;
  const isRearranged = (/** @type {Node | undefined} */ list) => !list || (rearrangedIn.get(list) ?? -1) > version;
  return !lists.map(nodeWith).some(isRearranged) && witnesses.every((witness) => stands(witness, element));
}
