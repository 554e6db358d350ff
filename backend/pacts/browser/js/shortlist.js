// On a huge page, the rows of a long list that a snapshot can do without: those that lack the step's words.

import { activity } from "./activity.js";
import { shadows } from "./changes.js";
import { childrenOf, elementsIn, focused, isElement, isText, lineage, rawText, styleOf, tagOf } from "./dom.js";

/** @typedef {{name: string, letters: string, needles: string[]}} Sought A row that fits it holds every needle. */

const HUGE_PAGE = 3000;
const LONG_LIST = 50;
const FIRST_KEPT = 8;
const LAST_KEPT = 3;
const MOST_HITS = 20;
const MOST_READ = 500;
const NAMING = ["aria-label", "title", "alt", "placeholder", "id", "name", "data-testid"];
const BEARERS = `input,${NAMING.map((name) => `[${name}]`).join()}`;

/**
 * Markup and spacing may split a word, so only letters and digits are compared. page/words.py does the same.
 * @param {string} text
 */
const lettersOf = (text) =>
  /[^\t-~]/.test(text)
    ? text
        .normalize("NFKD")
        .toUpperCase()
        .toLowerCase()
        .replaceAll("ς", "σ")
        .replace(/[^\p{L}\p{N}]+/gu, "")
    : text.toLowerCase().replace(/[^a-z0-9]+/g, "");

/** @param {Element} element */
const labelsOn = (element) => [
  ...NAMING.map((name) => element.getAttribute(name) ?? ""),
  element instanceof HTMLInputElement ? element.value : "",
];

/** @param {Element} row */
const wordingsIn = (row) =>
  elementsIn(row).flatMap((element) => [
    ...labelsOn(element),
    rawText(element),
    ...[...childrenOf(element)].filter(isText).map(({ data }) => data),
  ]);

export class Shortlist {
  /** The names that more rows hold than were kept. */
  cut = new Set();
  /** Of those, the names that a row left out may have letter for letter. */
  tied = new Set();
  isFolded = false;
  #isHuge = document.getElementsByTagName("*").length > HUGE_PAGE;
  #sought;
  #kept;

  /**
   * @param {Sought[]} sought
   * @param {Node[]} wanted Nodes that must be in the snapshot.
   */
  constructor(sought, wanted) {
    this.#sought = sought.filter(({ needles }) => needles.length);
    const recent = [...activity.touched].slice(-MOST_HITS);
    this.#kept = new Set([...wanted, ...recent, focused() ?? document].flatMap(lineage));
  }

  /**
   * The children to leave out.
   * @param {Element} list
   * @returns {Set<Node> | null}
   */
  folded(list) {
    if (!this.#isHuge || list.childElementCount <= LONG_LIST) return null;
    const children = [...childrenOf(list)].filter(isElement);
    const tag = children.length ? tagOf(children[children.length >> 1]) : "";
    const rows = children.filter((child) => tagOf(child) === tag);
    // Where titles and their contents lie side by side, no child stands by itself.
    if (rows.length < 0.9 * children.length) return null;
    const letters = this.#sought.length ? lettersByRow(list, rows) : [];
    const hits = new Set(this.#sought.flatMap((sought) => this.#hits(sought, rows, letters)));
    const middle = rows.slice(FIRST_KEPT, -LAST_KEPT);
    this.isFolded = true;
    return new Set(middle.filter((row) => !hits.has(row) && !this.#kept.has(row)));
  }

  /**
   * @param {Sought} sought
   * @param {Element[]} rows
   * @param {string[]} letters Of each row.
   */
  #hits({ name, needles, letters: whole }, rows, letters) {
    const hits = rows.filter((_, at) => needles.every((needle) => letters[at].includes(needle)));
    if (hits.length <= MOST_HITS) return hits;
    this.cut.add(name);
    const exact = [];
    for (const row of hits.slice(0, MOST_READ)) {
      if (wordingsIn(row).some((wording) => wording && lettersOf(wording) === whole)) exact.push(row);
      if (exact.length > MOST_HITS) break;
    }
    if (exact.length > MOST_HITS || hits.length > MOST_READ) this.tied.add(name);
    return [...exact, ...hits].slice(0, MOST_HITS);
  }
}

/** For a check on what every row says: of the rows that say it in the very same way, one will do. */
export class Samples extends Shortlist {
  #needles;

  /** @param {string[]} needles */
  constructor(needles) {
    super([], []);
    this.#needles = needles;
  }

  /** @param {Element} list */
  folded(list) {
    const spare = shadows.exist ? null : super.folded(list);
    const seen = new Set();
    for (const row of spare ?? []) {
      const way = isElement(row) ? this.#wayOf(row) : null;
      if (way === null || !seen.has(way)) spare?.delete(row);
      seen.add(way);
    }
    return spare;
  }

  /**
   * Where the words are in the row, among which others, and how they are drawn. Null where that cannot be said briefly.
   * @param {Element} row
   */
  #wayOf(row) {
    const hasThem = (/** @type {Node} */ node) => {
      const letters = lettersOf(node.textContent ?? "");
      return this.#needles.every((needle) => letters.includes(needle));
    };
    const holders = [...row.children].map((cell, at) =>
      hasThem(cell) ? `${at}${cell.outerHTML}${drawingOf(cell)}` : "",
    );
    if (row.querySelector("input:not([type=checkbox]),select,textarea") || (!holders.some(Boolean) && hasThem(row)))
      return null;
    return `${row.className}|${row.getAttribute("style")}|${row.checkVisibility()}|${holders.join("|")}`;
  }
}

/** @param {Element} cell */
const drawingOf = (cell) =>
  [cell, ...cell.querySelectorAll("*")]
    .map((at) => `${at.checkVisibility({ opacityProperty: true, visibilityProperty: true })}${styleOf(at).color}`)
    .join();

/**
 * @param {Element} list
 * @param {Element[]} rows
 */
function lettersByRow(list, rows) {
  if (shadows.exist) return rows.map((row) => lettersOf(wordingsIn(row).join("")));
  const texts = new Map(rows.map((row) => [row, rawText(row)]));
  for (const bearer of list.querySelectorAll(BEARERS)) {
    let row = bearer;
    while (row.parentElement && row.parentElement !== list) row = row.parentElement;
    if (texts.has(row)) texts.set(row, texts.get(row) + labelsOn(bearer).join(""));
  }
  return [...texts.values()].map(lettersOf);
}
