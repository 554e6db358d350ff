// Which of several like controls belongs to a piece of text: "Delete next to Bo". Never a neighbour's.

const NEAR_LEVELS = 14;
const isRecord = (element) => /^(row|listitem|article|treeitem)$/.test(roleOf(element));
const branchOf = (ancestor, node) => [node, ...lineage(node)].find((at) => up(at) === ancestor);

function alike(a, b) {
  if (!isElement(a) || !isElement(b) || a.localName !== b.localName) return false;
  const [mine, theirs] = [a, b].map((element) => signature(element).split(".").slice(1).filter(Boolean));
  const shared = mine.filter((name) => theirs.includes(name)).length;
  return mine.length + theirs.length === 0 || (shared >= 0.5 * Math.min(mine.length, theirs.length) && shared > 0);
}

/** Whether `other` has words of its own in the place where `branch` has the anchor. */
function mirrors(branch, anchor, other) {
  if (!alike(branch, other)) return false;
  const path = lineage(anchor).slice(0, lineage(anchor).indexOf(branch)).reverse();
  const places = path.reduce((found, step) => found.flatMap(childElements).filter((kid) => alike(kid, step)), [other]);
  const ownWords = (place) => asLines(readText(place, (at) => (at !== place && isControl(at) ? " " : null)));
  return places.some(
    (place) => (!isControl(place) || isControl(elementOf(anchor))) && /[\p{L}]|^\d/u.test(ownWords(place)),
  );
}

const LONG_TEXT = 5000;
const saysMore = (element, anchor) =>
  element.textContent.length > LONG_TEXT ||
  textOf(element).length > textOf(anchor).length ||
  elementsIn(element).some((at) => isControl(at) && !holds(at, anchor) && !holds(anchor, at) && surfaceOf(at));

/** The row or card that a text is part of. */
function recordOf(anchor, kind) {
  const row = kind === "row" && rowOf(anchor);
  if (row) return isHeaderRow(row) ? null : row;
  const chain = lineage(anchor, NEAR_LEVELS).filter((at) => !isPageLevel(at) && (isRecord(at) || saysMore(at, anchor)));
  const drawn =
    kind === "card" &&
    closest(anchor, isHeading) &&
    chain.find((at) => isBoxed(at) && boxOf(at).height > 2 * boxOf(anchor).height);
  if (
    drawn &&
    !chain.slice(0, chain.indexOf(drawn)).some(isRecord) &&
    elementsIn(drawn).filter((at) => peerTest(anchor)(at) && isShown(at)).length === 0
  )
    return drawn;
  const repeats = (at) =>
    childElements(up(at)).some(
      (other) =>
        other !== at &&
        isShown(other) &&
        mirrors(at, anchor, other) &&
        !(kind === "row" && sameLine(boxOf(at), boxOf(other))),
    );
  const repeated = chain.find((at) => isRecord(at) || repeats(at));
  if (repeated) return repeated;
  const isOneLine = (at) => boxOf(at).height < 4 * boxOf(anchor).height;
  return (
    (kind === "row"
      ? chain.filter(isOneLine).at(-1)
      : (chain.find((at) => isBoxed(at) || isBoundary(at)) ?? chain[0])) ?? elementOf(anchor)
  );
}

/** In a flat layout, the siblings from the anchor's up to the next one like it. */
function stretchOf(parent, anchor) {
  const own = branchOf(parent, anchor),
    siblings = [...kids(parent)],
    at = siblings.indexOf(own);
  const startsAnother = (node) =>
    isElement(node) &&
    isShown(node) &&
    ((isElement(own) && (mirrors(own, anchor, node) || (isHeading(own) && isHeading(node)))) || node.matches("hr"));
  const length = siblings.slice(at + 1).findIndex(startsAnother);
  return {
    nodes: siblings.slice(at, length < 0 ? undefined : at + 1 + length),
    isOnlyOne: length < 0 && !siblings.slice(0, at).some(startsAnother),
  };
}

