// The checks before every action: still the judged element, visible, enabled, stable, and first under the pointer.

import { wasTouched } from "./changes.js";
import { nextFrame } from "./clock.js";
import { elementAt, elementOf, focused, holds, isElement, lineage, parentOf, rawText, styleOf } from "./dom.js";
import { tagOf, viewport } from "./dom.js";
import { edits, heldNow } from "./fields.js";
import { elementWith, idOf, nodeWith } from "./ids.js";
import { stillHolds } from "./recheck.js";
import { boxOf, floats, Sight, union } from "./sight.js";
import { isDebouncing } from "./timers.js";

/**
 * @typedef {object} Area Where a press counts as one on the element. `Press` in discovery/press.py describes the fields.
 * @property {number} surface
 * @property {number[]} takers
 * @property {number[]} thieves
 * @property {number[]} backings
 * @property {number[] | null} spot
 */
/** @typedef {Area & import("./recheck.js").Grounds} Press */
/** @typedef {{x: number, y: number} | {cover: Element | null}} Aim */

const LONGEST_SLIDE = 1000; // ms
// Where in a box to try, as shares of its width and height.
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.08, 0.5],
  [0.92, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.03, 0.1],
  [0.97, 0.9],
];

/**
 * @param {Press} press
 * @param {Element | null} hit
 */
export function accepts({ takers, thieves, backings }, hit) {
  if (!hit) return false;
  const ids = lineage(hit).map(idOf);
  const nearest = ids.find((id) => takers.includes(id) || thieves.includes(id));
  return backings.includes(ids[0]) || (nearest !== undefined && takers.includes(nearest));
}

/** @param {Element} element */
export const isDisabled = (element) =>
  element.matches(":disabled") || lineage(element).some((at) => at.matches("[aria-disabled=true i]"));

/** @param {Press} press */
const surfaceOf = (press) => {
  const surface = nodeWith(press.surface);
  return surface?.isConnected ? surface : elementWith(press.id);
};

/**
 * A point where the pointer reaches the element, or else what is in the way.
 * @param {Press} press
 * @returns {Aim}
 */
export function pointOn(press) {
  const surface = surfaceOf(press);
  if (press.spot) {
    const [left, top, width, height] = press.spot;
    const box = boxOf(elementWith(press.id));
    const point = { x: box.left + left + width / 2, y: box.top + top + height / 2 };
    const hit = elementAt(point.x, point.y);
    return accepts(press, hit) ? point : { cover: hit };
  }
  const range = document.createRange();
  range.selectNodeContents(surface);
  let cover = null;
  for (const rect of [...(isElement(surface) ? surface.getClientRects() : []), ...range.getClientRects()].slice(0, 4)) {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const width = Math.min(rect.right, viewport().width) - left;
    const height = Math.min(rect.bottom, viewport().height) - top;
    for (const [across, down] of width >= 1 && height >= 1 ? SPOTS : []) {
      const point = { x: left + width * across, y: top + height * down };
      const hit = elementAt(point.x, point.y);
      if (accepts(press, hit)) return point;
      cover ??= hit;
    }
  }
  return { cover };
}

/** @param {Press} press */
function reach(press) {
  let point = pointOn(press);
  const drawn = lineage(surfaceOf(press)).find((at) => styleOf(at).display !== "contents");
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (!("cover" in point)) break;
    drawn?.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    if (drawn instanceof HTMLOptionElement) parentOf(drawn)?.scrollIntoView({ block, behavior: "instant" });
    point = pointOn(press);
  }
  return point;
}

/**
 * The end of a slide is too slow to see from frame to frame, and a dialog may ignore its buttons until then.
 * @param {Animation} animation
 */
const isSlidingIn = (animation) =>
  animation instanceof CSSTransition &&
  animation.transitionProperty === "transform" &&
  animation.playState === "running" &&
  Number(animation.effect?.getComputedTiming().endTime) <= LONGEST_SLIDE &&
  animation.effect instanceof KeyframeEffect &&
  !!animation.effect.target?.closest("dialog,[role=dialog],[role=alertdialog],[aria-modal=true]");

/** @param {Node} surface */
async function isStill(surface) {
  const before = boxOf(surface);
  const time = Number(document.timeline.currentTime);
  await nextFrame();
  // Between frames the browser already uses the next frame's time, so an animation may not have advanced yet.
  const isAnimated = () => lineage(surface).some((at) => at.getAnimations().length);
  if (Number(document.timeline.currentTime) - time < 8 && isAnimated()) await nextFrame();
  if (lineage(surface).some((at) => at !== surface && at.getAnimations().some(isSlidingIn))) return false;
  const after = boxOf(surface);
  const across = after.left + after.right - before.left - before.right;
  return Math.hypot(across, after.top + after.bottom - before.top - before.bottom) <= 2;
}

