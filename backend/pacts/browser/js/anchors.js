// The pieces of text that a scope is anchored to.

/** The texts on the page that say these words: {node, grade}. `partly` accepts them within a longer text. */
function anchorsFor(wanted, region, partly) {
  const found = new Map();
  // "Ticket 52" or an address cannot be the start of another name, as "Blue mug" is of "Blue mug XL".
  const isIdentifier = /\d$|@|^\S*\d\S*$/.test(wanted.text);
  const rate = (text) =>
    gradeOf(wanted, text, "record") ||
    ((partly || (isIdentifier && !continues(wanted, text))) && mentions(wanted, text) ? GRADE.loose : GRADE.none);
  for (const seed of textSeeds(wanted, region).filter((node) => inRegion(region, node) && isShown(node))) {
    const line = closest(seed, (at) => !!separatorAround(at)) ?? up(seed);
    const whole = lineage(seed, 5)
      .filter((at) => at.textContent.length < wanted.text.length * 2 + 300)
      .map((node) => ({ node, grade: holds(line, node) || !partly ? rate(textOf(node)) : 0 }));
    const best = [...whole, { node: seed, grade: rate(seed.data) }].reduce((a, b) => (b.grade > a.grade ? b : a));
    // Highlighting splits "Blue mug XL" into nodes, of which the first is no name by itself.
    const isFragment =
      best.grade > GRADE.loose && holds(line, best.node) && best.node !== line && runsOn(best.node, line);
    if (best.grade && (!isFragment || partly || isIdentifier))
      found.set(best.node, isFragment ? GRADE.loose : best.grade);
  }
  for (const element of regionElements(region).filter((at) =>
    at.matches("input[type=text],input:not([type]),img[alt]"),
  )) {
    if (gradeOf(wanted, element.alt || element.value, "command") === GRADE.exact && isShown(element))
      found.set(element, GRADE.part);
  }
  return [...found].map(([node, grade]) => ({ node, grade }));
}

function continues(wanted, text) {
  const at = fold(text).indexOf(fold(wanted.text));
  return (
    at >= 0 &&
    (/^[-./]\w/.test(fold(text).slice(at + fold(wanted.text).length)) || /\w[-.]$/.test(fold(text).slice(0, at)))
  );
}

function runsOn(node, line) {
  const isMark = (at) => at && isElement(at) && at.matches("mark,[class*=highlight]");
  if (isText(node)) return isMark(node.nextSibling) || isMark(node.previousSibling);
  return (
    (isMark(node) || (node.matches("b,strong,em") && !!closest(node, "a"))) &&
    hasWords(textOf(line).replace(textOf(node), ""))
  );
}

function bestAnchors(anchors) {
  const front = anchors.filter(({ node }) => !isVeiled(elementOf(node))),
    pool = front.length ? front : anchors;
  const top = Math.min(GRADE.decorated, Math.max(...pool.map(({ grade }) => grade)));
  return pool.filter(({ grade }) => grade >= top);
}
