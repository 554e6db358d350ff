// The page as it is rendered: one tree through shadow roots and slots, and a text index over it.

// Layout cannot change during one call from Python, so each call reads each fact once.
let memory = new Map();
const forget = () => {
  memory = new Map();
};
function memo(compute) {
  return (key) => {
    let known = memory.get(compute);
    if (!known) memory.set(compute, (known = new Map()));
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}

// A closed root stays closed to the page; we only keep the reference that its maker got.
const closedRoots = new WeakMap();
const shadowOf = (node) => node.shadowRoot ?? closedRoots.get(node);
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const isText = (node) => node.nodeType === Node.TEXT_NODE;
const elementOf = (node) => (isElement(node) ? node : up(node));
const attribute = (element, name) => element.getAttribute(name) ?? "";
const UNRENDERED = wordSet("script style noscript template head pacts-toolbar");

function kids(node) {
  const root = shadowOf(node);
  if (root) return root.childNodes;
  const assigned = node.localName === "slot" ? node.assignedNodes?.() : null;
  return assigned?.length ? assigned : node.childNodes;
}

function up(node) {
  const parent = node.parentNode;
  if (!parent || !isElement(parent)) return parent?.host ?? null;
  const root = shadowOf(parent);
  if (!root) return parent;
  return (
    node.assignedSlot ??
    [...root.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node)) ??
    parent
  );
}

/** The node's element and its ancestors, nearest first. */
function lineage(node, limit = Infinity) {
  const chain = [];
  for (let at = elementOf(node); at && chain.length < limit; at = up(at)) chain.push(at);
  return chain;
}

function closest(node, test) {
  const passes = typeof test === "string" ? (element) => element.matches(test) : test;
  for (let at = elementOf(node); at; at = up(at)) if (passes(at)) return at;
  return null;
}

function holds(ancestor, node) {
  if (ancestor.contains(node)) return true;
  for (let at = node; at; at = up(at)) if (at === ancestor) return true;
  return false;
}

function takeWhile(items, test) {
  const end = items.findIndex((item) => !test(item));
  return end < 0 ? items : items.slice(0, end);
}

const childElements = (node) => [...kids(node)].filter(isElement);
const isPageLevel = (element) => element.matches("html,body,main,[role=main]");

/** Every element and every text with ink below a node, in document order. */
const contentsOf = memo((top) => {
  const elements = [],
    texts = [];
  (function visit(node) {
    if (isText(node)) {
      if (/\S/.test(node.data)) texts.push(node);
    } else if (isElement(node) && !UNRENDERED.has(node.localName)) {
      elements.push(node);
      if (node.localName === "slot" || shadowOf(node)) for (const child of kids(node)) visit(child);
      else for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
    }
  })(top);
  return { elements, texts };
});
const elementsIn = (node) => contentsOf(node).elements;

// A region is where a scope lets us look: some subtrees, and perhaps a further test.
const regionOf = (roots, test = null) => ({ roots, test });
const wholePage = () => regionOf([document.documentElement]);
const inRegion = (region, node) =>
  region.roots.some((root) => holds(root, node)) && (!region.test || region.test(node));
function regionElements(region) {
  const all = region.roots.length === 1 ? elementsIn(region.roots[0]) : region.roots.flatMap(elementsIn);
  return region.test ? all.filter(region.test) : all;
}
function overlap(outer, inner) {
  const roots = inner.roots.flatMap((root) =>
    outer.roots.some((top) => holds(top, root)) ? [root] : outer.roots.filter((top) => holds(root, top)),
  );
  const tests = [outer.test, inner.test].filter(Boolean);
  return regionOf(roots, tests.length ? (node) => tests.every((test) => test(node)) : null);
}

// Letters may be split by markup or spacing ("Log in", "<b>S</b>ave"), so shortlists compare letters and digits alone.
// A pattern for each word would do the same, but compiling it takes longer than searching the page.
const NOT_LETTER = /[^\p{L}\p{N}]+/gu;
const lettersOf = (text) =>
  /[^\0-\x7f]/.test(text)
    ? unaccented(text).toLowerCase().replaceAll("ς", "σ").replace(NOT_LETTER, "")
    : text.toLowerCase().replace(/[^a-z0-9]+/g, "");

const haystackOf = memo((top) => {
  const { texts } = contentsOf(top),
    pieces = texts.map((node) => lettersOf(node.data));
  let length = 0;
  return { texts, ends: pieces.map((piece) => (length += piece.length)), all: pieces.join("") };
});

/** The letters that any fitting label must hold, word by word. None for a label of symbols. */
function needlesOf(wanted) {
  const telling = wanted.words.filter(
    (word) =>
      word !== "and" &&
      !FILLER.has(word) &&
      !FIELD_FILLER.has(word) &&
      !ICON_FILLER.has(word) &&
      !wanted.context.has(word),
  );
  const words = (telling.length ? telling : wanted.words).map((word) => singular(word).replace(/(?<=...)y$/, ""));
  return words.slice(0, 4).map(lettersOf).filter(Boolean);
}

/** A cheap test that passes every text that could be, or be part of, a label with these words. */
function mayHold(wanted) {
  const needles = needlesOf(wanted),
    symbol = (wanted.key || wanted.symbols).slice(0, 1);
  if (!needles.length) return (text) => unaccented(text).includes(symbol) || /[‘’“”…\u2010-\u2015\u2212]/.test(text);
  return (text) => {
    const letters = lettersOf(text);
    return needles.some((needle) => letters.includes(needle));
  };
}

function placesOf(needle, haystack) {
  const places = [];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) places.push(at);
  return places;
}

/** The text nodes that could be part of a label with these words: a cheap shortlist that reads no styles. */
function textSeeds(wanted, region) {
  const needles = needlesOf(wanted),
    passes = mayHold(wanted);
  return region.roots.flatMap((root) => {
    if (!needles.length) return contentsOf(root).texts.filter((node) => passes(node.data));
    const { texts, ends, all } = haystackOf(root);
    const rarest = needles.map((needle) => placesOf(needle, all)).reduce((a, b) => (b.length < a.length ? b : a));
    const found = new Set();
    let at = 0;
    for (const index of rarest) {
      while (ends[at] <= index) at++;
      found.add(texts[at]);
    }
    return [...found];
  });
}

/** The elements below a node that have one of these attributes, which are given with spaces between. */
const bearersOf = memo((top) =>
  memo((names) => {
    const wanted = wordSet(names),
      found = [];
    for (const element of elementsIn(top)) {
      if (!element.hasAttributes()) continue;
      for (const name of element.getAttributeNames())
        if (wanted.has(name)) found.push([element, element.getAttribute(name)]);
    }
    return found.filter(([, value]) => value && value.length < 400);
  }),
);

/** The elements with one of these attributes holding one of the words. */
function attributeSeeds(wanted, region, names) {
  const passes = mayHold(wanted),
    found = region.roots.flatMap((root) => bearersOf(root)(names.join(" ")).filter(([, value]) => passes(value)));
  return [...new Set(found.map(([element]) => element))].filter((element) => !region.test || region.test(element));
}
