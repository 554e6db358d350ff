// The caption that a person reads as a field's label, where the markup does not connect the two.

const CAPTION_LEVELS = 8;
const FARTHEST_ABOVE = 90;

const isField = (element) => !!controlOf(element) && !!surfaceOf(element);
const fieldsIn = memo((node) => elementsIn(node).filter(isField));
const hasWords = (text) => /\p{L}/u.test(text);
const withoutButtons = (element) => (element.matches("button,[role=button],[role=tab],select,textarea") ? " " : null);
const captionText = memo((node) => asLines(readText(node, withoutButtons)));

/** Help text and units stand between a caption and its field without being the caption. */
const isHint = (line) =>
  !hasWords(line) || (line.split(" ").length > 3 && !/[:?*]$/.test(line)) || /\.$|^\(.*\)$|^https?:|^e\.g/.test(line);

function labelsAnother(node, field) {
  const label = closest(node, "label");
  return !!label?.control && label.control !== field && !holds(field, label.control) && isField(label.control);
}

const SIDES = {
  left: (box, other) => sameLine(box, other) && other.right <= box.left + 6,
  right: (box, other) => sameLine(box, other) && other.left >= box.right - 6,
  above: (box, other) =>
    other.bottom <= box.top + 6 && sharedWidth(box, other) > 0 && box.top - other.bottom < FARTHEST_ABOVE,
  over: (box, other) => sharedHeight(box, other) > 6 && sharedWidth(box, other) > 6,
};

/** Neighbouring inline nodes read as one piece of text: "Company", then its required mark. */
const piecesOf = memo((parent) => {
  const pieces = [];
  let run = null;
  for (const node of kids(parent)) {
    if (isElement(node) && (node.localName === "br" || isBlock(node))) run = null;
    if (!(isElement(node) || isText(node)) || !(isShown(node) || (isElement(node) && isField(node)))) continue;
    const alone = isElement(node) && (separatorAround(node) || fieldsIn(node).length || node.localName === "label");
    if (alone || !run) pieces.push((run = []));
    run.push(node);
    if (alone) run = null;
  }
  return pieces.map((nodes) => ({ nodes, box: union(nodes.map(boxOf)) }));
});

/** The captions on one side of a branch, nearest first, up to the first real one or another field. */
function captionsOnSide(side, branch, field) {
  const box = boxOf(branch),
    found = [];
  const pieces = piecesOf(up(branch)).filter((piece) => !piece.nodes.includes(branch) && SIDES[side](box, piece.box));
  for (const { nodes } of pieces.sort((a, b) => distance(a.box, box) - distance(b.box, box))) {
    if (nodes.some((node) => labelsAnother(node, field) || (isElement(node) && fieldsIn(node).length))) break;
    const lines = asLines(nodes.map((node) => readText(node, withoutButtons)).join(""))
      .split("\n")
      .filter(Boolean);
    const outward = side === "above" ? lines.toReversed() : lines;
    const real = outward.findIndex((line) => !isHint(line));
    found.push(...(real < 0 ? outward : outward.slice(0, real + 1)));
    if (real >= 0) return { found, settled: true };
  }
  return { found, settled: false };
}

/** A tick box is captioned on its right, unless the boxes around it all follow their captions. */
function sidesFor(field, branch) {
  if (!/checkbox|radio/.test(controlOf(field))) return ["left", "above", "over"];
  const line = piecesOf(up(branch)).filter((piece) => sameLine(piece.box, boxOf(branch)));
  const isBox = (piece) => piece.nodes.some((node) => isElement(node) && fieldsIn(node).length);
  return line.length && isBox(line.at(-1)) && !isBox(line[0]) ? ["left", "right"] : ["right", "left"];
}

const captionsOf = memo((field) => {
  const start = /^(text|combo|date)$/.test(controlOf(field)) ? frameOf(field) : (surfaceOf(field) ?? field);
  const floating = start === field || controlOf(field) === "combo" ? [] : captionText(start).split("\n").slice(0, 1);
  const found = [
    ...floating,
    ...elementsIn(start)
      .filter((inner) => inner.localName === "label")
      .map(captionText),
  ];
  const ownLabel = closest(field, "label");
  if (ownLabel && !labelsAnother(ownLabel, field)) return [...found, captionText(ownLabel)];
  for (const branch of lineage(start, CAPTION_LEVELS)) {
    if (!up(branch) || isPageLevel(branch)) break;
    if (branch.matches("td,th") && columnTitle(branch) && fieldsIn(up(branch)).length > 1) break;
    for (const side of sidesFor(field, branch)) {
      const beside = captionsOnSide(side, branch, field);
      found.push(...beside.found);
      if (beside.settled) return found;
    }
    if (fieldsIn(up(branch)).some((other) => !holds(branch, other) && !holds(other, field))) break;
  }
  return found;
});

/** The fields that a text could be the caption of. */
function fieldsAround(node, alsoClickables) {
  const header = closest(node, (at) => roleOf(at) === "columnheader");
  if (header) return cellsUnder(header).flatMap(fieldsIn);
  for (const at of lineage(node, CAPTION_LEVELS)) {
    const found = alsoClickables ? outermost(pickersIn(at).filter((picker) => !holds(picker, node))) : fieldsIn(at);
    if (found.length) return found;
  }
  return [];
}
const pickersIn = memo((node) =>
  elementsIn(node).filter(
    (element) =>
      isField(element) ||
      (isClickable(element) && isShown(element) && element.localName !== "label" && !closest(up(element), isControl)),
  ),
);
