// Draws each small inline SVG as a tiny grey bitmap. page/shapes.py says what it shows.

import { asJson, lineage, styleOf } from "./dom.js";
import { rgbOf } from "./facts.js";
import { nodeWith } from "./ids.js";
import { alphaOf } from "./sight.js";
import { strokesOf } from "./strokes.js";

/** @typedef {import("./strokes.js").Stroke} Stroke */

const SIDE = 24; // as in page/shapes.py
const SKETCH_SIDE = 96;
// The view's width in the sketch, which leaves room to turn it.
const SKETCH_VIEW = 64;
const LARGEST_ICON = 64;
const FAINTEST_INK = 40;
const MOST_KEPT = 500;
const MOST_DRAWINGS = 200;

/** @type {Map<string, string>} */
const kept = new Map();
/** @type {OffscreenCanvasRenderingContext2D | null} */
let canvas = null;

/**
 * How the element and those around it are turned or mirrored. One chevron often serves for every direction.
 * @param {Element[]} around
 */
function turnOf(around) {
  let turn = new DOMMatrix();
  for (const { rotate, scale, transform } of around.map((element) => styleOf(element))) {
    const [x = 1, y = x] = scale === "none" ? [] : scale.split(" ").map(Number);
    const own = new DOMMatrix().rotate(Number.parseFloat(rotate) || 0).scale(x, y);
    turn = own.multiply(new DOMMatrix(transform.startsWith("matrix") ? transform : "")).multiply(turn);
  }
  const size = Math.max(Math.hypot(turn.a, turn.b), Math.hypot(turn.c, turn.d));
  return [turn.a, turn.b, turn.c, turn.d, 0, 0].map((each) => each / (size || 1));
}

/** @param {string} paint */
const isPainted = (paint) => paint !== "none" && (paint.startsWith("url") || alphaOf(paint) > 0);

/**
 * The grey of each paint: white for the one that stands out most, and black for the ground, as of a cross on a disc.
 * @param {Stroke[]} strokes
 * @param {Element[]} around
 */
function greysOf(strokes, around) {
  const paints = [...new Set(strokes.flatMap(({ paint }) => [paint.fill, paint.stroke]))].filter(isPainted);
  if (paints.length === 1) return { [paints[0]]: 255 };
  const grounds = around.map((element) => styleOf(element).backgroundColor);
  const ground = rgbOf(grounds.find((colour) => alphaOf(colour) > 0.5) ?? "rgb(255, 255, 255)");
  const contrasts = paints.map((paint) =>
    paint.startsWith("url") ? 255 : Math.max(...rgbOf(paint).map((part, at) => Math.abs(part - ground[at]))),
  );
  const most = Math.max(1, ...contrasts);
  return Object.fromEntries(paints.map((paint, at) => [paint, Math.round((255 * contrasts[at]) / most)]));
}

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {Stroke} stroke
 * @param {Record<string, number>} greys
 */
function draw(pen, { path, opacity, paint }, greys) {
  const outline = new Path2D(path);
  const ink = (/** @type {string} */ part) => {
    const grey = greys[paint[part]];
    return `rgba(${grey}, ${grey}, ${grey}, ${opacity * Number(paint[`${part}-opacity`])})`;
  };
  if (paint.fill in greys) {
    pen.fillStyle = ink("fill");
    pen.fill(outline, paint["fill-rule"] === "evenodd" ? "evenodd" : "nonzero");
  }
  const lineWidth = Number.parseFloat(paint["stroke-width"]);
  if (!(paint.stroke in greys && lineWidth)) return;
  const ends = { lineCap: paint["stroke-linecap"], lineJoin: paint["stroke-linejoin"] };
  Object.assign(pen, { strokeStyle: ink("stroke"), lineWidth, ...ends });
  pen.setLineDash((paint["stroke-dasharray"].match(/[\d.]+/g) ?? []).map(Number));
  pen.stroke(outline);
}

/**
 * The ink at each point, row by row.
 * @param {Stroke[]} strokes
 * @param {Record<string, number>} greys
 * @param {DOMMatrix} place
 * @param {number} side
 */
function inkOf(strokes, greys, place, side) {
  canvas ??= new OffscreenCanvas(SKETCH_SIDE, SKETCH_SIDE).getContext("2d", { willReadFrequently: true });
  if (!canvas) return [];
  canvas.resetTransform();
  canvas.fillStyle = "black";
  canvas.fillRect(0, 0, side, side);
  for (const stroke of strokes) {
    canvas.setTransform(place.multiply(new DOMMatrix(stroke.matrix)));
    draw(canvas, stroke, greys);
  }
  const { data } = canvas.getImageData(0, 0, side, side);
  const ink = [];
  for (let at = 0; at < data.length; at += 4) ink.push(data[at]);
  return ink;
}

/**
 * One hexadecimal digit for each point. A sketch finds the ink, which is then drawn to fill the bitmap.
 * @param {Stroke[]} strokes
 * @param {Record<string, number>} greys
 * @param {number[]} turn
 */
function bitmapOf(strokes, greys, turn) {
  const centred = new DOMMatrix().translate(SKETCH_SIDE / 2, SKETCH_SIDE / 2);
  const sketched = centred.scale(SKETCH_VIEW).multiply(new DOMMatrix(turn));
  let [left, top, right, bottom] = [SKETCH_SIDE, SKETCH_SIDE, 0, 0];
  inkOf(strokes, greys, sketched, SKETCH_SIDE).forEach((ink, at) => {
    if (ink < FAINTEST_INK) return;
    const [x, y] = [at % SKETCH_SIDE, Math.floor(at / SKETCH_SIDE)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  });
  if (!right) return "";
  const fitted = new DOMMatrix().translate(SIDE / 2, SIDE / 2).scale((SIDE - 2) / Math.max(right - left, bottom - top));
  const place = fitted.translate(-(left + right) / 2, -(top + bottom) / 2).multiply(sketched);
  const inks = inkOf(strokes, greys, place, SIDE);
  const most = Math.max(1, ...inks);
  return inks.map((ink) => Math.round((15 * ink) / most).toString(16)).join("");
}

/**
 * An icon that shows only on hover may have no box yet.
 * @param {Element} svg
 */
function sizeOf(svg) {
  const { width, height } = styleOf(svg);
  const [across, down] = [width, height].map((side) => (side.endsWith("px") ? Number.parseFloat(side) : 0));
  return [across || down || SIDE, down || across || SIDE];
}

/** @param {Element} svg */
function drawingOf(svg) {
  const size = sizeOf(svg);
  const strokes = Math.min(...size) > LARGEST_ICON ? [] : strokesOf(svg, size);
  if (!strokes.length) return "";
  const around = lineage(svg);
  const [greys, turn] = [greysOf(strokes, around), turnOf(around)];
  const key = asJson([strokes, greys, turn]);
  if (kept.size > MOST_KEPT) kept.clear();
  if (!kept.has(key)) kept.set(key, bitmapOf(strokes, greys, turn));
  return kept.get(key) ?? "";
}

/**
 * Each different bitmap, with the elements that draw it. A gallery of icons gives none: a part would hide a tie.
 * @param {number[]} svgs Their ids.
 */
export function drawingsOf(svgs) {
  /** @type {Map<string, number[]>} */
  const drawings = new Map();
  for (const id of svgs) {
    const svg = nodeWith(id);
    const drawing = svg instanceof SVGSVGElement ? drawingOf(svg) : "";
    if (drawing && !drawings.has(drawing)) drawings.set(drawing, []);
    drawings.get(drawing)?.push(id);
    if (drawings.size > MOST_DRAWINGS) return [];
  }
  return [...drawings];
}
