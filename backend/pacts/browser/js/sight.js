// What a person can see: boxes, clipping, transparency, and what lies behind a modal layer.

import { childrenOf, elementAt, holds, isElement, isText, lineage, pageScroller, parentOf } from "./dom.js";
import { rawText, styleOf, tagOf, viewport } from "./dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number, width: number, height: number}} Box */
/**
 * @typedef {object} Clip A box that cuts off what overflows it.
 * @property {Box} box
 * @property {boolean} hidesX
 * @property {boolean} hidesY
 * @property {number} leftmost Where its contents begin, scrolling included.
 * @property {Clips} outer
 */
/** @typedef {Clip | "page" | "window"} Clips The chain ends in the page, which scrolls, or in the window. */
/**
 * @typedef {object} View An element as it is drawn, with what it inherits from those around it.
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {string} position
 * @property {Box} box
 * @property {number} opacity
 * @property {boolean} isRendered Laid out and not hidden, though perhaps transparent.
 * @property {boolean} isWiped
 * @property {boolean} isIllegible Blurred out, or on the back of a card.
 * @property {boolean} isStruck Its text has a line through it.
 * @property {string} ground The nearest opaque background colour, if there is one.
 * @property {boolean} isTopLayer
 * @property {number} facing
 * @property {Clips} clips Those that cut the element itself.
 * @property {{flow: Clips, absolute: Clips, fixed: Clips}} inner Those that cut its children, by their position.
 */

// Scripted scrollbars hide their overflow, yet a person scrolls them. Collapsed panels are shorter than this.
const SCRIPTED_SCROLLER_HEIGHT = 150;
const SLIVER = 4;
const LEAST_BLUR = 4;
const FAINTEST = 0.02;
const CLEAR_MASK = /^linear-gradient\((rgba\(0, 0, 0, 0\)(, )?)+\)$/;
const NO_BOX = { left: 0, top: 0, right: 0, bottom: 0, width: 0, height: 0 };
const range = document.createRange();

/** @type {(a: Box, b: Box) => number} */
const sharedHeight = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
/** @type {(a: Box, b: Box) => number} */
const sharedWidth = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
/** @param {string} position */
export const floats = (position) => position === "fixed" || position === "absolute";

/** @param {string} colour As the browser computes it. */
export function alphaOf(colour) {
  if (colour === "rgba(0, 0, 0, 0)") return 0;
  const found = /^rgba\(.*,\s*([\d.]+)\)$|\/\s*([\d.]+)\)$/.exec(colour);
  return found ? Number(found[1] ?? found[2]) : 1;
}

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function union(boxes) {
  const real = boxes.filter((box) => box.width && box.height);
  if (!real.length) return NO_BOX;
  let { left, top, right, bottom } = real[0];
  for (const box of real) {
    [left, top] = [Math.min(left, box.left), Math.min(top, box.top)];
    [right, bottom] = [Math.max(right, box.right), Math.max(bottom, box.bottom)];
  }
  return { left, top, right, bottom, width: right - left, height: bottom - top };
}

/**
 * @param {Node} node
 * @returns {Box}
 */
