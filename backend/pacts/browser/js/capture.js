// One pass over the document, which gives its snapshot. It chooses nothing.

import { activity, hadEffect } from "./activity.js";
import { domVersion } from "./changes.js";
import { now } from "./clock.js";
import { asJson, childrenOf, collapsed, elementAt, elementOf, elementsIn, focused, holds, isElement } from "./dom.js";
import { isText, lineage, pageScroller, shadowOf, styleOf, tagOf, UNRENDERED } from "./dom.js";
import { drawingsOf } from "./drawings.js";
import { attributesOf, extrasOf, FACT, hasIconFont, historyOf, looksOf, rgbOf, stateOf } from "./facts.js";
import { DOCUMENT_ID, idOf, nodeWith, prune } from "./ids.js";
import { lacksItsStart, Legibility, shareInView } from "./legibility.js";
import { Samples, Shortlist } from "./shortlist.js";
import { boxOf, Sight } from "./sight.js";
import { signBefore, styledWords, wordyElements } from "./styled.js";

/**
 * @typedef {object} Asked
 * @property {import("./shortlist.js").Sought[] | null} [sought] Without it, even a huge page is taken whole.
 * @property {string[]} [sampled] In place of `sought`: words that every row is checked for.
 * @property {number[]} [wanted] Nodes that a shortlist must keep.
 * @property {string[]} [selectors]
 * @property {number[][]} [points]
 * @property {boolean} [drawn] With what each small SVG draws.
 */

const LONG_TEXT = 40;
// The lines of a drawing say nothing, and a chart has thousands.
const STROKES = new Set(["path", "line", "circle", "ellipse", "rect", "polygon", "polyline", "defs"]);
const CONTROLS = new Set(["input", "textarea", "button", "a"]);
export const edited = { last: /** @type {Element | null} */ (null) };

/**
 * When a capture first saw the element shown. So what an action brought up is known, however the page reveals it.
 * @type {WeakMap<Node, number>}
 */
const shownSince = new WeakMap();

class Pass {
  /** @type {unknown[][]} */
  nodes = [];
  /** @type {Map<string, number>} */
  fonts = new Map();
  sight = new Sight();
  legibility = new Legibility(this.sight);
  wordy = wordyElements();
  /** @type {Map<Text, unknown[]>} */
  shownTexts = new Map();
  /** @type {Map<Element, unknown[]>} */
  shownControls = new Map();
  /** @type {Element[]} */
  lids = [];
  /** @type {Set<Element>} */
  lidded = new Set();
  /** @type {Element | null} */
  veil = null;
  /** @type {(element: Element) => Set<Node> | null} */
  leftOut = () => null;
  /** @type {Set<Node>} */
  wanted = new Set();

  /**
   * @param {Element} element
   * @param {number} parent Its place among the nodes.
   * @param {number} inherited `absent`, `behind`, and what lies between it and the node before.
   */
  element(element, parent, inherited) {
    const names = element.getAttributeNames();
    let facts = inherited | historyOf(element) | stateOf(element, names);
    const view = facts & FACT.absent ? undefined : this.sight.view(element);
    const isShown = !!view && this.sight.isShown(element);
    if (view) facts |= view.display === "none" ? FACT.absent : looksOf(view);
    if (this.veil && isShown && facts & FACT.behind && (element === this.veil || this.sight.isOver(element, this.veil)))
      facts &= ~FACT.behind;
    if (names.includes("inert")) facts |= FACT.behind;
    if (isShown) facts |= FACT.shown | this.#appeared(element);
    else shownSince.delete(element);
    const attributes = names.length ? attributesOf(element, names) : null;
    const styled = isShown && this.wordy.has(element) && !hasIconFont(styleOf(element)) ? styledWords(element) : "";
    const own = extrasOf(element, facts, view?.style);
    const extras = styled ? { ...own, styled } : own;
    if (isShown && facts & FACT.floating && this.legibility.filledBy(element)) this.lids.push(element);
    if (isShown && this.wordy.has(element) && this.legibility.hasStyledLid(element)) this.lidded.add(element);
    const row = [idOf(element), parent, tagOf(element), facts, placed(view?.box), attributes];
    const at =
      this.nodes.push(extras || shadowOf(element) ? [...row, { ...extras, host: !!shadowOf(element) }] : row) - 1;
    if (isShown && CONTROLS.has(tagOf(element))) this.shownControls.set(element, this.nodes[at]);
    if (tagOf(element) !== "textarea") this.#children(element, at, facts & (FACT.absent | FACT.behind));
  }

