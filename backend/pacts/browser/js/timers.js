// The page's timers that follow from what the test did.

import { activity } from "./activity.js";
import { now, wrap } from "./clock.js";

// In milliseconds, but for the chain, which counts timers that each set the next.
export const DEBOUNCE = 600;
export const SHORT_TIMER = 1000;
export const LONGEST_TIMER = 3000;
const LONGEST_CHAIN = 4;

/** @type {Map<number, {wait: number, typing: boolean}>} */
const timers = new Map();

/** @param {number} longest */
export const hasTimer = (longest) => [...timers.values()].some(({ wait }) => wait <= longest);
export const isDebouncing = () => [...timers.values()].some(({ wait, typing }) => typing && wait <= DEBOUNCE);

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
  if (!background) timers.set(id, { wait, typing: !!cause.typing });
  return id;
});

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
