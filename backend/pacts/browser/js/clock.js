// The browser's own timers and listeners, taken before the page or our watching can replace them.

export const now = window.performance.now.bind(window.performance);
export const later = window.setTimeout.bind(window);
export const onFrame = window.requestAnimationFrame.bind(window);
export const listen = EventTarget.prototype.addEventListener;
const cancel = window.clearTimeout.bind(window);

/**
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} handler
 */
export const onWindow = (type, handler) => listen.call(window, type, /** @type {EventListener} */ (handler), true);

/** A sandboxed frame answers our calls, but never calls a listener or a timer. */
export const runsScript = (() => {
  let heard = false;
  const probe = document.createElement("span");
  listen.call(probe, "probe", () => (heard = true));
  probe.dispatchEvent(new Event("probe"));
  return heard;
})();

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const pause = (ms) => new Promise((resolve) => (runsScript ? later(resolve, ms) : resolve()));

/** @returns {Promise<void>} */
export const nextFrame = () =>
  new Promise((resolve) => {
    if (!runsScript) return resolve();
    // A frame that is out of view is not painted, so its animation frames never come.
    const fallback = later(resolve, 60);
    onFrame(() => {
      cancel(fallback);
      resolve();
    });
  });

/**
 * Replace a method by one that looks the same to the page.
 * @param {any} owner
 * @param {string} name
 * @param {(call: (...given: any[]) => any, given: any[], self: any) => any} around
 */
export function wrap(owner, name, around) {
  owner[name] = new Proxy(owner[name], {
    apply: (original, self, args) => around((...given) => Reflect.apply(original, self, given), args, self),
  });
}
