// What a page object keeps about an element and a snapshot leaves out: its CSS path, and what draws its icon.

import { elementsIn, lineage, rawText, styleOf, tagOf } from "./dom.js";
import { generatedText, hasIconFont } from "./facts.js";
import { elementWith } from "./ids.js";

const MOST_PARTS = 20;
const SHAPING = ["d", "points", "cx", "r", "x1", "href", "xlink:href"];

/** @param {Element} element */
function stepTo(element) {
  const tag = tagOf(element);
  let [before, after] = [0, 0];
  for (let at = element.previousElementSibling; at; at = at.previousElementSibling) if (tagOf(at) === tag) before++;
  for (let at = element.nextElementSibling; at && !after; at = at.nextElementSibling) if (tagOf(at) === tag) after++;
  return before || after ? `${tag}:nth-of-type(${before + 1})` : tag;
}

/** @param {Element} element */
export const pathOf = (element) => lineage(element).slice(0, -1).reverse().map(stepTo).join(" > ");

/**
 * Page objects hold a digest of this, so it must stay as it is.
 * @param {Element} part
 */
function drawingOf(part) {
  const shape = part instanceof SVGElement ? SHAPING.map((name) => part.getAttribute(name) ?? "") : [];
  const files = [part.getAttribute("src") ?? "", styleOf(part).backgroundImage.replace("none", "")];
  const names = files.map((file) =>
    file
      .split(/[?"]\)?$|\?/)[0]
      .split("/")
      .at(-1),
  );
  return [...shape, generatedText(part), ...names, hasIconFont(styleOf(part)) ? rawText(part) : ""].join("");
}

/** @param {{ids: number[]}} given */
export const traits = ({ ids }) =>
  ids.map(elementWith).map((element) => ({
    path: element.isConnected ? pathOf(element) : null,
    drawing: elementsIn(element).slice(0, MOST_PARTS).map(drawingOf).join(""),
  }));
