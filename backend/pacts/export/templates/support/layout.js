// What belongs with what: rows, sections, captions, and the things next to a text.

const CONTROL = "a,button,input,select,textarea,summary,label,[role],[onclick],[tabindex],[contenteditable]";
const HEADING = "h1,h2,h3,h4,h5,h6,[role=heading],legend,summary,caption";
const RECORD = "tr,li,article,[role=row],[role=listitem],[role=article],[role=treeitem]";
const PART = "section,fieldset,form,nav,aside,details,dialog,table,[role=region],[role=dialog]";
const TOTAL =
  "((grand|sub|order|cart|basket|bag|invoice|estimated|net|gross|overall|final|your)[ -]?)*totals?" +
  "( (due|price|amount|cost|paid|to pay|payable|(in|ex)cl.*))?|(amount|balance) due|sum";
const CHARGE = "shipping|delivery|postage|(sales )?tax|vat|discount";
const SAYS_EMPTY = /^(no|nothing|none)\b|\b(is empty|are no|have no)\b/i;
const FIGURE = /^[\p{Sc}\d][\d.,]*[kKmM%]?$/u;

const linesIn = (node) =>
  textOf(node)
    .trim()
    .replace(/\s*\n\s*/g, "\n");
const isLike = (a, b) => a.localName === b.localName && a.classList[0] === b.classList[0];
const isLevel = (a, b) => overlapY(boxOf(a), boxOf(b)) > 0.3 * Math.min(boxOf(a).height, boxOf(b).height);
const isBefore = (a, b) => Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
const isClickable = (element) =>
  lineage(element).some((at) => at.matches(CONTROL) && !at.matches("main,[role=main]")) ||
  styleOf(element).cursor === "pointer";

/** Other texts of the same sort as this one. */
const peersIn = (root, text) =>
  [root, ...root.querySelectorAll(text.localName)].filter(
    (at) => isLike(at, text) && !holds(at, text) && !holds(text, at) && hasText(at),
  );

/** The row or card that a text is part of: a marked one, or a block that the page repeats. */
function recordOf(text) {
  // A block with several such names is a list of records. Bare text says too little to be compared.
  const isList = (block) => (text.className || !text.matches("div,span,p,a")) && peersIn(block, text).length > 0;
  const isRepeated = (block) =>
    !isList(block) &&
    linesIn(block) !== linesIn(text) &&
    [...(block.parentElement?.children ?? [])].some(
      (at) => at !== block && isLike(at, block) && peersIn(at, text).length,
    );
  return lineage(text).find((at) => at.matches(RECORD)) ?? lineage(text).find(isRepeated);
}

const patternOf = (encoded) => new RegExp(decodeURIComponent(encoded), "i");

/** Whether the text is the first that its row says. */
function isLeading(text) {
  const record = text.closest(RECORD);
  return (
    Boolean(record) &&
    linesIn(record)
      .replace(/^[^\p{L}]*\n/u, "")
      .startsWith(linesIn(text))
  );
}