/**
 * @param {Element} element
 * @param {Element | null} cover
 */
function refusalFor(element, cover) {
  const sight = new Sight();
  if (cover && styleOf(element).pointerEvents === "none" && holds(cover, element) && !sight.isBehind(element))
    return { gate: "enabled" };
  const typedIn = edits.at(-1)?.element;
  const isPopup = (/** @type {Element} */ at) =>
    floats(styleOf(at).position) && wasTouched(at) && !!typedIn && !holds(at, typedIn);
  const ownPopup = !!typedIn && !!cover && lineage(cover).some(isPopup) && !sight.isBehind(typedIn);
  return { gate: "hit", cover: cover && idOf(cover), ownPopup };
}

/**
 * Run the gates. Returns the point to press, or the gate that refused.
 * @param {{press: Press, needsEnabled?: boolean}} given
 */
export async function aim({ press, needsEnabled = true }) {
  if (!stillHolds(press)) return { gate: "scoped" };
  const element = elementWith(press.id);
  const surface = surfaceOf(press);
  if (!new Sight().view(elementOf(surface) ?? element).isRendered && tagOf(element) !== "option")
    return { gate: "visible" };
  if (needsEnabled && isDisabled(element)) return { gate: "enabled" };
  const point = reach(press);
  const hasStopped = await isStill(surface);
  if (!stillHolds(press)) return { gate: "scoped" };
  if (!hasStopped) return { gate: "stable" };
  if ("cover" in point) return refusalFor(element, point.cover);
  const field = focused();
  const wasSet = field instanceof HTMLSelectElement || edits.some((edit) => edit.element === field);
  const leavesField = isDebouncing() || (wasSet && field !== element);
  return { ...point, leavesField, held: heldNow() };
}

/**
 * Where a point of a frame's contents is in this document, unless something covers it there.
 * @param {{id: number, x: number, y: number}} given
 */
export function frameOrigin({ id, x, y }) {
  const frame = elementWith(id);
  if (!frame.isConnected) return { gate: "scoped" };
  const locate = () => {
    const box = boxOf(frame);
    const { paddingLeft, paddingTop } = styleOf(frame);
    const scale = box.width / frame.offsetWidth;
    const point = {
      x: box.left + (frame.clientLeft + Number.parseFloat(paddingLeft) + x) * scale,
      y: box.top + (frame.clientTop + Number.parseFloat(paddingTop) + y) * scale,
    };
    return { point, hit: elementAt(point.x, point.y) };
  };
  if (locate().hit !== frame) frame.scrollIntoView({ block: "center", behavior: "instant" });
  if (locate().hit !== frame) window.scrollBy({ top: locate().point.y - viewport().height / 2, behavior: "instant" });
  const { point, hit } = locate();
  return hit === frame ? point : { gate: "hit", cover: hit && idOf(hit) };
}

/**
 * Where to let go of something dragged: the middle of a place, or one edge of an item.
 * @param {{ids: number[], side: string}} given
 */
export function dropPoint({ ids, side }) {
  const nodes = ids.flatMap((id) => nodeWith(id) ?? []);
  const { width, height } = viewport();
  let box = union(nodes.map(boxOf));
  if (box.top > height - 20 || box.bottom < 20 || box.left > width - 20) {
    elementOf(nodes[0])?.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    box = union(nodes.map(boxOf));
  }
  const top = Math.max(box.top, 0);
  const down = side === "before" ? 0.2 : side === "after" ? 0.8 : 0.6;
  return {
    x: (Math.max(box.left, 0) + Math.min(box.right, width)) / 2,
    y: top + (Math.min(box.bottom, height) - top) * down,
  };
}

/**
 * Whether a list that redrew itself on the first click of two has put the same words under the pointer.
 * @param {{id: number, x: number, y: number}} given
 */
export function isRedrawnAt({ id, x, y }) {
  const [hit, element] = [elementAt(x, y), elementWith(id)];
  const isLike = (/** @type {Element} */ at) => tagOf(at) === tagOf(element) && rawText(at) === rawText(element);
  return window === window.top && !!hit && lineage(hit).some(isLike);
}