export function boxOf(node) {
  if (isElement(node))
    return styleOf(node).display === "contents"
      ? union([...childrenOf(node)].map(boxOf))
      : node.getBoundingClientRect();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** One look at the document. Layout cannot change while it lasts, so each fact is read once. */
export class Sight {
  /** @type {Map<Element, View>} */
  #views = new Map();
  window = viewport();
  #page = this.#extent();

  #extent() {
    const page = pageScroller();
    return {
      left: page.scrollLeft,
      top: page.scrollTop + (page === document.body ? 0 : (document.body?.scrollTop ?? 0)),
      width: Math.max(page.scrollWidth, document.body?.scrollWidth ?? 0),
      isRightToLeft: styleOf(page).direction === "rtl",
    };
  }

  /**
   * @param {Element} element
   * @returns {View}
   */
  view(element) {
    let view = this.#views.get(element);
    if (!view) {
      const parent = parentOf(element);
      view = viewWithin(element, parent && this.view(parent));
      this.#views.set(element, view);
    }
    return view;
  }

  /**
   * Whether scrolling alone can bring some of the box into view.
   * @param {Box} box
   * @param {Clips} clips
   * @param {boolean} mayScrollByScript
   */
  #isReachable(box, clips, mayScrollByScript) {
    for (; typeof clips !== "string"; clips = clips.outer) {
      const frame = clips.box;
      const isScripted = mayScrollByScript && frame.height >= SCRIPTED_SCROLLER_HEIGHT;
      if (frame.width <= 1 || frame.height <= 1 || box.right <= clips.leftmost) return false;
      if (clips.hidesX && sharedWidth(box, frame) <= 1) return false;
      // No one reads a line by the tops of its letters.
      const least = mayScrollByScript ? 1 : Math.min(box.height / 3, SLIVER);
      if (clips.hidesY && sharedHeight(box, frame) <= least && !isScripted) return false;
      if (isScripted || !clips.hidesX || !clips.hidesY) box = frame;
    }
    const { width, height } = this.window;
    const page = this.#page;
    if (clips === "window") return box.right > 1 && box.bottom > 1 && box.left < width - 1 && box.top < height - 1;
    if (box.bottom + page.top <= 0) return false;
    if (page.isRightToLeft) return box.left + page.left < width;
    return box.right + page.left > 0 && box.left + page.left < page.width;
  }

  /**
   * @param {Node} node
   * @returns {boolean}
   */
  isShown(node) {
    if (!node.isConnected) return false;
    if (isText(node)) return /\S/.test(node.data) && this.isTextShown(node, boxOf(node));
    if (!isElement(node)) return false;
    const { isRendered, opacity, isWiped, box, style, clips } = this.view(node);
    if (node instanceof HTMLOptionElement || node instanceof HTMLOptGroupElement) {
      const list = node.closest("select");
      return !!list && (list.multiple || list.size > 1) && style.display !== "none" && this.isShown(list);
    }
    if (!isRendered || opacity <= FAINTEST || isWiped) return false;
    if (box.width > 1 && box.height > 1) return this.#isReachable(box, clips, true);
    return style.overflow === "visible" && [...childrenOf(node)].some((child) => this.isShown(child));
  }

  /**
   * @param {Text} text
   * @param {Box} box
   */
  isTextShown(text, box) {
    const parent = parentOf(text);
    if (!parent || parent instanceof HTMLOptionElement) return !!parent && this.isShown(parent);
    const { isRendered, opacity, isWiped, isIllegible, style, inner } = this.view(parent);
    if (!isRendered || opacity <= FAINTEST || isWiped || isIllegible || box.width <= 0 || box.height <= 1) return false;
    if ((parent instanceof HTMLDetailsElement && !parent.open) || style.contentVisibility === "hidden") return false;
    if (style.getPropertyValue("-webkit-text-security") === "disc" || CLEAR_MASK.test(style.maskImage)) return false;
    const hasInk = alphaOf(style.color) > FAINTEST || parent instanceof SVGElement || style.backgroundClip === "text";
    return hasInk && this.#isReachable(box, inner.flow, false);
  }

  /**
   * The part of a long text that lies above the edge of a clamped box.
   * @param {Text} text
   * @param {Box} box
   * @param {View} around
   */
  unclamped(text, box, { inner: { flow: clip } }) {
    if (typeof clip === "string" || !clip.hidesY || box.bottom <= clip.box.bottom + 6) return text.data;
    let [low, high] = [0, text.length];
    range.setStart(text, 0);
    while (low < high) {
      const middle = (low + high) >> 1;
      range.setEnd(text, middle + 1);
      if (range.getBoundingClientRect().bottom <= clip.box.bottom + 6) low = middle + 1;
      else high = middle;
    }
    return text.data.slice(0, low);
  }

  /** The layer that lies over the whole window, as the backdrop of a dialog does. */
  veil() {
    const { width, height } = this.window;
    const fills = (/** @type {Element} */ element) => {
      const { position, box } = this.view(element);
      return floats(position) && box.width >= width * 0.9 && box.height >= height * 0.9;
    };
    const hits = EDGES.map(([x, y]) => elementAt(x * width, y * height)).flatMap((hit) => (hit ? lineage(hit) : []));
    const modal = hits.find((at) => at.matches(":modal")) ?? document.querySelector("dialog:modal");
    return modal ?? hits.find(fills) ?? null;
  }

  /**
   * Whether a layer outside the veil is drawn over it.
   * @param {Element} layer
   * @param {Element} veil
   */
  isOver(layer, veil) {
    const { position, box, style } = this.view(layer);
    if (!floats(position) && (position === "static" || style.zIndex === "auto")) return false;
    const x = (Math.max(box.left, 0) + Math.min(box.right, this.window.width)) / 2;
    const hit = elementAt(x, (Math.max(box.top, 0) + Math.min(box.bottom, this.window.height)) / 2);
    return !!hit && holds(layer, hit) && !holds(layer, veil);
  }

  /** @param {Element} element */
  isBehind(element) {
    const veil = this.veil();
    return !!veil && !lineage(element).some((at) => at === veil || this.isOver(at, veil));
  }
}

