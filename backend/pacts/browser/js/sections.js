// What a title stands over, with or without a wrapper.

const signature = (element) =>
  `${element.localName}.${[...element.classList]
    .filter((name) => !STATE_CLASS.test(name))
    .sort()
    .join(".")}`;
const STATE_CLASS = /active|selected|current|odd|even|first|last|open|done|complete|hover|focus|disabled|\d$/;
const headingLevel = (element) => Number(attribute(element, "aria-level") || element.localName[1]) || 2;

/** A test for the titles that start another part of the same rank. */
function peerTest(title) {
  const heading = closest(title, isHeading);
  if (heading)
    return (element) => element !== heading && isHeading(element) && headingLevel(element) <= headingLevel(heading);
  const own = elementOf(title),
    isDistinct = own.className || looksLikeTitle(title) || !own.matches("div,span,p");
  return (element) =>
    element !== own &&
    (isHeading(element) ||
      (isDistinct &&
        !closest(element, "label")?.control &&
        signature(element) === signature(own) &&
        styleOf(element).fontWeight === styleOf(own).fontWeight));
}

/** The nodes that a title stands over: up to the next title of its rank, or the end of what holds it. */
function sectionOf(title) {
  const isPeer = peerTest(title),
    hasPeer = (node) => isElement(node) && elementsIn(node).some((at) => isPeer(at) && isShown(at));
  const bottom = boxOf(closest(title, isHeading) ?? title).bottom;
  const isHead = (element) => {
    if (isPageLevel(element) || isBoundary(element)) return false;
    const below = [...contentsOf(element).texts, ...fieldsIn(element)].filter(
      (node) => isShown(node) && boxOf(node).top >= bottom - 2,
    );
    if (!below.length)
      return boxOf(element).bottom - bottom < 60 && !elementsIn(element).some((at) => isHeading(at) && isPeer(at));
    const isSubtitled =
      below.length === 1 &&
      isText(below[0]) &&
      isHint(tidy(below[0].data)) &&
      !isBoxed(element) &&
      !isPageLevel(up(element)) &&
      !hasPeer(up(element));
    return (
      isSubtitled || element.matches("header,hgroup,summary,legend") || hasHook(element, wordSet("header heading"))
    );
  };
  let head = title;
  while (up(head) && isHead(up(head))) head = up(head);
  const parent = up(head),
    siblings = [...kids(parent)],
    following = siblings.slice(siblings.indexOf(head) + 1);
  // Text that tops a box of its own is that box's title, whatever headings the box holds.
  const topsBox =
    !closest(title, isHeading) &&
    isElement(head) &&
    childElements(parent).find(isShown) === head &&
    !following.some((node) => mirrors(head, title, node));
  const isOwnBox = !isPageLevel(parent) && !parent.matches("form") && (isBoundary(parent) || isBoxed(parent));
  if (isOwnBox && (topsBox || !siblings.some((node) => node !== head && hasPeer(node)))) return [parent];
  const end = following.findIndex((node) => hasPeer(node) || (isElement(node) && node.matches("footer,aside")));
  return [head, ...(end < 0 ? following : following.slice(0, end))].filter((node) => isElement(node) || isText(node));
}
