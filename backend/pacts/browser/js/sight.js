// What a person can see: boxes, clipping, overlays and visible text.

const styleOf = memo((element) => getComputedStyle(element));
const boxOf = memo((node) => {
  if (isElement(node) && styleOf(node).display !== "contents") return node.getBoundingClientRect();
  if (isElement(node)) return union([...kids(node)].filter((kid) => isElement(kid) || isText(kid)).map(boxOf));
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
});

function union(boxes) {
  const real = boxes.filter((box) => box.width && box.height);
  if (!real.length) return new DOMRect();
  const edge = (side, pick) => real.reduce((best, box) => pick(best, box[side]), real[0][side]);
  const left = edge("left", Math.min),
    top = edge("top", Math.min);
  return new DOMRect(left, top, edge("right", Math.max) - left, edge("bottom", Math.max) - top);
}

const sharedHeight = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
const sharedWidth = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const sameLine = (a, b) => sharedHeight(a, b) > 0.3 * Math.min(a.height, b.height);
const distance = (a, b) => Math.hypot(Math.max(0, -sharedWidth(a, b)), Math.max(0, -sharedHeight(a, b)));
const alphaOf = (colour) =>
  Number(
    colour
      .match(/^rgba\(.*,\s*([\d.]+)\)$|\/\s*([\d.]+)\)$/)
      ?.slice(1)
      .find(Boolean) ?? 1,
  );
const isBlock = (node) => isElement(node) && !/^(inline|contents|ruby)/.test(styleOf(node).display);
const isFloating = (element) => /fixed|absolute/.test(styleOf(element).position);

function isBoxed(element) {
  const style = styleOf(element);
  return (
    alphaOf(style.backgroundColor) > 0 ||
    style.boxShadow !== "none" ||
    (parseFloat(style.borderLeftWidth) > 0 && parseFloat(style.borderTopWidth) > 0)
  );
}

/** Laid out and not hidden, though perhaps transparent. */
function isRendered(element) {
  if (styleOf(element).display === "contents") return isRendered(up(element));
  return element.checkVisibility({ visibilityProperty: true });
}