const EDGES = [
  [0.02, 0.5],
  [0.97, 0.5],
  [0.5, 0.97],
  [0.03, 0.97],
];

/**
 * @param {Element} element
 * @param {View | null} outer
 * @returns {View}
 */
function viewWithin(element, outer) {
  const style = styleOf(element);
  const { display, position, transform, filter } = style;
  const isTopLayer = position !== "static" && element.matches(":modal,:popover-open");
  const from = outer?.inner ?? { flow: "page", absolute: "page", fixed: "window" };
  const clips = isTopLayer ? "window" : position === "fixed" || position === "absolute" ? from[position] : from.flow;
  const box = display === "contents" ? boxOf(element) : element.getBoundingClientRect();
  const flow = clipsWithin(element, style, box, clips);
  const holdsFixed = transform !== "none" || filter !== "none" || style.contain.match(/paint|layout|strict|content/);
  const facing = (outer?.facing ?? 1) * (transform.startsWith("matrix3d") ? new DOMMatrix(transform).m33 : 1);
  const isBlurred = filter !== "none" && Number(/blur\(([\d.]+)px/.exec(filter)?.[1]) >= LEAST_BLUR;
  const isWiped = (floats(position) && WIPING.test(style.getPropertyValue("clip"))) || WIPING.test(style.clipPath);
  return {
    style,
    display: display === "contents" ? displayWithin(element) : display,
    position,
    box,
    clips,
    facing,
    isTopLayer,
    opacity: (outer?.opacity ?? 1) * Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1),
    isRendered: display === "contents" ? !!outer?.isRendered : element.checkVisibility({ visibilityProperty: true }),
    ground: alphaOf(style.backgroundColor) === 1 ? style.backgroundColor : (outer?.ground ?? ""),
    isStruck: !!outer?.isStruck || style.textDecorationLine.includes("line-through"),
    isWiped: !!outer?.isWiped || isWiped,
    isIllegible: !!outer?.isIllegible || isBlurred || (facing < 0 && style.backfaceVisibility === "hidden"),
    inner: {
      flow,
      absolute: position !== "static" || holdsFixed ? flow : from.absolute,
      fixed: holdsFixed ? flow : from.fixed,
    },
  };
}

/**
 * A wrapper that has no box of its own lies as the one thing in it does.
 * @param {Element} wrapper
 * @returns {string}
 */
function displayWithin(wrapper) {
  const [only, other] = [...childrenOf(wrapper)].filter((child) => isElement(child) || /\S/.test(rawText(child)));
  const display = isElement(only) && !other ? styleOf(only).display : "inline";
  return display === "contents" && isElement(only) ? displayWithin(only) : display.replace("none", "inline");
}

const WIPING = /^rect\(([01]px,? ?){4}\)|^inset\((50|100)%|^circle\(0/;

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @param {Clips} outer
 * @returns {Clips}
 */
function clipsWithin(element, style, box, outer) {
  if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display)) return outer;
  if (/^(html|body)$/.test(tagOf(element))) return outer;
  const [hidesX, hidesY] = [style.overflowX, style.overflowY].map((overflow) => /hidden|clip/.test(overflow));
  return {
    box,
    hidesX,
    hidesY,
    outer,
    leftmost: style.direction === "ltr" ? box.left - element.scrollLeft : -Infinity,
  };
}
