// Whether the pictures of a page have loaded.

import { pause } from "./clock.js";
import { elementsIn } from "./dom.js";
import { elementWith } from "./ids.js";

/**
 * One that waits to be scrolled to is asked for now.
 * @param {HTMLImageElement} picture
 * @param {number} ms
 */
function hasLoaded(picture, ms) {
  if (picture.loading === "lazy") picture.loading = "eager";
  const decoded = picture.decode().then(
    () => true,
    () => false,
  );
  return Promise.race([decoded, pause(ms).then(() => picture.naturalWidth > 0)]);
}

/** @param {{id: number | null, ms: number}} given */
export function pictures({ id, ms }) {
  const holder = id ? elementWith(id) : document.documentElement;
  const found = [...new Set([holder, ...elementsIn(holder)])].filter((at) => at instanceof HTMLImageElement);
  // A picture that has no address and no words is a place kept for one, and a dot counts visits.
  const meant = found.filter((at) => at.checkVisibility() && (at.currentSrc || at.src || at.alt) && at.width !== 1);
  const nameOf = (/** @type {HTMLImageElement} */ at) => (at.src.startsWith("data:") ? "" : at.src) || at.alt;
  return Promise.all(meant.map(async (at) => [nameOf(at), await hasLoaded(at, ms)]));
}
