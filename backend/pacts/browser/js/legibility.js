// Text that is laid out and in view, and still cannot be read: in the colour of its ground, under a lid, or past an ellipsis.

import { elementAt, elementsIn, generatedStyle, holds, lineage, parentOf, tagOf } from "./dom.js";
import { rgbOf } from "./facts.js";
import { alphaOf, boxOf } from "./sight.js";

/** @typedef {import("./sight.js").Box} Box */

const LEAST_DIFFERENCE = 6; // of 255, in any channel
const PICTURES = new Set(["img", "svg", "canvas", "video", "iframe", "object", "embed"]);
const WHITE = "rgb(255, 255, 255)";

/** @type {(a: string, b: string) => boolean} */
function areAlike(a, b) {
  const other = rgbOf(b);
  return rgbOf(a).every((channel, at) => Math.abs(channel - other[at]) < LEAST_DIFFERENCE);
}

/** @param {string} image */
const isPlainGradient = (image) => /^linear-gradient\(/.test(image) && !/rgba|\//.test(image);

/** @type {(box: Box, x: number, y: number) => boolean} */
const spans = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
/** @type {(box: Box) => [number, number]} */
const middleOf = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

/**
 * How much of a line lies before the edge that cuts it off, as a share. It is 1 where nothing does.
 * @param {Box} box
 * @param {import("./sight.js").View} around
 */
export function shareInView(box, { inner: { flow: clip } }) {
  const isCut = typeof clip !== "string" && clip.hidesX && box.right > clip.box.right + 6 && box.left >= clip.box.left;
  return isCut ? Math.round((100 * (clip.box.right - box.left)) / box.width) / 100 : 1;
}

/** @type {(box: Box, around: import("./sight.js").View) => boolean} */
export const lacksItsStart = (box, { inner: { flow: clip } }) =>
  typeof clip !== "string" && clip.hidesX && box.left < clip.box.left - 4;

export class Legibility {
  /** @type {Map<string, boolean>} */
  #blends = new Map();

  /** @param {import("./sight.js").Sight} sight */
  constructor(sight) {
    this.sight = sight;
  }

  /**
   * The ground that it inherits is a cheap first test. Only then is all else searched that could be painted under it.
   * @param {Element} parent
   * @param {Box} box Of the text.
   * @param {string} colour
   */
  blendsIn(parent, box, colour) {
    const { ground, style } = this.sight.view(parent);
    const pair = `${colour} ${ground}`;
    if (!this.#blends.has(pair)) this.#blends.set(pair, areAlike(colour, ground || WHITE));
    if (!this.#blends.get(pair) || parent instanceof SVGElement) return false;
    const isOutlined = style.textShadow !== "none" || Number.parseFloat(style.webkitTextStrokeWidth) > 0;
    if (isOutlined || style.webkitTextFillColor !== colour || style.mixBlendMode !== "normal") return false;
    if (!ground && style.colorScheme.includes("dark")) return false;
    let owner = parent;
    while (parentOf(owner) && alphaOf(this.sight.view(owner).style.backgroundColor) < 1)
      owner = parentOf(owner) ?? owner;
    const isOverItsGround = !ground || spans(this.sight.view(owner).box, ...middleOf(box));
    return isOverItsGround && !this.#paintsUnder(owner, middleOf(box), colour);
  }

  /**
   * @param {Element} owner
   * @param {[number, number]} point
   * @param {string} colour
   */
  #paintsUnder(owner, point, colour) {
    return [owner, ...elementsIn(owner)].some((element) => {
      if (element !== owner && !spans(element.getBoundingClientRect(), ...point)) return false;
      const { style } = this.sight.view(element);
      const isTinted = alphaOf(style.backgroundColor) > 0 && !areAlike(style.backgroundColor, colour);
      const isDecorated = ["::before", "::after"].some((side) => generatedStyle(element, side).content !== "none");
      const isShaded = style.boxShadow.includes("inset") || style.backgroundImage !== "none";
      return PICTURES.has(tagOf(element)) || isTinted || isDecorated || isShaded;
    });
  }

  /**
   * The element that a lid fills: the face of a card over its back, the cover over a spoiler.
   * @param {Element} lid
   */
  filledBy(lid) {
    const { position, style, box, opacity } = this.sight.view(lid);
    if (position !== "absolute" || opacity < 1 || alphaOf(style.backgroundColor) < 1) return null;
    const holder = lid instanceof HTMLElement ? lid.offsetParent : null;
    const whole = holder && this.sight.view(holder).box;
    return whole && box.width >= 0.9 * whole.width && box.height >= 0.9 * whole.height ? holder : null;
  }

  /**
   * Whether a style rule draws a lid over all that the element holds.
   * @param {Element} element
   */
  hasStyledLid(element) {
    const lid = generatedStyle(element, "::after");
    const { position, opacity, backgroundColor, backgroundImage, width, height, zIndex } = lid;
    if (lid.display === "none" || lid.visibility !== "visible" || lid.transform !== "none") return false;
    if (lid.mixBlendMode !== "normal" || lid.clipPath !== "none" || lid.maskImage !== "none") return false;
    const isOpaque =
      alphaOf(backgroundColor) === 1 || (isPlainGradient(backgroundImage) && lid.backgroundSize === "auto");
    const { box } = this.sight.view(element);
    const fills = Number.parseFloat(width) >= 0.9 * box.width && Number.parseFloat(height) >= 0.9 * box.height;
    return position === "absolute" && opacity === "1" && isOpaque && fills && !(Number(zIndex) < 0);
  }

  /**
   * A lid that only fills a control's own box is that control's face, as on a drawn tick box.
   * @param {Element} lid
   * @param {Element} control
   */
  hides(lid, control) {
    const [{ box }, own] = [this.sight.view(lid), this.sight.view(control).box];
    return box.width * box.height > 1.2 * own.width * own.height && this.isUnder(lid, control);
  }

  /**
   * The pointer tells what is on top, where it can reach. Otherwise only a text that lies flat is surely below.
   * @param {Element} lid
   * @param {Text | Element} text
   */
  isUnder(lid, text) {
    const [holder, { style, box }, middle] = [
      lid instanceof HTMLElement && lid.offsetParent,
      this.sight.view(lid),
      middleOf(boxOf(text)),
    ];
    if (!holder || !spans(box, ...middle) || !holds(holder, text) || holds(lid, text)) return false;
    const top = style.pointerEvents === "none" ? null : elementAt(...middle);
    if (top) return holds(lid, top);
    return !(Number(style.zIndex) < 0) && this.liesFlat(text, holder);
  }

  /**
   * @param {Text | Element} text
   * @param {Element} holder
   */
  liesFlat(text, holder) {
    const chain = lineage(text);
    const isRaised = (/** @type {Element} */ at) => {
      const { position, zIndex, transform, opacity } = this.sight.view(at).style;
      return position !== "static" || zIndex !== "auto" || transform !== "none" || opacity !== "1";
    };
    return !chain.slice(0, chain.indexOf(holder)).some(isRaised);
  }
}
