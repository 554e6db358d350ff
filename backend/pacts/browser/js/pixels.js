// Where things are in a screenshot: canvases, remembered pictures, and text that may hold a secret.

import { wrap } from "./clock.js";
import { childrenOf, elementAt, elementsIn, isText, lineage, pageScroller, parentOf, styleOf } from "./dom.js";
import { valueOf, viewport } from "./dom.js";
import { elementWith, idOf } from "./ids.js";
import { boxOf, Sight, union } from "./sight.js";
import { pathOf } from "./traits.js";

const MOST_DRAWN = 2000;
const MOST_HOLDERS = 4;

// Text that scripts have drawn. It says when reading the pixels is worth it, never what they show now.
const drawnText = new Set();
for (const name of ["fillText", "strokeText"]) {
  wrap(CanvasRenderingContext2D.prototype, name, (call, args) => {
    if (drawnText.size < MOST_DRAWN) drawnText.add(String(args[0]));
    return call(...args);
  });
}
export const drawn = () => [...drawnText].join("\n");

/** @param {number[]} numbers */
const rounded = (...numbers) => numbers.map(Math.round);
/** @param {import("./sight.js").Box} box */
const sized = (box) => [box.left, box.top, box.width, box.height];

/**
 * Where an element, or a spot within it, is in the window, once scrolled into it.
 * @param {{id: number, spot: number[] | null}} given
 */
export function placeOf({ id, spot }) {
  const element = elementWith(id);
  const measure = () => {
    const box = boxOf(element);
    return spot ? new DOMRect(box.left + spot[0], box.top + spot[1], spot[2], spot[3]) : box;
  };
  const first = measure();
  if (first.top < 0 || first.left < 0 || first.bottom > viewport().height || first.right > viewport().width)
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { left, top, width, height } = measure();
  const parent = spot ? element : (parentOf(element) ?? element);
  const name = parent.getAttribute("id") ?? "";
  return {
    size: rounded(width, height),
    parent: /^[a-z_-]+$/i.test(name) ? `#${name}` : pathOf(parent),
    in_parent: rounded(left - boxOf(parent).left, top - boxOf(parent).top),
    in_viewport: rounded(left, top),
    in_document: rounded(left + pageScroller().scrollLeft, top + pageScroller().scrollTop),
  };
}

/**
 * The places where a remembered picture could be, each with the element that lies there now.
 * @param {{picture: {size: number[], parent: string} & Record<"in_parent" | "in_viewport" | "in_document", number[]>}} given
 */
export function spots({ picture }) {
  const [width, height] = picture.size;
  const sight = new Sight();
  // A path leaves out a position where there was no choice, so it may fit several elements now.
  const named = picture.parent ? [...document.querySelectorAll(picture.parent)] : [];
  const holders = named.filter((holder) => sight.isShown(holder)).slice(0, MOST_HOLDERS);
  holders[0]?.scrollIntoView({ block: "nearest", behavior: "instant" });
  const corners = [
    ...holders.map(boxOf).map(({ left, top }) => [left + picture.in_parent[0], top + picture.in_parent[1]]),
    picture.in_viewport,
    [picture.in_document[0] - pageScroller().scrollLeft, picture.in_document[1] - pageScroller().scrollTop],
  ].map((corner) => rounded(...corner));
  return corners.flatMap(([x, y], index) => {
    const isFirst = corners.findIndex((corner) => corner[0] === x && corner[1] === y) === index;
    const element = isFirst && elementAt(x + width / 2, y + height / 2);
    if (!element) return [];
    const spot = rounded(x - boxOf(element).left, y - boxOf(element).top, width, height);
    return [{ id: idOf(element), inParent: index < holders.length, spot }];
  });
}

/**
 * Every run of text in view with its box. Python looks for secrets in them, so that no secret is handed to the page.
 * @param {{isWholePage: boolean}} given
 */
export function patches({ isWholePage }) {
  const { height } = viewport();
  const isInView = (/** @type {Node} */ node) => {
    const box = boxOf(node);
    return box.width > 0 && (isWholePage || (box.bottom > 0 && box.top < height));
  };
  const elements = elementsIn(document.documentElement);
  const texts = elements.flatMap((element) => [...childrenOf(element)].filter(isText));
  const inOrder = texts
    .filter((text) => /\S/.test(text.data) && isInView(text))
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  const blocks = Map.groupBy(inOrder, (text) =>
    lineage(text).find((at) => !/^(inline|contents)/.test(styleOf(at).display)),
  );
  const fields = elements.filter((element) => element.matches("input,textarea,select,canvas") && isInView(element));
  const contents = (/** @type {Element} */ field) =>
    field instanceof HTMLCanvasElement ? drawn() : `${valueOf(field)} ${field.getAttribute("placeholder")}`;
  return [
    ...[...blocks.values()].map((run) => ({
      text: run.map(({ data }) => data).join(""),
      box: sized(union(run.map(boxOf))),
    })),
    ...fields.map((field) => ({ text: contents(field), box: sized(boxOf(field)) })),
  ];
}

/** @param {{id: number}} given */
export const outline = ({ id }) => sized(boxOf(elementWith(id)));
