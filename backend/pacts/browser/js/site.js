// What the browser keeps for a site, and the time that it tells it.

import { beginAction } from "./activity.js";

const RealDate = window.Date;

/** @param {boolean} isLocal */
const storageOf = (isLocal) => (isLocal ? window.localStorage : window.sessionStorage);

/** @param {{isLocal: boolean}} given */
export const stored = ({ isLocal }) => ({ ...storageOf(isLocal) });

/** @param {{isLocal: boolean, name: string, value: string}} given */
export function store({ isLocal, name, value }) {
  beginAction();
  storageOf(isLocal).setItem(name, value);
}

/** @param {{isLocal: boolean, name: string | null}} given */
export function clearStored({ isLocal, name }) {
  beginAction();
  if (name === null) storageOf(isLocal).clear();
  else storageOf(isLocal).removeItem(name);
}

/** @type {number | null} */
let shift = null;
let shiftedAt = 0;

/**
 * The clock goes on from there. Playwright's own would replace the timers too, which we could then not wait for.
 * @param {{to: string, at: number}} given A time in the page's zone, and the real moment at which it was set.
 */
export function shiftDate({ to, at }) {
  if (at < shiftedAt) return;
  const isFirst = shift === null;
  [shift, shiftedAt] = [new RealDate(to).getTime() - at, at];
  if (!isFirst) return;
  const time = () => RealDate.now() + (shift ?? 0);
  window.Date = new Proxy(RealDate, {
    apply: () => new RealDate(time()).toString(),
    construct: (original, given, kind) => Reflect.construct(original, given.length ? given : [time()], kind),
    get: (original, name) => (name === "now" ? time : Reflect.get(original, name)),
  });
}