const isOpaque = memo((element) => !element || (Number(styleOf(element).opacity) > 0.02 && isOpaque(up(element))));
const isWiped = memo((element) => {
  if (!element) return false;
  const { clip, clipPath } = styleOf(element);
  return (
    (isFloating(element) && /^rect\(([01]px,? ?){4}\)/.test(clip)) ||
    /^inset\((50|100)%|^circle\(0/.test(clipPath) ||
    isWiped(up(element))
  );
});

function holdsFixed(element) {
  const style = styleOf(element);
  return style.transform !== "none" || style.filter !== "none" || /paint|layout|strict|content/.test(style.contain);
}

// Scripted scrollbars hide their overflow, yet a person scrolls them. Collapsed panels are shorter than this.
const SCRIPTED_SCROLLER_HEIGHT = 150;

/** Whether scrolling alone can bring some of the box into view. `inside` is the element that the box lies in. */
function isReachable(box, inside, position, lenient) {
  for (let at = inside; at && at !== document.body && at !== document.documentElement; at = up(at)) {
    const style = clippingOf(at);
    if (position === "fixed" && !holdsFixed(at)) continue;
    if (position === "absolute" && style.position === "static" && !holdsFixed(at)) continue;
    position = style.isTopLayer ? "fixed" : style.position;
    if (!style.clips) continue;
    const frame = boxOf(at),
      scripted = lenient && frame.height >= SCRIPTED_SCROLLER_HEIGHT;
    if (frame.width <= 1 || frame.height <= 1) return false;
    if (/hidden|clip/.test(style.overflowX) && sharedWidth(box, frame) <= 1) return false;
    if (/hidden|clip/.test(style.overflowY) && sharedHeight(box, frame) <= 1 && !scripted) return false;
    if (box.right + style.scrollLeft <= frame.left && style.direction === "ltr") return false;
    if (scripted || /auto|scroll/.test(style.overflowX + style.overflowY)) box = frame;
  }
  const page = extentOf(document);
  if (position === "fixed")
    return box.right > 1 && box.bottom > 1 && box.left < page.width - 1 && box.top < page.height - 1;
  if (box.bottom + page.top <= 0) return false;
  if (page.isRightToLeft) return box.left + page.left < page.width;
  return box.right + page.left > 0 && box.left + page.left < page.scrollWidth;
}

// Every text asks this of all its ancestors, and each reading of a style is a call into the browser.
const clippingOf = memo((element) => {
  const style = styleOf(element),
    { position, overflowX, overflowY } = style;
  const clips = (overflowX !== "visible" || overflowY !== "visible") && !/^(inline|contents)$/.test(style.display);
  const isTopLayer = position !== "static" && element.matches(":modal,:popover-open");
  const scroll = clips ? { direction: style.direction, scrollLeft: element.scrollLeft } : {};
  return { position, overflowX, overflowY, clips, isTopLayer, ...scroll };
});

const extentOf = memo(({ scrollingElement, documentElement, body }) => {
  const page = scrollingElement ?? documentElement;
  return {
    width: innerWidth,
    height: innerHeight,
    left: scrollX,
    top: scrollY + (body?.scrollTop ?? 0),
    isRightToLeft: styleOf(page).direction === "rtl",
    scrollWidth: Math.max(page.scrollWidth, body?.scrollWidth ?? 0),
  };
});

const isShown = memo((node) => {
  if (isText(node)) return isTextShown(node);
  if (!isElement(node) || !node.isConnected) return false;
  if (node.matches("option,optgroup")) return isOptionShown(node);
  if (!isRendered(node) || !isOpaque(node) || isWiped(node)) return false;
  const box = boxOf(node),
    style = styleOf(node);
  if (box.width <= 1 || box.height <= 1) return style.overflow === "visible" && [...kids(node)].some(isShown);
  return isReachable(box, up(node), style.position, true);
});

const isListBox = (select) => select.multiple || select.size > 1;
function isOptionShown(option) {
  const select = option.closest("select");
  return !!select && isListBox(select) && isShown(select) && styleOf(option).display !== "none";
}

const LEAST_BLUR = 4;
const facing = memo((element) =>
  element ? Math.sign(new DOMMatrix(styleOf(element).transform).m33) * facing(up(element)) : 1,
);
/** Blurred out, or on the back of a card. */
const isIllegible = memo((element) => {
  if (!element) return false;
  const { filter, backfaceVisibility } = styleOf(element);
  return (
    Number(filter.match(/blur\(([\d.]+)px/)?.[1]) >= LEAST_BLUR ||
    (backfaceVisibility === "hidden" && facing(element) < 0) ||
    isIllegible(up(element))
  );
});

/** The part of a long text that lies above the edge of a clamped box. */
function unclamped(node) {
  const clamp =
    node.length > 40 && lineage(node, 4).find((at) => /hidden|clip/.test(styleOf(at).overflowY) && !isPageLevel(at));
  if (!clamp || boxOf(node).bottom <= boxOf(clamp).bottom + 6) return node.data;
  const range = document.createRange();
  let [low, high] = [0, node.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    range.setStart(node, 0);
    range.setEnd(node, middle + 1);
    if (range.getBoundingClientRect().bottom <= boxOf(clamp).bottom + 6) low = middle + 1;
    else high = middle;
  }
  return node.data.slice(0, low);
}

function isTextShown(node) {
  const parent = up(node);
  if (!parent || !/\S/.test(node.data)) return false;
  if (parent.localName === "option") return isOptionShown(parent);
  if (!isRendered(parent) || !isOpaque(parent) || isWiped(parent)) return false;
  if ((parent.localName === "details" && !parent.open) || isIllegible(parent)) return false;
  const style = styleOf(parent),
    box = boxOf(node);
  const ink = parent instanceof SVGElement || style.backgroundClip === "text" ? 1 : alphaOf(style.color);
  return ink > 0.02 && box.width > 0 && box.height > 1 && isReachable(box, parent, "static", false);
}

const isIconFont = memo((element) => /^[^,]*(icon|material symbols|awesome|glyph)/i.test(styleOf(element).fontFamily));

function separatorAround(element) {
  if (isBlock(element) || element.localName === "br") return "\n";
  const style = styleOf(element);
  const padded = ["marginLeft", "marginRight", "paddingLeft"].some((side) => parseFloat(style[side]) > 1);
  return padded || style.display.startsWith("inline-") ? " " : "";
}

/** Visible text, a line for each block. `instead` may answer for an element in place of its contents. */
function readText(node, instead, strictly = false) {
  if (isText(node))
    return /\S/.test(node.data)
      ? isShown(node)
        ? (strictly ? unclamped(node) : node.data).replace(/\s+/g, " ")
        : ""
      : " ";
  if (!isElement(node) || UNRENDERED.has(node.localName) || styleOf(node).display === "none") return "";
  const own = instead(node) ?? (!node.firstElementChild && isIconFont(node) ? " " : null);
  const gap = separatorAround(node);
  return gap + (own ?? [...kids(node)].map((kid) => readText(kid, instead, strictly)).join("")) + gap;
}
const asLines = (text) => text.split("\n").map(tidy).filter(Boolean).join("\n");
const skipFields = (element) => (element.matches("select,textarea") ? " " : null);
const textOf = memo((node) => asLines(readText(node, skipFields)));
const oneLine = (text, limit = 80) => (tidy(text).length > limit ? tidy(text).slice(0, limit - 1) + "…" : tidy(text));

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  while (hit && shadowOf(hit)) {
    const inner = shadowOf(hit)
      .elementsFromPoint(x, y)
      .find((element) => element.getRootNode() === shadowOf(hit));
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

/** The layer that lies over the whole viewport, as the backdrop of a dialog does. */
const veilOver = memo(() => {
  const fills = (element) =>
    isFloating(element) && boxOf(element).width >= innerWidth * 0.9 && boxOf(element).height >= innerHeight * 0.9;
  const corners = [
    [0.02, 0.5],
    [0.97, 0.5],
    [0.5, 0.97],
    [0.03, 0.97],
  ].map(([x, y]) => elementAt(x * innerWidth, y * innerHeight));
  return (
    document.querySelector("dialog:modal") ?? corners.map((hit) => hit && closest(hit, fills)).find(Boolean) ?? null
  );
});

/** Whether the element lies behind a modal layer. */
function isVeiled(element) {
  if (closest(element, "[inert]")) return true;
  const veil = veilOver();
  if (!veil || holds(veil, element)) return false;
  const isOnTop = (layer) => {
    const box = boxOf(layer);
    const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
    const hit = elementAt(x, (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2);
    return !!hit && holds(layer, hit) && !holds(layer, veil);
  };
  return !isOnTop(element) && !lineage(element).filter(isFloating).some(isOnTop);
}

/** Reading order: by line, then along it. */
function inReadingOrder(nodes) {
  const lines = [];
  for (const node of [...nodes].sort((a, b) => boxOf(a).top - boxOf(b).top)) {
    const line = lines.at(-1),
      first = line && boxOf(line[0]),
      box = boxOf(node);
    if (line && sharedHeight(first, box) > 0.5 * Math.min(first.height, box.height)) line.push(node);
    else lines.push([node]);
  }
  const along = (line) => (styleOf(elementOf(line[0])).direction === "rtl" ? -1 : 1);
  return lines.flatMap((line) => line.sort((a, b) => along(line) * (boxOf(a).left - boxOf(b).left)));
}
