// The plain facts about one node, as a snapshot holds them. page/snapshot.py describes the format.

import { activity, hearsPresses } from "./activity.js";
import { addedAt, wasTouched } from "./changes.js";
import { editorIn, generatedStyle, rawText, tagOf, valueOf } from "./dom.js";
import { alphaOf, floats } from "./sight.js";

// The bits of `Fact` in page/snapshot.py.
export const FACT = {
  shown: 2 ** 0,
  rendered: 2 ** 1,
  absent: 2 ** 2,
  block: 2 ** 3,
  spaced: 2 ** 4,
  gapBefore: 2 ** 5,
  gapAtEnd: 2 ** 6,
  floating: 2 ** 7,
  fixed: 2 ** 8,
  sticky: 2 ** 9,
  topLayer: 2 ** 10,
  behind: 2 ** 11,
  boxed: 2 ** 12,
  solid: 2 ** 13,
  ruled: 2 ** 14,
  wiped: 2 ** 15,
  dimmed: 2 ** 16,
  pointer: 2 ** 17,
  forbidden: 2 ** 18,
  deaf: 2 ** 19,
  listening: 2 ** 20,
  iconFont: 2 ** 21,
  rightToLeft: 2 ** 22,
  disabled: 2 ** 23,
  checked: 2 ** 24,
  editable: 2 ** 25,
  typedIn: 2 ** 26,
  touched: 2 ** 27,
  added: 2 ** 28,
  appeared: 2 ** 29,
  afterFold: 2 ** 30,
};

// Other attributes may hold the page's own state, tokens included, so only their names are taken.
const TELLING =
  /^(id|class|name|type|role|for|form|list|action|alt|title|placeholder|label|href|xlink:href|src|usemap|icon|lang|value|size|scope|colspan|maxlength|tabindex|autocomplete|draggable|contenteditable|aria-.*|onclick|formaction|popovertarget|hx-(get|post|put|patch|delete)|(ng|wire|phx|v-on|x-on|data-ng)[-:]click|@click|data-(test-?id|test|cy|qa|icon|lucide|feather|type|placeholder|(.*-)?(tooltip|tip|title)(-content)?|action|command|cmd|event|handler|click|method|url|href|(bs-)?target|track|analytics|tool|op|js))$/;
const LONGEST_ATTRIBUTE = 2000;
const FIELDS = new Set(["input", "select", "textarea", "progress", "meter", "iframe"]);
const MAY_BE_DISABLED = new Set(["button", "input", "select", "textarea", "option"]);

/**
 * What the test typed is not something that the application shows.
 * @type {WeakSet<Element>}
 */
export const typedIn = new WeakSet();

/**
 * @param {Element} element
 * @param {string[]} names
 */
export function attributesOf(element, names) {
  /** @type {Record<string, string>} */
  const attributes = {};
  for (const name of names) {
    if (name === "style" || (name === "value" && !showsItsValue(element))) continue;
    const value = TELLING.test(name) ? (element.getAttribute(name) ?? "") : "";
    attributes[name] = value.length > LONGEST_ATTRIBUTE || value.startsWith("data:") ? "" : value;
  }
  return attributes;
}

/** @param {Element} element */
const showsItsValue = (element) =>
  !(element instanceof HTMLInputElement) || /^(submit|button|reset|radio|checkbox)$/.test(element.type);

/** @param {Node} node */
export function historyOf(node) {
  const isAdded = activity.actedAt > 0 && (addedAt.get(node) ?? -1) >= activity.actedAt;
  return (wasTouched(node) ? FACT.touched : 0) | (isAdded ? FACT.added : 0);
}

/**
 * @param {Element} element
 * @param {string[]} names Of its attributes.
 */
export function stateOf(element, names) {
  let facts = hearsPresses(element, names) ? FACT.listening : 0;
  if (MAY_BE_DISABLED.has(tagOf(element))) {
    if (element.matches(":disabled")) facts |= FACT.disabled;
    if (element.matches(":checked")) facts |= FACT.checked;
  }
  const isEditable = names.includes("contenteditable") && Reflect.get(element, "isContentEditable");
  if (isEditable || editorIn(element)) facts |= FACT.editable;
  return typedIn.has(element) ? facts | FACT.typedIn : facts;
}