function onAnchorsLine(parent, anchor, matches) {
  const box = boxOf(anchor),
    own = branchOf(parent, anchor),
    boxFor = (match) => boxOf(match.surface ?? surfaceOf(match.element) ?? match.element);
  const isInNeighbour = (match) => {
    const branch = branchOf(parent, match.element);
    return branch !== own && isElement(own) && saysMore(own, anchor) && mirrors(own, anchor, branch);
  };
  const level = matches.filter((match) => sameLine(box, boxFor(match)) && !isInNeighbour(match));
  if (level.length < 2) return level;
  // Several on one line: a tick box stands before its words, anything else after them.
  const isBefore = (match) => boxFor(match).left < box.left,
    ticks = level.every((match) => /checkbox|radio/.test(controlOf(match.element)));
  const side = level.filter((match) => isBefore(match) === ticks),
    pool = side.length ? side : level;
  const nearest = pool.reduce((a, b) => (distance(box, boxFor(b)) < distance(box, boxFor(a)) ? b : a));
  return pool.filter(
    (match) => branchOf(parent, match.element) === branchOf(parent, nearest.element) || match.grade > nearest.grade,
  );
}

/** The matches inside `parent` that belong to the anchor, with how tightly. */
function attached(parent, anchor, matches) {
  const tight = (found, tightness) => found.map((match) => ({ ...match, tightness }));
  const own = branchOf(parent, anchor),
    outside = (match) => closest(match.element, isRecord);
  if (isRecord(parent) && !matches.every((match) => outside(match) !== parent)) {
    const mine = matches.filter((match) => outside(match) === parent),
      level = onAnchorsLine(parent, anchor, mine);
    return tight(isCell(elementOf(own ?? anchor)) && !columnTitle(anchor) && level.length ? level : mine, 2);
  }
  if (!own) return tight(matches, 2);
  const level = onAnchorsLine(parent, anchor, matches);
  if (level.length) return tight(level, 2);
  const { nodes, isOnlyOne } = stretchOf(parent, anchor);
  const isRepeated =
    up(parent) && childElements(up(parent)).some((other) => other !== parent && mirrors(parent, anchor, other));
  const isPlain = !isElement(own) || (!own.className && !saysMore(own, anchor) && own.localName === "div");
  if (isRepeated && (isOnlyOne || (isPlain && matches.length === 1))) return tight(matches, 2);
  const isMine = (match) => (isOnlyOne && !isPageLevel(parent)) || nodes.some((node) => holds(node, match.element));
  // A title stands over lists of other records; plain text only over what follows it closely.
  const isClose = (match) =>
    looksLikeTitle(anchor) || distance(boxOf(anchor), boxOf(surfaceOf(match.element) ?? match.element)) < 160;
  const isOthers = (match) =>
    outside(match) && !holds(outside(match), anchor) && !/checkbox|radio/.test(controlOf(match.element));
  return tight(
    matches.filter((match) => isMine(match) && isClose(match) && !isOthers(match)),
    1,
  );
}

/** Climb from the anchor to the first ancestor with a match, but never out of the anchor's own record. */
function near(anchor, region, collect) {
  let hidden = [];
  for (const parent of lineage(anchor, NEAR_LEVELS)) {
    const all = collect(overlap(region, regionOf([parent]))).filter(
      (match) => match.element !== anchor || isControl(anchor),
    );
    const visible = all.filter(isVisible),
      usable = visible.filter((match) => match.fit > FIT.inert);
    if (visible.length) return attached(parent, anchor, usable.length ? usable : visible);
    if (!hidden.length) hidden = all.map((match) => ({ ...match, tightness: 0 }));
    const isOwnRecord =
      up(parent) &&
      saysMore(parent, anchor) &&
      childElements(up(parent)).some(
        (other) =>
          other !== parent &&
          isShown(other) &&
          mirrors(parent, anchor, other) &&
          !sameLine(boxOf(parent), boxOf(other)),
      );
    const isCrumb =
      parent.localName === "li" &&
      !!closest(parent, "nav") &&
      styleOf(up(parent)).flexDirection === "row" &&
      /flex/.test(styleOf(up(parent)).display);
    if ((isRecord(parent) && !isCrumb) || isOwnRecord || parent.matches("fieldset,section,dialog")) break;
  }
  return hidden;
}

const DIRECTIONS = {
  below: (from, to) => to.top >= from.bottom - 4 && sharedWidth(from, to) > -40,
  above: (from, to) => to.bottom <= from.top + 4 && sharedWidth(from, to) > -40,
  left: SIDES.left,
  right: SIDES.right,
};

/** The nearest match in one direction. */
function toward(direction, anchor, matches) {
  const from = boxOf(anchor),
    gap = (match) => distance(from, boxOf(surfaceOf(match.element)));
  const there = matches.filter(
    (match) => surfaceOf(match.element) && DIRECTIONS[direction](from, boxOf(surfaceOf(match.element))),
  );
  const nearest = Math.min(...there.map(gap));
  return there.filter((match) => gap(match) <= nearest + 4 && nearest < 200);
}
