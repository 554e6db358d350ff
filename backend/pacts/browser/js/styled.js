// Words and signs that style rules put before or after an element's contents.

import { generatedStyle } from "./dom.js";

const SIDE = /::?(before|after)\b/g;
const WORDS = /\p{L}{2}/u;
const SIGN = /^"([-−\p{Sc}]{1,2})"$/u;
const DENIAL = /^"((?:not|no) |un|non-)"$/i;

/**
 * To ask each element for its generated text would double the cost of a capture, so the rules say which to ask.
 * @type {WeakMap<CSSStyleSheet, {count: number, selectors: string[]}>}
 */
const known = new WeakMap();

/** @param {string} content */
const saysSomething = (content) => SIGN.test(content) || WORDS.test(content.replace(/^(none|normal)$/, ""));

/** @param {CSSStyleDeclaration} style */
const mayBeALid = ({ content, position, top, left, backgroundColor, backgroundImage }) =>
  !!content && position === "absolute" && top === "0px" && left === "0px" && !!(backgroundColor || backgroundImage);

/**
 * @param {CSSRuleList} rules
 * @returns {string[]}
 */
const wordySelectors = (rules) =>
  [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule)
      return saysSomething(rule.style.content) || mayBeALid(rule.style) ? [rule.selectorText] : [];
    return rule instanceof CSSGroupingRule ? wordySelectors(rule.cssRules) : [];
  });

/** @param {CSSStyleSheet} sheet */
function selectorsOf(sheet) {
  // The rules of another site's sheet cannot be read.
  if (sheet.href && !sheet.href.startsWith(`${location.origin}/`)) return [];
  const count = unlessRefused(() => sheet.cssRules.length, 0);
  if (count && known.get(sheet)?.count !== count)
    known.set(sheet, { count, selectors: wordySelectors(sheet.cssRules) });
  return known.get(sheet)?.selectors ?? [];
}

/**
 * A sheet may have been redirected to another site, and a selector may be none without its pseudo-element.
 * @template T
 * @param {() => T} read
 * @param {T} otherwise
 */
function unlessRefused(read, otherwise) {
  try {
    return read();
  } catch (error) {
    if (error instanceof DOMException) return otherwise;
    throw error;
  }
}

/** The elements that may have such words, or a lid. */
export function wordyElements() {
  const selectors = [...document.styleSheets].flatMap(selectorsOf).map((selector) => selector.replace(SIDE, ""));
  return new Set(selectors.flatMap((selector) => unlessRefused(() => [...document.querySelectorAll(selector)], [])));
}

/** @param {Element} element */
export const styledWords = (element) =>
  ["::before", "::after"]
    .map((side) => generatedStyle(element, side))
    .filter(({ display, visibility, opacity }) => display !== "none" && visibility === "visible" && opacity !== "0")
    .map(({ content }) => /^"(.*?)"/.exec(content)?.[1] ?? "")
    .filter((words) => WORDS.test(words))
    .join("\n");

/**
 * The minus or the currency that stands right before a figure, or the denial before a word.
 * @param {Element} element
 * @param {Text} text
 */
export function signBefore(element, text) {
  const style = generatedStyle(element, "::before");
  const isJoined = text === element.firstChild && style.display === "inline" && style.marginRight === "0px";
  return (isJoined && (/^\d/.test(text.data) ? SIGN : DENIAL).exec(style.content)?.[1]) || "";
}
