// Scrolls as a step asks, and pages through lists that draw only what is in view.

import { activity, beginAction } from "./activity.js";
import { nextFrame, now, pause } from "./clock.js";
import { elementsIn, lineage, pageScroller, rawText, styleOf } from "./dom.js";
import { elementWith } from "./ids.js";
import { Sight } from "./sight.js";

const FAR = 1e9;

/** @param {Element} element */
const isScroller = (element) =>
  element.scrollHeight > element.clientHeight + 4 &&
  element.clientHeight > 30 &&
  (element === pageScroller() ||
    (/auto|scroll/.test(styleOf(element).overflowY) && element !== document.documentElement));

/** @param {Element | null} holder */
function mainScroller(holder) {
  if (!holder && isScroller(pageScroller())) return pageScroller();
  const sight = new Sight();
  const area = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
  const inside = elementsIn(holder ?? document.documentElement).filter((at) => isScroller(at) && sight.isShown(at));
  return inside.sort((a, b) => area(b) - area(a))[0] ?? (holder && lineage(holder).find(isScroller)) ?? pageScroller();
}

/** @param {{id: number | null, where: "to" | "top" | "bottom" | "up" | "down" | "left" | "right", pixels: number | null}} given */
export function scroll({ id, where, pixels }) {
  const element = id ? elementWith(id) : null;
  beginAction();
  if (where === "to") return element?.scrollIntoView({ block: "center", behavior: "instant" });
  const scroller = mainScroller(element);
  const step = pixels ?? scroller.clientHeight * 0.85;
  const moves = {
    top: [0, -FAR],
    bottom: [0, FAR],
    up: [0, -step],
    down: [0, step],
    left: [-step, 0],
    right: [step, 0],
  };
  const [left, top] = moves[where];
  scroller.scrollBy({ left, top, behavior: "instant" });
}

/** @type {{element: Element, from: number, moves: number, redraws: number}[]} */
let sweep = [];

function beginSweep() {
  const sight = new Sight();
  const isInReach = (/** @type {Element} */ at) => at === pageScroller() || (sight.isShown(at) && !sight.isBehind(at));
  const scrollers = elementsIn(document.documentElement).filter((at) => isScroller(at) && isInReach(at));
  sweep = scrollers.reverse().map((element) => ({ element, from: element.scrollTop, moves: 0, redraws: 0 }));
}

/**
 * Move one of the scrollers on by a page. False when all are back where they were.
 * @param {{restart: boolean}} given
 */
export async function sweepStep({ restart }) {
  if (restart) beginSweep();
  for (; sweep.length; sweep.shift()) {
    const [state] = sweep;
    const { element } = state;
    const [before, drawn] = [element.scrollTop, activity.redrawnAt];
    // Two moves with no redraw mean an ordinary list, which may still load more at its end.
    const onward = state.moves >= 2 && !state.redraws ? FAR : element.clientHeight * 0.9;
    activity.cause = { depth: 0, byAction: true };
    element.scrollTo({ top: !state.moves && before > 0 ? 0 : before + onward, behavior: "instant" });
    if (element.scrollTop !== before) {
      activity.stirredAt = now();
      await nextFrame();
      await pause(0);
      state.moves++;
      if (activity.redrawnAt > drawn) state.redraws++;
      return true;
    }
    element.scrollTo({ top: state.from, behavior: "instant" });
  }
  return false;
}

/** @type {{scroller: Element, from: number} | null} */
let turning = null;

/**
 * The scroller of a list that has room for more rows than it has drawn.
 * @param {Element} first
 * @param {Element} last
 */
function scrollerWithRoom(first, last) {
  const drawn = last.getBoundingClientRect().bottom - first.getBoundingClientRect().top;
  const scroller = lineage(first).find(isScroller);
  if (!scroller) return null;
  // What else is on the page is no room of the list's.
  const own = lineage(first).filter((at) => at.contains(last) && rawText(at) === rawText(first.parentElement ?? at));
  const room = scroller === pageScroller() ? Math.max(0, ...own.map((at) => at.scrollHeight)) : scroller.scrollHeight;
  return room - drawn > scroller.clientHeight / 2 ? scroller : null;
}

/**
 * Goes to the top of a list that draws only what is in view, and then down it, a page at a time.
 * It answers how far the list is scrolled, or null at its end, where the list is put back as it was.
 * @param {{id: number, last: number | null}} given The list's first and last rows, to begin.
 */
export async function turnList({ id, last }) {
  if (last) {
    const found = scrollerWithRoom(elementWith(id), elementWith(last));
    turning = found && { scroller: found, from: found.scrollTop };
  }
  if (!turning) return null;
  const { scroller, from } = turning;
  const before = scroller.scrollTop;
  activity.cause = { depth: 0, byAction: true };
  scroller.scrollTo({ top: last ? 0 : before + scroller.clientHeight * 0.8, behavior: "instant" });
  if (!last && scroller.scrollTop === before) {
    scroller.scrollTo({ top: from, behavior: "instant" });
    turning = null;
  }
  activity.stirredAt = now();
  await nextFrame();
  await pause(0);
  return turning && scroller.scrollTop;
}
