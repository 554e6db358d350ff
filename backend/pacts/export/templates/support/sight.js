// What a person can see. "Shown" leans towards yes and decides an absence; "plain" leans towards no and decides a presence.

// A page may give these names to things of its own.
const { Element, Node, Range, Set, Text } = window;

const closedRoots = new WeakMap();
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  closedRoots.set(this, attachShadow.call(this, options));
  return closedRoots.get(this);
};

// What the test typed is not something that the application shows.
const typedIn = new WeakSet();
addEventListener("input", (event) => event.isTrusted && typedIn.add(event.composedPath()[0]), true);

const painted = new WeakMap();
const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  fillText(...args) {
    painted.set(this.canvas, (painted.get(this.canvas) ?? new Set()).add(args[0]));
    fillText.apply(this, args);
  },
  clearRect(...args) {
    if (args[2] >= this.canvas.clientWidth && args[3] >= this.canvas.clientHeight) painted.delete(this.canvas);
    clearRect.apply(this, args);
  },
});

const styleOf = (element) => getComputedStyle(element);
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
const lineage = (node) => (node ? [node, ...lineage(parentOf(node))] : []);
const holds = (outer, node) => lineage(node).includes(outer);
const channels = (colour) => [...(colour.match(/[\d.]+/g) ?? [0, 0, 0]).map(Number), 1].slice(0, 4);
const overlapX = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const overlapY = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

function childrenOf(node) {
  const assigned = node.assignedNodes?.() ?? [];
  return assigned.length ? assigned : [...(node.shadowRoot ?? closedRoots.get(node) ?? node).childNodes];
}

function boxOf(node, start = 0, end = node.length) {
  if (node instanceof Element && styleOf(node).display !== "contents") return node.getBoundingClientRect();
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end ?? node.childNodes.length);
  return range.getBoundingClientRect();
}

const positionOf = (element) => (element.matches(":modal,:popover-open") ? "top" : styleOf(element).position);

// Scripted scrollbars hide their overflow, yet a person scrolls them. Collapsed panels are shorter than this.
const SCRIPTED_HEIGHT = 150;

/** Whether scrolling can bring some of the box into view. */
function isReachable(box, holder, position, scriptedHeight) {
  for (const at of lineage(holder).filter((each) => !each.matches("html,body"))) {
    const style = styleOf(at);
    const isSkipped = position === "fixed" || (position === "absolute" && style.position === "static");
    if (position === "top" || (isSkipped && style.transform === "none")) continue;
    position = positionOf(at);
    if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display)) continue;
    const frame = boxOf(at);
    const isScripted = frame.height >= scriptedHeight;
    if (frame.width <= 1 || frame.height <= 1) return false;
    if (/hidden|clip/.test(style.overflowX) && overlapX(box, frame) <= 1) return false;
    if (/hidden|clip/.test(style.overflowY) && overlapY(box, frame) <= 1 && !isScripted) return false;
    if (box.right + at.scrollLeft <= frame.left && style.direction === "ltr") return false;
    if (isScripted || /auto|scroll/.test(style.overflow)) box = frame;
  }
  if (/fixed|top/.test(position))
    return box.right > 1 && box.bottom > 1 && box.left < innerWidth && box.top < innerHeight;
  const page = document.documentElement;
  const isAcross =
    box.right + scrollX > 0 && box.left + scrollX < Math.max(page.scrollWidth, document.body.scrollWidth);
  return box.bottom + scrollY + document.body.scrollTop > 0 && (isAcross || styleOf(page).direction === "rtl");
}

