// Waits for the work that the page has begun.

import { activity, answersClicks } from "./activity.js";
import { busyMarks, saysBusy, wakers } from "./changes.js";
import { later, nextFrame, now, pause, runsScript } from "./clock.js";
import { lineage } from "./dom.js";
import { elementWith } from "./ids.js";
import { isWrite, requests, SOCKET_BURST, sockets, workerScripts } from "./network.js";
import { DEBOUNCE, hasTimer, isDebouncing, LONGEST_TIMER, SHORT_TIMER, shortestDebounce } from "./timers.js";

// Milliseconds. `light` comes before any step, `deep` before a guess or a check, `patient` before a repair.
const PATIENCE = {
  light: { timer: 30, calm: 0, churn: 150, socket: 35, startup: 2000, animations: false },
  deep: { timer: SHORT_TIMER, calm: 50, churn: 600, socket: 120, startup: 4000, animations: true },
  patient: { timer: LONGEST_TIMER, calm: 150, churn: 1000, socket: 250, startup: 6000, animations: true },
};
const SOCKET_REPLY = 700;
const LONGEST_BUSY = 8000;
const LEAVING = 250;
let settledAt = -1;

/** @typedef {keyof typeof PATIENCE} Level */

/** @param {import("./network.js").Pending} request */
const isOfLastAction = (request) => request.byAction && request.since >= activity.actedAt;

/** @param {Level} level */
const awaitsRequest = (level) =>
  [...requests].some(
    (request) =>
      !(request.outstayed && (level === "light" || !isOfLastAction(request))) &&
      now() - request.since < (request.byAction ? 4 * LONGEST_BUSY : PATIENCE[level].startup),
  );

/** @param {Level} level */
function awaitsSocket(level) {
  const at = now();
  for (const { sentAt, heardAt } of sockets.values()) {
    const isTalking = at - heardAt < PATIENCE[level].socket && at - sentAt < SOCKET_BURST;
    if (heardAt < sentAt ? at - sentAt < SOCKET_REPLY : isTalking) return true;
    if (heardAt - sentAt < SOCKET_BURST) activity.stirredAt = Math.max(activity.stirredAt, heardAt);
  }
  return false;
}

function saysItIsBusy() {
  for (const [element, { name, since }] of busyMarks) {
    if (element.isConnected && saysBusy(element, name) && now() - since < LONGEST_BUSY) return true;
    busyMarks.delete(element);
    activity.stirredAt = now();
  }
  return false;
}

/** @param {Level} level */
function isRedrawing(level) {
  const { churn, calm, animations } = PATIENCE[level];
  if (now() - activity.stirredAt >= churn) return false;
  const isEnding = (/** @type {Animation} */ { playState, effect }) =>
    playState === "running" && Number(effect?.getComputedTiming().endTime) <= churn;
  return now() - activity.redrawnAt < calm || (animations && document.getAnimations().some(isEnding));
}

/** @param {Level} level */
const isWorking = (level) =>
  now() - activity.leavingAt < LEAVING ||
  (document.readyState !== "complete" && !(now() - activity.loadedAt > PATIENCE[level].startup)) ||
  awaitsRequest(level) ||
  awaitsSocket(level) ||
  saysItIsBusy() ||
  hasTimer(PATIENCE[level].timer) ||
  isRedrawing(level);

/** What the last action has sent, or may yet send. */
function traffic() {
  const open = [...requests].filter(isOfLastAction);
  const writes = open.filter(({ method }) => isWrite(method));
  return {
    request: open.length ? `${open[0].method} ${open[0].path}` : "",
    writes: writes.map(({ method, path }) => `${method} ${URL.parse(path, document.baseURI) ?? path}`),
    hasWritten: activity.actedAt > 0 && activity.wroteAt >= activity.actedAt,
    awaitsSocket: awaitsSocket("deep"),
    answers: activity.answers,
    debounce: shortestDebounce(),
  };
}

/**
 * Whether a click on it would be heard.
 * @param {{id: number}} given
 */
export const isWired = ({ id }) => answersClicks(lineage(elementWith(id)));

/**
 * Wait until nothing is left to wait for, and a frame has passed since the last stir without a redraw.
 * @param {{level: Level, ms: number}} given
 */
export async function settle({ level, ms }) {
  const end = now() + ms;
  for (;;) {
    const isBusy = runsScript && isWorking(level);
    const { stirredAt, redrawnAt, opened } = activity;
    const isFresh = stirredAt > settledAt || (redrawnAt > settledAt && now() - stirredAt < PATIENCE[level].churn);
    const calm = !isBusy && !isFresh;
    if (calm || now() >= end) return { calm, opened, workerScripts, ...traffic() };
    if (isBusy) await pause(8);
    else {
      settledAt = now();
      await nextFrame();
      await pause(0);
    }
  }
}

/** Requests that outlast a whole step are long polls or streams, and do not hold up the steps after it. */
export function stopWaiting() {
  for (const request of requests) request.outstayed = true;
  busyMarks.clear();
}

/** A person is slower than a debounce, so what was typed has reached the page's own state before the next move. */
export async function absorbTyping() {
  const end = now() + DEBOUNCE;
  await nextFrame();
  while (now() < end && isDebouncing()) await pause(8);
  await pause(0);
}

/** @param {{ms: number}} given */
export async function changed({ ms }) {
  await new Promise((resolve) => {
    wakers.push(() => resolve(null));
    if (runsScript) later(resolve, ms);
    else resolve(null);
  });
  await nextFrame();
}
