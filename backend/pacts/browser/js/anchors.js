// The pieces of text that a scope is anchored to.

/** The texts on the page that say these words: {node, grade}. `partly` accepts them within a longer text. */
function anchorsFor(wanted, region, partly) {
  const found = new Map();
  const rate = (text) =>
    gradeOf(wanted, text, "record") ||
    ((partly ? mentions(wanted, text) : isNumbered(wanted, text)) ? GRADE.loose : GRADE.none);
  for (const seed of textSeeds(wanted, region).filter((node) => inRegion(region, node) && isShown(node))) {
    const line = closest(seed, (at) => !!separatorAround(at)) ?? up(seed);
    const whole = takeWhile(
      lineage(seed, 5),
      (at) => at.childElementCount < 50 && at.textContent.length < wanted.text.length * 2 + 300,
    ).map((node) => ({ node, grade: holds(line, node) || !partly ? rate(textOf(node)) : 0 }));
    const best = [...whole, { node: seed, grade: rate(seed.data) }].reduce((a, b) => (b.grade > a.grade ? b : a));
    // Highlighting splits "Blue mug XL" into nodes, of which the first is no name by itself.
    const isFragment =
      best.grade > GRADE.loose && holds(line, best.node) && best.node !== line && runsOn(best.node, line);
    if (
      best.grade &&
      (!isFragment || partly) &&
      (best.grade > GRADE.loose ||
        partly ||
        leadsRecord(best.node) ||
        !closest(best.node, isRecord) ||
        gradeOf(wanted, textOf(best.node), "record"))
    )
      found.set(best.node, isFragment ? GRADE.loose : best.grade);
  }
  const passes = mayHold(wanted);
  for (const element of fieldsAndImages(region).filter(
    (at) => passes(at.alt || at.value || "") && at.matches("input[type=text],input:not([type]),img[alt]"),
  )) {
    if (gradeOf(wanted, element.alt || element.value, "command") === GRADE.exact && isShown(element))
      found.set(element, GRADE.part);
  }
  return [...found].map(([node, grade]) => ({ node, grade }));
}

const fieldsAndImages = (region) =>
  regionElements(region).filter(({ localName }) => localName === "input" || localName === "img");

/** "1042" names "Order #1042 - paid". It does not name "1042 Pro", which is another thing. */
function isNumbered(wanted, text) {
  const words = wordsOf(text.split(SEGMENT).find(Boolean) ?? "");
  return (
    /\d/.test(wanted.text) &&
    words.length === wanted.words.length + 1 &&
    keyOf(words.slice(1)) === wanted.key &&
    hasWords(words[0])
  );
}

/** Whether the text is the first that its row says, and so the row's own name and not a mention of another's. */
function leadsRecord(node) {
  const record = closest(node, isRecord);
  const lead =
    record &&
    contentsOf(record).texts.find((text) => isShown(text) && /\p{L}/u.test(text.data) && !closest(text, "button"));
  return !!lead && holds(node, lead);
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
  const best = pool.filter(({ grade }) => grade >= top),
    leading = best.filter(({ node }) => leadsRecord(node));
  // A name in a later column of the same table is that row's manager or author.
  const isMention = ({ node }) =>
    !leadsRecord(node) &&
    closest(node, isRecord) &&
    leading.some((lead) => up(closest(lead.node, isRecord)) === up(closest(node, isRecord)));
  return best.filter((anchor) => !isMention(anchor));
}