/** Whether a line of the element, or a part of one, is the name. "Order #1042" is named by its number. */
function isNaming(element, name) {
  const lines = [element, ...childrenOf(element)].flatMap((node) => linesIn(node).split("\n"));
  const parts = lines.flatMap((line) => line.split(/ [-–—·|/] |[:,] /));
  return parts.some((part) => name.test(part) || name.test(part.replace(/^\p{L}+ #?(?=\S*\d)/u, "")));
}

/** The sums close a table: a line called a total, with figures beside it, and the charges after it. */
function isSum(row, rows) {
  const says = (label, at) =>
    new RegExp(`^(${label})( ?\\(.*\\))?:?\\n\\P{L}*(\\p{L}{0,5}\\P{L}*)$`, "iu").test(linesIn(at));
  const last = rows.slice(-6);
  const first = last.includes(row) ? last.findIndex((at) => says(TOTAL, at)) : -1;
  return first >= 0 && last.indexOf(row) >= first && says(`${TOTAL}|${CHARGE}`, row);
}

/** Not a header, a note that spans the table, or a row that totals the others. */
function isDataRow(row) {
  if (!row.matches("tr,[role=row]")) return row.parentNode.childElementCount > 1 || !SAYS_EMPTY.test(linesIn(row));
  const rows = [...(row.closest("table,[role=table],[role=grid]") ?? row.parentNode).querySelectorAll("tr,[role=row]")];
  const cells = [...row.children].filter(hasText);
  const isHeader = (cell) => cell.matches("th:not([scope=row]),[role=columnheader]");
  const isBold = (cell) => styleOf(cell.firstElementChild ?? cell).fontWeight >= 600;
  if (row.closest("thead,tfoot") || (cells.length && cells.every(isHeader))) return false;
  if (row === rows[0] && cells.length > 1 && cells.every(isBold)) return false;
  if (row.children.length > 1) return !isSum(row, rows);
  return !(row.children[0]?.colSpan > 1 || rows[0].children.length > 1 || SAYS_EMPTY.test(linesIn(row)));
}

/** What a title stands over: the box around it, or in a flat layout what follows up to the next title. */
function sectionOf(title) {
  title = title.closest(HEADING) ?? title;
  const isNextTitle = (at) =>
    title.matches("h1,h2,h3,h4,h5,h6")
      ? /^h\d$/.test(at.localName) && at.localName <= title.localName
      : isLike(at, title) && (title.className || !title.matches("div,span,p"));
  const hasNextTitle = (root) =>
    [root, ...root.querySelectorAll("*")].some((at) => !holds(at, title) && isNextTitle(at) && hasText(at));
  const isTitleBar = (at) =>
    !at.matches(`body,${PART}`) &&
    !hasNextTitle(at) &&
    boxOf(at).height < 2 * boxOf(title).height + 48 &&
    childrenOf(at).every((child) => holds(child, title) || !hasText(child) || isLevel(child, title));
  let head = title;
  while (isTitleBar(parentOf(head))) head = parentOf(head);
  const parent = parentOf(head);
  if (parent.matches(PART) && title.matches("legend,summary,caption")) return [parent];
  if (!parent.matches("body") && !hasNextTitle(parent)) return [parent];
  const after = childrenOf(parent).filter((node) => node !== head && isBefore(head, node));
  const end = after.findIndex((node) => node instanceof Element && hasNextTitle(node));
  return [head, ...(end < 0 ? after : after.slice(0, end))];
}

/** The element with the value that a caption names. Where they share one, it begins with the caption. */
function valueBeside(caption) {
  const hasEmptyValue = caption.lastElementChild?.matches(":empty:not(i,img,br,svg)") && linesIn(caption).endsWith(":");
  if (hasEmptyValue || caption.closest("thead,button,a,[role=columnheader]")) return [];
  let head = caption;
  const isWrapper = (at) => !at.matches("body") && at.childElementCount === 1 && linesIn(at) === linesIn(caption);
  while (isWrapper(parentOf(head))) head = parentOf(head);
  // "12 Followers 48 Following": a line that opens with a figure has each figure before its caption.
  const parts = childrenOf(parentOf(head)).filter(hasText);
  const isFigure = (node) => node instanceof Element && !node.matches("td") && FIGURE.test(linesIn(node));
  const before = parts[parts.indexOf(head) - 1];
  if (isFigure(before) && isFigure(parts[0]) && !isFigure(parts.at(-1))) return [before];
  const next = childrenOf(parentOf(head)).find(
    (node) =>
      isBefore(head, node) && (node instanceof Element ? !node.matches("br") && node.checkVisibility() : hasText(node)),
  );
  if (next instanceof Text) return parentOf(head).matches("body") ? [] : [parentOf(head)];
  return next && !next.matches("dt,th") ? [next] : [];
}

/** Whether a person would say that the element is next to the text, and not next to a neighbour of it. */
function isNextTo(element, text) {
  if (holds(text, element)) return !text.querySelector(":scope > br");
  if (holds(element, text)) return true;
  const common = lineage(text).find((at) => holds(at, element));
  const [own, other] = [text, element].map((node) => lineage(node).find((at) => parentOf(at) === common));
  const [record, others] = [text, element].map((node) => lineage(node).find((at) => at.matches(RECORD)));
  if (record || others) return record === others;
  const isOneLine = boxOf(common).height < 4 * boxOf(text).height;
  const isNeighbour =
    isLike(own, other) && peersIn(other, text).some((peer) => !holds(peer, element) && !holds(element, peer));
  if (isNeighbour && !(isOneLine && linesIn(own) === linesIn(text))) return false;
  if (isLevel(text, element) || recordOf(text) === common) return true;
  const peers = peersIn(common, text).filter((peer) => !holds(peer, element) && !holds(element, peer));
  const isInTheWay = (peer) => isBefore(element, text) || (isBefore(text, peer) && isBefore(peer, element));
  const [from, to] = [boxOf(text), boxOf(element)];
  const isClose = Math.hypot(Math.min(0, overlapX(from, to)), Math.min(0, overlapY(from, to))) < 160;
  return !peers.some(isInTheWay) && (isClose || Boolean(text.closest(HEADING)));
}

/** Whether the element is in a heading's section, or follows other text before the next of its sort. */
function isUnder(element, text) {
  if (text.closest(HEADING)) return sectionOf(text).some((at) => holds(at, element));
  const common = lineage(text).find((at) => holds(at, element));
  const isBetween = (peer) => isBefore(text, peer) && isBefore(peer, element);
  const follows = isBefore(text, element) && !text.closest(RECORD) && !peersIn(common, text).some(isBetween);
  return isNextTo(element, text) || (follows && !common.matches("body"));
}

/** The positions of the elements in reading order: by line, then along it. */
function readingOrder(elements) {
  const along = styleOf(document.body).direction === "rtl" ? -1 : 1;
  const compare = (a, b) => (isLevel(a, b) ? along * (boxOf(a).left - boxOf(b).left) : boxOf(a).top - boxOf(b).top);
  return [...elements.keys()].sort((a, b) => compare(elements[a], elements[b]));
}

/** Whether blocks repeat here that no role calls rows or items. */
const hasUnmarkedList = (root) =>
  [...root.querySelectorAll("div + div, p + p, a + a, article + article")].some(
    (at) =>
      !at.closest("nav,header,footer,form") &&
      isLike(at, at.previousElementSibling) &&
      hasText(at) &&
      hasText(at.previousElementSibling),
  );
