// What the Healer may use to uncover an element: the way out of an unasked-for overlay, and closed <details>.

const INTRUSION =
  /cookie|consent|gdpr|privacy (choices|preferences|settings)|your privacy|tracking|newsletter|mailing list|subscribe|sign up (for|to|and)|\d+ ?% off|discount|special offer|promo|(get|download|install|try) (our|the) app|survey|feedback|what's new|tour\b|notifications\?|in your inbox|join our/i;
const SERIOUS =
  /\b(error|fail(ed|ure)?|could not|couldn't|cannot|can't|unable|expired|warning|unsaved|are you sure|went wrong|denied|declined|overdue|suspended|locked|robot|captcha|human)\b/i;
// Least committing first. Nothing here accepts, joins or agrees.
const EXITS = [
  /^(reject|decline|refuse|deny)\b|^(use |accept |allow )?(only )?(strictly )?(necessary|essential|required)( cookies)?( only)?$|^continue without|^(do not|dont) (accept|allow|consent)|^(i )?disagree/,
  /^no thank|^no i\b|^not (now|interested|today)|^(maybe |remind me |ask me )?later$|^skip\b|^continue (to|in|on) (the )?(site|browser|website)/,
  /^(close|dismiss)\b(?! (my |your )?account)|^x$/,
];

function exitRank(button) {
  const said = [textOf(button), accessibleName(button)].map((label) => wordsOf(label).join(" "));
  const rank = EXITS.findIndex((exit) => said.some((label) => exit.test(label)));
  if (rank >= 0) return rank;
  return isIconOnly(button) && !said.some(Boolean) && iconGrade(phrase("close"), button, true)
    ? EXITS.length - 1
    : Infinity;
}

/** The least committing button of a consent or marketing overlay that the test did not open. */
function intruderExit({ covering }) {
  const entry = covering && judged.get(covering),
    cover = entry && surfaceFor(entry) ? pointOn(entry).cover : null,
    all = regionElements(wholePage());
  const layers = outermost([
    ...new Set([
      ...areasOfKind("dialog", wholePage()),
      ...all.filter((at) => isFloating(at) && styleOf(at).position === "fixed" && isShown(at)),
    ]),
  ]);
  const isInTheWay = (layer) =>
    !isVeiled(layer) &&
    (cover ? holds(layer, cover) || !!veilOver() : !!veilOver() || !covering) &&
    !(entry && holds(layer, entry.element));
  for (const layer of layers.filter(isInTheWay)) {
    const text = `${accessibleName(layer)} ${textOf(layer)}`;
    if (!INTRUSION.test(text) || SERIOUS.test(text) || text.length > 3000) continue;
    const buttons = elementsIn(layer).filter(
      (element) => element !== layer && isCommand(element) && isShown(element) && exitRank(element) < Infinity,
    );
    const exit = buttons.sort((a, b) => exitRank(a) - exitRank(b))[0];
    if (exit) return describe(plainly(exit));
  }
  return null;
}

/** The summary of the outermost closed <details> around an element. */
function closedDetails({ id }) {
  const details = lineage(elementWith(id)).findLast((at) => at.matches("details:not([open])"));
  const summary = details && childElements(details).find((kid) => kid.localName === "summary");
  return summary && isShown(summary) ? describe(plainly(summary)) : null;
}