  /** @param {Element} element */
  #appeared(element) {
    if (!shownSince.has(element)) shownSince.set(element, now());
    return activity.actedAt > 0 && (shownSince.get(element) ?? 0) >= activity.actedAt ? FACT.appeared : 0;
  }

  /**
   * @param {Element} element
   * @param {number} at
   * @param {number} inherited
   */
  #children(element, at, inherited) {
    const leftOut = this.leftOut(element);
    let between = 0;
    for (const child of childrenOf(element)) {
      if (leftOut?.has(child)) between |= FACT.afterFold;
      else if (isText(child) && !/\S/.test(child.data)) between |= child.length ? FACT.gapBefore : 0;
      else if (isText(child) || (isElement(child) && this.#isTelling(child))) {
        if (isText(child)) this.#text(child, element, at, inherited | between);
        else this.element(child, at, inherited | between);
        between = 0;
      }
    }
    if (between & FACT.gapBefore) this.nodes[at][3] = Number(this.nodes[at][3]) | FACT.gapAtEnd;
  }

  /** @param {Element} element */
  #isTelling(element) {
    const tag = tagOf(element);
    if (!STROKES.has(tag)) return !UNRENDERED.has(tag);
    return this.wanted.has(element) || element.matches("[id]:not(defs),[aria-label],[role],[onclick],:has(>title)");
  }

  /**
   * @param {Text} text
   * @param {Element} parent
   * @param {number} at The parent's place.
   * @param {number} inherited
   */
  #text(text, parent, at, inherited) {
    let facts = inherited | historyOf(text);
    const box = facts & FACT.absent ? null : boxOf(text);
    const view = box && this.sight.isTextShown(text, box) ? this.sight.view(parent) : null;
    const color = view?.style.color ?? "";
    if (!box || !view || this.legibility.blendsIn(parent, box, color)) {
      const row = [idOf(text), at, "", facts, placed(box), collapsed(text.data)];
      this.nodes.push(view ? [...row, null, { blends: true }] : row);
      return;
    }
    const { fontSize, fontWeight, direction } = view.style;
    facts |= FACT.shown | (hasIconFont(view.style) ? FACT.iconFont : 0) | (direction === "rtl" ? FACT.rightToLeft : 0);
    const font = `${fontSize}|${fontWeight}|${color}`;
    if (!this.fonts.has(font)) this.fonts.set(font, this.fonts.size);
    const seen = text.length > LONG_TEXT ? this.sight.unclamped(text, box, view) : text.data;
    const sign = this.wordy.has(parent) ? signBefore(parent, text) : "";
    const row = [idOf(text), at, "", facts, placed(box), sign + collapsed(text.data), this.fonts.get(font)];
    const share = shareInView(box, view);
    const extras = {
      ...(seen.length < text.length && { seen: collapsed(seen) }),
      ...(view.isStruck && { struck: true }),
      ...(share < 1 && { share }),
      ...(lacksItsStart(box, view) && { beheaded: true }),
    };
    this.shownTexts.set(text, this.nodes[this.nodes.push(Object.keys(extras).length ? [...row, extras] : row) - 1]);
  }

  /** Which of two faces is on top is known only when both have been met. */
  #hideWhatLidsCover() {
    if (!this.lids.length && !this.lidded.size) return;
    for (const [text, row] of this.shownTexts) {
      const isUnderOwn = lineage(text).some((at) => this.lidded.has(at) && this.legibility.liesFlat(text, at));
      if (!isUnderOwn && !this.lids.some((lid) => this.legibility.isUnder(lid, text))) continue;
      row[3] = Number(row[3]) & ~FACT.shown;
      row.length = 6;
    }
    // These stay shown, so that a press on one is reported as covered.
    for (const [control, row] of this.shownControls) {
      const isUnder = (/** @type {Element} */ lid) => !holds(control, lid) && this.legibility.hides(lid, control);
      if (this.lids.some(isUnder)) row[6] = { .../** @type {object} */ (row[6]), lidded: true };
    }
  }

  /** The document's own facts, with all the nodes. */
  snapshot() {
    const root = document.documentElement;
    if (root) this.element(root, -1, this.veil ? FACT.behind : 0);
    this.#hideWhatLidsCover();
    const { scrollLeft, scrollTop, scrollHeight } = pageScroller();
    const body = document.body && this.sight.view(document.body).style;
    const [focus, lastEdited, veil] = [focused(), edited.last, this.veil].map((node) => node && idOf(node));
    return {
      id: DOCUMENT_ID,
      version: domVersion(),
      url: document.URL,
      base: document.baseURI,
      title: document.title,
      popup: !!window.opener,
      size: [this.sight.window.width, this.sight.window.height, scrollHeight],
      scroll: [Math.round(scrollLeft), Math.round(scrollTop)],
      font_size: Number.parseFloat(body?.fontSize ?? "16"),
      acted: activity.actedAt > 0,
      cleared: [...activity.cleared].filter(([node]) => node.isConnected).map(([node, parts]) => [idOf(node), parts]),
      endless: document.getAnimations().flatMap(endlessTarget).map(idOf),
      had_effect: hadEffect(),
      focus,
      last_edited: lastEdited,
      veil,
      fonts: [...this.fonts.keys()].map(fontFrom),
      nodes: this.nodes,
    };
  }
}