/** @param {import("./sight.js").View} view */
export function looksOf({ style, display, position, isRendered, isWiped, isTopLayer, opacity }) {
  let facts = (isRendered ? FACT.rendered : 0) | (isWiped ? FACT.wiped : 0) | (opacity < 0.75 ? FACT.dimmed : 0);
  if (!/^(inline|contents|ruby)/.test(display)) facts |= FACT.block;
  else if (display.startsWith("inline-") || isPadded(style)) facts |= FACT.spaced;
  if (floats(position)) facts |= FACT.floating;
  if (position === "fixed" || position === "sticky") facts |= FACT[position];
  if (isTopLayer) facts |= FACT.topLayer;
  const ground = alphaOf(style.backgroundColor);
  const [top, right = top, bottom = top, left = right] = style.borderWidth.split(" ").map((width) => width !== "0px");
  if (ground > 0 || (top && left) || style.boxShadow !== "none") facts |= FACT.boxed;
  if (ground > 0.95) facts |= FACT.solid;
  if (bottom) facts |= FACT.ruled;
  const { cursor } = style;
  if (cursor === "pointer") facts |= FACT.pointer;
  if (cursor === "not-allowed") facts |= FACT.forbidden;
  return style.pointerEvents === "none" ? facts | FACT.deaf : facts;
}

/** @param {CSSStyleDeclaration} style */
const isPadded = ({ marginLeft, marginRight, paddingLeft }) =>
  [marginLeft, marginRight, paddingLeft].some((side) => Number.parseFloat(side) > 1);

/** @param {CSSStyleDeclaration} style */
export const hasIconFont = (style) => /^[^,]*(icon|material symbols|awesome|glyph)/i.test(style.fontFamily);

/**
 * The text that a style sheet puts before and after an element's contents.
 * @param {Element} element
 */
export const generatedText = (element) =>
  ["::before", "::after"].map((side) => /^"(.*?)"/.exec(generatedStyle(element, side).content)?.[1] ?? "").join("");

/**
 * What only some elements have: a value, generated text, a knob, a ground, a picture that did not load, or where a frame's contents begin.
 * @param {Element} element
 * @param {number} facts
 * @param {CSSStyleDeclaration | undefined} style
 */
export function extrasOf(element, facts, style) {
  const tag = tagOf(element);
  // A bar shows a share, and not the figures behind it.
  if (element instanceof HTMLProgressElement && element.position >= 0)
    return { value: `${Math.round(100 * element.position)}%` };
  const value = FIELDS.has(tag) || facts & FACT.editable ? valueOf(element) : null;
  if (value !== null && Reflect.get(element, "indeterminate")) return { value, mixed: true };
  if (value !== null)
    return style && /^(input|textarea)$/.test(tag) && !alphaOf(style.color) ? { value, inkless: true } : { value };
  if (!style || !(facts & FACT.shown)) return null;
  if (tag === "iframe" || tag === "frame") {
    const [left, top] = [style.paddingLeft, style.paddingTop].map(Number.parseFloat);
    return { inset: [element.clientLeft + left, element.clientTop + top] };
  }
  if (element instanceof HTMLImageElement && element.complete && !element.naturalWidth) return { broken: true };
  const isEmpty = !element.firstElementChild && !(element instanceof SVGElement) && !rawText(element).trim();
  const generated = isEmpty ? generatedText(element) : "";
  if (generated) return { generated };
  const knob = isEmpty && facts & FACT.boxed && facts & (FACT.listening | FACT.pointer) && styledKnob(element);
  if (knob) return { knob };
  const isColoured = !isEmpty && facts & FACT.boxed && alphaOf(style.backgroundColor) > 0;
  return isColoured ? { ground: rgbOf(style.backgroundColor) } : null;
}

/** @type {Map<string, number[]>} */
const colours = new Map();

/**
 * A computed colour may be in any colour space, and only the browser knows them all.
 * @param {string} colour
 */
export function rgbOf(colour) {
  if (colour.startsWith("rgb")) return (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
  const pen = colours.has(colour) ? null : document.createElement("canvas").getContext("2d");
  if (pen) {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    colours.set(colour, [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
  }
  return colours.get(colour) ?? [0, 0, 0];
}

/**
 * The left edge, width and height of a shape that a style sheet draws in an empty element.
 * @param {Element} element
 */
function styledKnob(element) {
  for (const side of ["::after", "::before"]) {
    const style = generatedStyle(element, side);
    if (style.content !== '""' || !alphaOf(style.backgroundColor)) continue;
    // Where the layout puts it, nothing says where that is.
    const isLaidOut =
      /flex|grid/.test(generatedStyle(element).display) || style.display !== "block" || style.float !== "none";
    if (isLaidOut && style.position !== "absolute") return null;
    const [left, margin, moved, width, height] = [
      style.left,
      style.marginLeft,
      style.translate,
      style.width,
      style.height,
    ].map((length) => Number.parseFloat(length) || 0);
    return [left + margin + moved + new DOMMatrix(style.transform).e, width, height].map(Math.round);
  }
  return null;
}
