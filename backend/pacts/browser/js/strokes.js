// The strokes that an inline SVG is made of, with their paint and their place. It need not be on show.

import { childrenOf, isElement, parentOf, styleOf, tagOf } from "./dom.js";

/**
 * @typedef {object} Stroke
 * @property {string} path
 * @property {number[]} matrix Into a view that is one unit wide.
 * @property {number} opacity
 * @property {Record<string, string>} paint
 */
/**
 * What an element takes from those above it.
 * @typedef {object} Setting
 * @property {DOMMatrix} matrix
 * @property {number[]} size Of the view, in its own units.
 * @property {number} opacity
 * @property {Record<string, string>} paint
 * @property {number} uses How many <use> elements led here.
 */

const MOST_STROKES = 40;
const MOST_USES = 3;
const PAINT = [
  ...["color", "fill", "fill-rule", "fill-opacity", "stroke", "stroke-opacity"],
  ...["stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray"],
];
const GROUPS = new Set(["g", "a", "svg", "symbol"]);
const UNDRAWABLE = new Set(["text", "image", "foreignObject", "switch"]);

/**
 * @param {Element} element
 * @param {string} name
 */
const lengthOf = (element, name) => Number(Reflect.get(element, name)?.baseVal?.value) || 0;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} rx
 * @param {number} ry
 */
const oval = (x, y, rx, ry) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/** @param {(name: string) => number} of */
function rectangle(of) {
  const [width, height] = [of("width"), of("height")];
  const r = Math.min(of("rx") || of("ry"), width / 2, height / 2);
  const [across, down, turn] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  const top = `M${of("x") + r} ${of("y")}h${across}${turn} ${r} ${r}v${down}${turn} ${-r} ${r}`;
  return `${top}h${-across}${turn} ${-r} ${-r}v${-down}${turn} ${r} ${-r}z`;
}

/** @type {Record<string, (of: (name: string) => number, element: Element) => string>} */
const PATHS = {
  path: (_, element) => element.getAttribute("d") ?? "",
  polyline: (_, element) => `M${element.getAttribute("points")}`,
  polygon: (_, element) => `M${element.getAttribute("points")}z`,
  line: (of) => `M${of("x1")} ${of("y1")}L${of("x2")} ${of("y2")}`,
  circle: (of) => oval(of("cx"), of("cy"), of("r"), of("r")),
  ellipse: (of) => oval(of("cx"), of("cy"), of("rx"), of("ry")),
  rect: rectangle,
};

/**
 * @param {Element} element
 * @param {string | null | undefined} id
 */
const referred = (element, id) => (id ? /** @type {Document} */ (element.getRootNode()).getElementById(id) : null);

/**
 * Design tools clip each icon to its frame, which cuts nothing off. Any other clip or mask changes the picture.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isCut(element, { clipPath, maskImage }) {
  if (maskImage && maskImage !== "none") return true;
  const parts = [...(referred(element, /#([^")]+)/.exec(clipPath)?.[1])?.children ?? [])];
  return parts.some((part) => tagOf(part) !== "rect" && !/^[MHVZ\d\s.,-]+$/i.test(part.getAttribute("d") ?? ""));
}

/**
 * What a <use> shows inherits from the <use>, but the browser tells only the styles that it has where it is defined.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Setting} above
 */
function paintOf(element, style, above) {
  const parent = above.uses ? styleOf(parentOf(element) ?? element) : null;
  const entries = PAINT.map((name) => {
    const value = style.getPropertyValue(name);
    const stated = element.getAttribute(name)?.toLowerCase() ?? "inherit";
    if (parent && stated === "currentcolor") return [name, above.paint.color];
    return [name, stated === "inherit" && parent?.getPropertyValue(name) === value ? above.paint[name] : value];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function transformOf(element, { transform, transformOrigin }) {
  if (transform.startsWith("matrix")) {
    const [x, y] = transformOrigin.split(" ").map((each) => Number.parseFloat(each) || 0);
    return new DOMMatrix().translate(x, y).multiply(new DOMMatrix(transform)).translate(-x, -y);
  }
  /** @type {SVGTransform[]} */
  const stated = [...(Reflect.get(element, "transform")?.baseVal ?? [])];
  return stated.reduce((all, each) => all.multiply(each.matrix), new DOMMatrix());
}

/**
 * @param {Element} element
 * @param {Setting} setting
 * @returns {Setting}
 */
function throughViewBox(element, setting) {
  const view = Reflect.get(element, "viewBox")?.baseVal;
  if (!view?.width || !view.height) return setting;
  const [width, height] = setting.size;
  const centred = setting.matrix.translate(width / 2, height / 2);
  const scaled = centred.scale(Math.min(width / view.width, height / view.height));
  const matrix = scaled.translate(-view.x - view.width / 2, -view.y - view.height / 2);
  return { ...setting, matrix, size: [view.width, view.height] };
}

/**
 * @param {Element} group
 * @param {Setting} setting
 * @param {Stroke[]} strokes
 */
function gatherChildren(group, setting, strokes) {
  const inner = throughViewBox(group, setting);
  const children = [...childrenOf(group)].filter(isElement);
  return children.every((child) => tagOf(child) === "symbol" || gather(child, inner, strokes));
}

/**
 * False where the picture would come out wrong, since a part of an icon may look like another icon.
 * @param {Element} element
 * @param {Setting} above
 * @param {Stroke[]} strokes
 * @returns {boolean}
 */
function gather(element, above, strokes) {
  if (!(element instanceof SVGElement)) return true;
  const tag = tagOf(element);
  if (!GROUPS.has(tag) && !Object.hasOwn(PATHS, tag) && tag !== "use") return !UNDRAWABLE.has(tag);
  const style = styleOf(element);
  const isHidden = style.visibility === "hidden" && styleOf(parentOf(element) ?? element).visibility !== "hidden";
  if ((style.display === "none" && tag !== "symbol") || isHidden) return true;
  if (isCut(element, style) || strokes.length >= MOST_STROKES) return false;
  const matrix = above.matrix.multiply(transformOf(element, style));
  const [opacity, paint] = [above.opacity * Number(style.opacity), paintOf(element, style, above)];
  if (GROUPS.has(tag)) return gatherChildren(element, { ...above, matrix, opacity, paint }, strokes);
  const of = (/** @type {string} */ name) => lengthOf(element, name);
  if (tag === "use") {
    const used = referred(element, /^#(.+)/.exec(Reflect.get(element, "href").baseVal)?.[1]);
    const setting = { ...above, matrix: matrix.translate(of("x"), of("y")), opacity, paint, uses: above.uses + 1 };
    return !!used && above.uses < MOST_USES && gather(used, setting, strokes);
  }
  const { a, b, c, d, e, f } = matrix;
  strokes.push({ path: PATHS[tag](of, element), matrix: [a, b, c, d, e, f], opacity, paint });
  return true;
}

/**
 * None where it cannot be drawn faithfully.
 * @param {Element} svg
 * @param {number[]} size In pixels.
 */
export function strokesOf(svg, size) {
  const matrix = new DOMMatrix().scale(1 / Math.max(...size)).translate(-size[0] / 2, -size[1] / 2);
  const style = styleOf(svg);
  const paint = Object.fromEntries(PAINT.map((name) => [name, style.getPropertyValue(name)]));
  /** @type {Stroke[]} */
  const strokes = [];
  return gatherChildren(svg, { matrix, size, opacity: 1, paint, uses: 0 }, strokes) ? strokes : [];
}