/** @param {import("./sight.js").Box | null | undefined} box */
const placed = (box) =>
  box && (box.width || box.height) ? [box.left, box.top, box.right, box.bottom].map(Math.round) : null;

/** @param {Animation} animation */
const endlessTarget = ({ effect, playState }) =>
  effect instanceof KeyframeEffect &&
  effect.target &&
  playState === "running" &&
  effect.getTiming().iterations === Infinity
    ? [effect.target]
    : [];

/** @param {string} font */
function fontFrom(font) {
  const [size, weight, colour] = font.split("|");
  return [Number.parseFloat(size), Number(weight), ...rgbOf(colour)];
}

/** @param {string} selector CSS or XPath. */
function selected(selector) {
  if (!/^\(?\.?\//.test(selector)) {
    const roots = elementsIn(document.documentElement).flatMap((element) => shadowOf(element) ?? []);
    return [document, ...roots].flatMap((root) => [...root.querySelectorAll(selector)]);
  }
  const result = document.evaluate(selector, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, at) => result.snapshotItem(at));
  return nodes.flatMap((node) => (node && elementOf(node)) ?? []);
}

/** @param {Asked} asked */
export function snapshotOf({ sought = null, sampled, wanted = [], selectors = [], points = [], drawn = false }) {
  const pass = new Pass();
  const matches = selectors.map(selected);
  const hits = points.map(([x, y]) => elementAt(x, y));
  const kept = [...wanted.map(nodeWith), ...matches.flat(), ...hits].filter((node) => !!node);
  const shortlist = sampled ? new Samples(sampled) : sought && new Shortlist(sought, kept);
  if (shortlist) pass.leftOut = (element) => shortlist.folded(element);
  pass.wanted = new Set(kept);
  pass.veil = pass.sight.veil();
  prune();
  return {
    ...pass.snapshot(),
    selected: Object.fromEntries(selectors.map((selector, at) => [selector, matches[at].map(idOf)])),
    points: points.map((point, at) => [...point, hits[at] && idOf(hits[at])]),
    folded: !!shortlist?.isFolded,
    cut: [...(shortlist?.cut ?? [])],
    tied: [...(shortlist?.tied ?? [])],
    ...(drawn && { drawings: drawingsOf(pass.nodes.filter((row) => row[2] === "svg").map((row) => Number(row[0]))) }),
  };
}

const last = { json: "", serial: 0 };

/**
 * The snapshot as JSON, or only its serial number where Python has that very one.
 * @param {Asked & {known?: string}} asked
 */
export function capture(asked) {
  const json = document.documentElement ? asJson(snapshotOf(asked)) : "";
  if (json !== last.json) Object.assign(last, { json, serial: last.serial + 1 });
  const serial = `${DOCUMENT_ID} ${last.serial}`;
  return { serial, json: serial === asked.known ? null : json };
}

/**
 * A snapshot of some elements and their ancestors alone.
 * @param {Element[]} elements
 */
export function excerpt(elements) {
  const pass = new Pass();
  const above = new Set(elements.flatMap(lineage));
  const within = new Set(elements.flatMap((element) => elementsIn(element)));
  const isKept = (/** @type {Node} */ node) => isElement(node) && (above.has(node) || within.has(node));
  pass.leftOut = (element) =>
    within.has(element) ? null : new Set([...childrenOf(element)].filter((child) => !isKept(child)));
  return pass.snapshot();
}
