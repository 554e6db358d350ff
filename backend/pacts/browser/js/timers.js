// The page's timers that follow from what the test did.

import { activity } from "./activity.js";
import { now, wrap } from "./clock.js";

// In milliseconds, but for the chain, which counts timers that each set the next.
export const DEBOUNCE = 600;
export const SHORT_TIMER = 1000;
export const LONGEST_TIMER = 3000;
const LONGEST_CHAIN = 4;

/** @type {Map<number, {wait: number, typing: boolean, since: number}>} */
const timers = new Map();

/** @param {number} longest */
export const hasTimer = (longest) => [...timers.values()].some(({ wait }) => wait <= longest);
export const isDebouncing = () => [...timers.values()].some(({ wait, typing }) => typing && wait <= DEBOUNCE);

/** Until the last action has sent something, a timer that it set may be a save that it has put off. */
export function shortestDebounce() {
  const waits = [...timers.values()].filter(({ since }) => since >= activity.actedAt).map(({ wait }) => wait);
  return waits.length && activity.sentAt < activity.actedAt ? Math.min(...waits) : 0;
}

wrap(window, "setTimeout", (call, [callback, delay, ...rest]) => {
  if (typeof callback !== "function") return call(callback, delay, ...rest);
  const { cause } = activity;
  const wait = Number(delay) || 0;
  const depth = cause.depth + (wait > 4 ? 1 : 0.25);
  const repeats = cause.callback === callback && wait > 4 && !cause.typing;
  const background = cause.background || repeats || depth > LONGEST_CHAIN || wait > LONGEST_TIMER;
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function run(...args) {
    if (timers.delete(id) && wait <= SHORT_TIMER) activity.stirredAt = Math.max(activity.stirredAt, now() - 10);
    activity.cause = { ...cause, depth, background, callback };
    return callback.apply(this, args);
  }
  const id = call(run, delay, ...rest);
  if (!background) timers.set(id, { wait, typing: !!cause.typing, since: cause.byAction ? now() : -1 });
  return id;
});

// Pages put off fetching their code until the browser is idle. Its ids are not those of timers, so they are kept negative.
if ("requestIdleCallback" in window) {
  wrap(window, "requestIdleCallback", (call, [callback, ...rest]) => {
    const { cause } = activity;
    if (typeof callback !== "function" || cause.background || cause.depth >= LONGEST_CHAIN)
      return call(callback, ...rest);
    const id = call(
      (/** @type {IdleDeadline} */ deadline) => {
        timers.delete(-id);
        activity.cause = { ...cause, depth: cause.depth + 1 };
        return callback(deadline);
      },
      ...rest,
    );
    timers.set(-id, { wait: LONGEST_TIMER, typing: false, since: -1 });
    return id;
  });
  wrap(window, "cancelIdleCallback", (call, [id]) => {
    timers.delete(-id);
    return call(id);
  });
}

wrap(window, "setInterval", (call, [callback, ...rest]) => {
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function run(...args) {
    activity.cause = { depth: 0, background: true };
    return callback.apply(this, args);
  }
  return call(typeof callback === "function" ? run : callback, ...rest);
});

for (const name of ["clearTimeout", "clearInterval"]) {
  wrap(window, name, (call, [id]) => {
    timers.delete(id);
    return call(id);
  });
}
