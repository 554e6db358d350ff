// What the Python helpers may ask of the page.

const anchors = [];
function anchored(id) {
  if (!anchors[id]?.every((text) => text.isConnected)) throw new Error("The text to look next to is gone.");
  return anchors[id];
}

const sectionStarts = new WeakSet();

/** A section's elements. Loose text or controls between them could not be searched, so such a section is not found. */
function elementsOf(section) {
  const isLoose = (node) =>
    node instanceof Element ? node.matches("a,button,input,select,textarea,img") : hasText(node);
  sectionStarts.add(section[0]);
  return section.slice(1).some(isLoose)
    ? []
    : section.filter((node) => node instanceof Element && node.checkVisibility());
}

// `locator("seen=NAME")` keeps the elements for which NAME is true, or leads to those that it returns.
const selectors = {
  shown: isShown,
  plain: isPlain,
  clickable: isClickable,
  data: isDataRow,
  naming: (element, name) => isNaming(element, patternOf(name)),
  leading: (text, name) => isLeading(text) && linesIn(text).search(patternOf(name)) === 0,
  prominent: (text) => !text.closest(RECORD) || isLeading(text),
  floating: (element) => lineage(element).some((at) => /fixed|absolute/.test(styleOf(at).position)) && hasText(element),
  record: (text) => [recordOf(text)].filter(Boolean),
  section: (title) => elementsOf(sectionOf(title)),
  beside: valueBeside,
  labels: (field) => [...(field.labels ?? [])],
  near: (element, id) => anchored(id).some((text) => isNextTo(element, text)),
  level: (element, id) => anchored(id).some((text) => isLevel(element, text)),
  under: (element, id) => anchored(id).some((text) => isUnder(element, text)),
  surface: (field) => lineage(field).slice(0, 4).filter(isShown).slice(0, 1),
};

Object.defineProperty(window, "exportedTest", {
  value: {
    select(root, selector) {
      const [name, argument] = selector.split(" ");
      const found = selectors[name](root, argument);
      return Array.isArray(found) ? found : found ? [root] : [];
    },
    anchor: (texts) => anchors.push(texts) - 1,
    isSection: (all) => sectionStarts.has(all[0]) && !all.slice(1).some((at) => sectionStarts.has(at)),
    watchEdit: (field) => void edits.set(field, valueOf(field)),
    changedSincePress: () => changedAt > pressedAt,
    ...{
      activity,
      drawnTextIn,
      hasUnmarkedList,
      isClickable,
      isShown,
      isUsable,
      messagesIn,
      readingOrder,
      textOf,
      valueOf,
    },
  },
});