function isDrawn(element) {
  const chain = lineage(element);
  const boxed = chain.find((at) => styleOf(at).display !== "contents");
  const isWiped = ({ opacity, clip, clipPath, position }) =>
    opacity <= 0.02 ||
    (/fixed|absolute/.test(position) && /^rect\(([01]px,? ?){4}\)/.test(clip)) ||
    /^inset\((50|100)%|^circle\(0/.test(clipPath);
  return boxed.checkVisibility({ visibilityProperty: true }) && !chain.map(styleOf).some(isWiped);
}

function isShown(element) {
  const box = boxOf(element);
  if (!isDrawn(element)) return false;
  if (box.width <= 1 || box.height <= 1) return [...element.children].some(isShown);
  return isReachable(box, parentOf(element), positionOf(element), SCRIPTED_HEIGHT);
}

/** The elements that have a picture or a solid colour. The list lasts until the page's own code can run again. */
let solids = null;
function solidsAround(node, box) {
  if (!solids) {
    const isSolid = (element, style = styleOf(element)) =>
      element.matches("img,video,canvas") ||
      style.backgroundImage !== "none" ||
      channels(style.backgroundColor)[3] > 0.95;
    solids = [...document.body.querySelectorAll("*")].filter((at) => isSolid(at)).map((at) => [at, boxOf(at)]);
    queueMicrotask(() => (solids = null));
  }
  const encloses = (frame) => overlapX(frame, box) > 0.9 * box.width && overlapY(frame, box) > 0.7 * box.height;
  return solids.filter(([at, frame]) => encloses(frame) && !holds(at, node) && !holds(node, at)).map(([at]) => at);
}

/** The elements at the middle of a node, topmost first, with those that let the pointer through. */
function stackAt(node) {
  const [before, sheets] = [{ left: scrollX, top: scrollY }, [...document.adoptedStyleSheets]];
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [...sheets, sheet];
  if (boxOf(node).top < 0 || boxOf(node).bottom > innerHeight)
    scrollBy({ top: boxOf(node).top - innerHeight / 2, behavior: "instant" });
  const { x, y, width, height } = boxOf(node);
  const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
  scrollTo({ ...before, behavior: "instant" });
  document.adoptedStyleSheets = sheets;
  return stack;
}

function isCovered(node) {
  const isOpaque = (at) =>
    (at.matches("img,video") || channels(styleOf(at).backgroundColor)[3] > 0.95) &&
    lineage(at).every((each) => styleOf(each).opacity > 0.95);
  const covers = solidsAround(node, boxOf(node)).filter(isOpaque);
  return covers.length > 0 && covers.includes(stackAt(node).find((at) => covers.includes(at) || holds(at, node)));
}

function isLegible(text) {
  const styles = lineage(parentOf(text)).map(styleOf);
  const isTurned = (style, at) =>
    style.backfaceVisibility === "hidden" &&
    styles.slice(at).filter(({ transform }) => new DOMMatrix(transform).m33 < 0).length % 2;
  if (styles.some((style, at) => style.filter.match(/blur\(([\d.]+)/)?.[1] >= 4 || isTurned(style, at))) return false;
  const ground = styles.find((style) => style.backgroundImage !== "none" || channels(style.backgroundColor)[3] > 0);
  const isUnknown = ground ? ground.backgroundImage !== "none" : styles[0].colorScheme.includes("dark");
  if (isUnknown || styles[0].textShadow !== "none" || parentOf(text) instanceof SVGElement) return true;
  const [ink, paper] = [styles[0].color, ground?.backgroundColor ?? "rgb(255, 255, 255)"].map(channels);
  const tolerance = styles[0].color.startsWith("rgb") ? 4 : 0;
  const isSame = paper[3] > 0.95 && [0, 1, 2].every((at) => Math.abs(ink[at] - paper[at]) <= tolerance);
  return !isSame || solidsAround(text, boxOf(text)).length > 0;
}

function wordsOf(text, plainly) {
  const [parent, box] = [parentOf(text), boxOf(text)];
  if (!/\S/.test(text.data)) return " ";
  const style = styleOf(parent);
  const hasInk = parent instanceof SVGElement || style.backgroundClip === "text" || channels(style.color)[3] > 0.02;
  const reaches = (part) => isReachable(part, parent, "static", Infinity);
  if (!hasInk || !box.width || box.height <= 1 || !isDrawn(parent) || !reaches(box)) return "";
  if (parent.matches("details:not([open])") || style.contentVisibility === "hidden") return "";
  if (plainly && (!isLegible(text) || isCovered(text))) return "";
  const isCut = plainly && !reaches(boxOf(text, text.data.trimEnd().length - 1));
  const kept = (word, at) => (reaches(boxOf(text, at, at + word.length)) ? word : "");
  return (isCut ? text.data.replace(/\S+/g, kept) : text.data).replace(/\s+/g, " ");
}

function fieldText(field, withFields) {
  if (!isShown(field)) return "";
  const isList = field.multiple || field.size > 1;
  if (field.options) return [...(isList ? field.options : field.selectedOptions)].map(({ label }) => label).join("\n");
  if (/button|submit|reset/.test(field.type)) return field.value;
  const isText = !/password|checkbox|radio|file|range|color/.test(field.type);
  return isText && (withFields || field.readOnly || field.disabled) ? field.value : "";
}

/** A figure that is struck out, or a command in the record that is being read. */
function statesNothing(element, style, whole) {
  if (style.textDecorationLine.includes("line-through")) return /^\P{L}*\d\P{L}*\p{L}{0,3}$/u.test(element.textContent);
  const isCommand = element.matches(":is(button,[role=button]):not([aria-pressed],[aria-haspopup],[aria-expanded])");
  return isCommand && whole.matches("tr,li,[role=row]") && element.textContent.trim().split(/\s+/).length <= 4;
}

/** The text that a person reads in a node, with a line for each block. */
function textOf(node, how = {}) {
  if (node instanceof Text) return wordsOf(node, how.plainly);
  const style = node instanceof Element && styleOf(node);
  if (!style || style.display === "none" || typedIn.has(node)) return "";
  if (how.statedBy && node !== how.statedBy && statesNothing(node, style, how.statedBy)) return " ";
  if (node.matches("input,textarea,select")) return ` ${fieldText(node, how.withFields)} `;
  if (!node.firstElementChild && /^[^,]*(icon|material symbols|awesome|glyph)/i.test(style.fontFamily)) return " ";
  const isBlock = !/^(inline|contents|ruby)/.test(style.display) || node.matches("br");
  const isApart = [style.marginLeft, style.marginRight, style.paddingLeft].some((side) => parseFloat(side) > 1);
  const gap = isBlock ? "\n" : isApart || style.display.startsWith("inline-") ? " " : "";
  return (
    gap +
    childrenOf(node)
      .map((child) => textOf(child, how))
      .join("") +
    gap
  );
}

/** Text that is in no text node: a style rule's, or a canvas's. */
function drawnTextIn(root) {
  const ruled = (at) =>
    ["::before", "::after"].map((side) => getComputedStyle(at, side).content.match(/^"(.*)"$/)?.[1]);
  const linesOf = (at, lines = [...ruled(at), ...(painted.get(at) ?? [])].filter(Boolean)) =>
    lines.length && isShown(at) ? lines : [];
  return [root, ...root.querySelectorAll("*")].flatMap((at) => linesOf(at)).join("\n");
}

const hasText = (node) => /\S/.test(textOf(node));
const isPlain = (element) =>
  isShown(element) &&
  !isCovered(element) &&
  !(element.matches("img") && !element.naturalWidth) &&
  (!hasText(element) || /\S/.test(textOf(element, { plainly: true })));

/** Whether the pointer can reach a field, its label or the box that is drawn around it. */
function isUsable(field) {
  field.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = boxOf(field);
  const own = [field, ...(field.labels ?? [])];
  const isSmall = (at) => boxOf(at).height < 3 * height + 40 && !at.matches("html,body");
  const isOwn = (hit) => own.some((at) => holds(at, hit)) || (isSmall(hit) && holds(parentOf(hit), field));
  const hits = [0.5, 0.1, 0.9].map((part) => field.getRootNode().elementFromPoint(x + width * part, y + height / 2));
  return isShown(width > 4 ? field : parentOf(field)) && hits.some((hit) => hit && isOwn(hit));
}
