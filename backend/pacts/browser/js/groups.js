// The repeated things that a noun names: results, products, cards.

const CHROME =
  "nav,header,footer,aside,[role=navigation],[role=banner],[role=contentinfo],[role=complementary],[role=menubar],[role=tablist]";
const CHROME_HOOKS = wordSet(
  "nav navbar menu sidebar footer breadcrumb breadcrumbs pagination filter filters facet facets",
);
const BAR_HOOKS = wordSet("toolbar tabs actions buttons");
const GENERIC_NOUNS = wordSet("item entry element one record line row option choice");
const NOUN_KIN = {
  result: "hit match search",
  product: "item goods sku",
  post: "thread story topic feed",
  article: "story post news",
  video: "clip watch movie",
  card: "tile",
  suggestion: "autocomplete typeahead hint option",
  email: "message mail inbox",
  task: "todo",
};
const EMPTY_NOTE = /^(no |nothing |there (are|is) no )|\bis empty\b/i;
const SIDELINE =
  /\b(recommended|popular|related|trending|sponsored|you (may|might)|also (like|bought|viewed)|recently viewed|continue watching|suggested)\b/i;

const isChrome = memo((element) => {
  const frame = closest(element, CHROME);
  return !!frame && !(frame.matches("header,footer") && closest(frame, "article,section,main,li"));
});

/** Sets of like siblings. Rows of a grid that are wrapped one by one count as one set. */
function repeatedSets(region) {
  const sets = [];
  for (const parent of new Set(regionElements(region).map(up))) {
    if (
      !parent ||
      (isControl(parent) && roleOf(parent) !== "listbox") ||
      roleOf(parent) === "row" ||
      parent.matches("svg *,svg,table,thead,tbody,tfoot")
    )
      continue;
    const own = [];
    for (const kid of childElements(parent).filter((at) => !isHeading(at) && inRegion(region, at) && isShown(at))) {
      const set = own.find(([first]) => alike(first, kid) && sameShape(first, kid));
      if (set) set.push(kid);
      else own.push([kid]);
    }
    sets.push(
      ...own
        .flatMap(splitAtTitles)
        .filter((set) => set.some((item) => textOf(item) || item.querySelector("img") || isPicture(item))),
    );
  }
  const tables = regionElements(region).filter((element) => isTable(element) && isShown(element));
  return [...joinWrappedRows(sets), ...tables.map(dataRowsOf).filter((rows) => rows.length)];
}

function sameShape(a, b) {
  if (a.className || a.matches("li,article,a,button,label") || a.localName.includes("-")) return true;
  const [mine, theirs] = [a, b].map((element) => new Set(childElements(element).map(signature)));
  return [...mine].filter((tag) => theirs.has(tag)).length >= 0.6 * Math.max(mine.size, theirs.size);
}

function splitAtTitles(set) {
  const parts = [[]],
    members = new Set(set);
  for (const sibling of childElements(up(set[0]))) {
    if (members.has(sibling)) parts.at(-1).push(sibling);
    else if (isHeading(sibling) && isShown(sibling)) parts.push([]);
  }
  return parts.filter((part) => part.length);
}

function joinWrappedRows(sets) {
  const joined = [],
    lastUnder = new Map();
  for (const set of sets) {
    const wrapper = up(set[0]),
      earlier = lastUnder.get(up(wrapper));
    const isGridRow = (items) =>
      items.length > 1 && sameLine(boxOf(items[0]), boxOf(items[1])) && isRich(items[0]) && isRich(items[1]);
    const continuesIt =
      earlier &&
      isGridRow(earlier) &&
      wrapper.previousElementSibling === up(earlier.at(-1)) &&
      alike(wrapper, up(earlier[0])) &&
      alike(set[0], earlier[0]) &&
      childElements(wrapper).length === set.length;
    if (continuesIt) earlier.push(...set);
    else {
      joined.push(set);
      lastUnder.set(up(wrapper), set);
    }
  }
  return joined;
}

const isRich = memo((item) => {
  const texts = contentsOf(item).texts.filter(isShown).length,
    pictures = elementsIn(item).filter((at) => at.matches("img,video,picture")).length;
  return texts + Math.min(pictures, 1) >= 2;
});

/** The heading or short line that introduces a set. */
function titleOver(item) {
  for (const branch of lineage(item, 5)) {
    if (!up(branch)) break;
    const stated = branch !== item && branch.matches(CONTAINERS) ? accessibleName(branch) : "";
    if (stated) return stated;
    const siblings = childElements(up(branch)),
      before = siblings.slice(0, siblings.indexOf(branch)).filter(isShown).reverse();
    const titles = before
      .filter((node) => !alike(node, item) || branch !== item)
      .slice(0, 3)
      .filter((node) => !isChrome(node) && textOf(node).length < 100);
    const end = titles.findIndex((node) => elementsIn(node).some(isHeading));
    const said = (end < 0 ? titles : titles.slice(0, end + 1)).filter(
      (node) => elementsIn(node).some(isHeading) || !elementsIn(node).some(isControl),
    );
    if (said.some(textOf)) return said.map(textOf).join("\n");
  }
  return "";
}

const share = (items, test) => items.slice(0, 12).filter(test).length / Math.min(items.length, 12);
const LOOKS = {
  product: (item) => /\p{Sc}\s?\d|\d\s?\p{Sc}/u.test(textOf(item)) && isRich(item),
  video: (item) =>
    /\b\d+:\d\d\b|\bviews\b/.test(textOf(item)) || !!item.querySelector("video,a[href*=watch],a[href*=video]"),
  card: (item) =>
    isRich(item) && (isBoxed(item) || (childElements(item).length === 1 && isBoxed(childElements(item)[0]))),
  article: (item) => roleOf(item) === "article",
  post: (item) => roleOf(item) === "article",
  suggestion: (item) => roleOf(item) === "option",
  option: (item) => roleOf(item) === "option",
};

/** How strongly the page says that these are the things that the nouns name. Zero where it does not. */
function evidenceFor(items, nouns, scoped) {
  if (items.length === 1 && EMPTY_NOTE.test(textOf(items[0]))) return 0;
  const [first] = items,
    kin = new Set(nouns.flatMap((noun) => [noun, ...(NOUN_KIN[noun]?.split(" ") ?? [])]));
  const says = (words, set = kin) => words.some((word) => set.has(singular(word)));
  const own = new Set(nouns),
    title = titleOver(first),
    around = lineage(first, 4)
      .slice(1)
      .filter((at) => !isPageLevel(at));
  const isGeneric = nouns.every((noun) => GENERIC_NOUNS.has(noun)),
    isListed =
      isRecord(first) ||
      /^(option|menuitem)/.test(roleOf(first)) ||
      (hasHook(first, ITEM_WORDS) && hookWords(up(first)).at(-1) === "list");
  const rich = share(items, isRich) > 0.5,
    opens = share(items, (item) => isClickable(item) || elementsIn(item).some(isControl)) > 0.5;
  const isCalled = (element) =>
    !isPicture(element) &&
    hooksOf(element)
      .split(" ")
      .some((hook) =>
        own.has(
          singular(
            identifierWords(hook).findLast(
              (word, at) => !at || own.has(word) || !(ITEM_WORDS.has(word) || /\d/.test(word)),
            ) ?? "",
          ),
        ),
      );
  const hookSays = (item) => isCalled(item) || (childElements(item).length === 1 && isCalled(childElements(item)[0]));
  const byHook = share(items, hookSays) > 0.5,
    byLook = nouns.some((noun) => LOOKS[noun] && share(items, LOOKS[noun]) > 0.5);
  if (
    items.length === 1 &&
    !(isListed || (byHook && !hookWords(first).some((word) => word !== singular(word) && own.has(singular(word)))))
  )
    return 0;
  if (!isListed && !byHook && !rich && !(opens && (isBlock(first) || isPicture(first)))) return 0;
  if (
    !scoped &&
    (isChrome(first) ||
      around.some((at) => hasHook(at, CHROME_HOOKS) && !isFloating(at) && boxOf(at).width < innerWidth / 3)) &&
    !byHook
  )
    return 0;
  if (!scoped && isChrome(first) && isGeneric) return 0;
  if (!byHook && !isGeneric && lineage(first, 3).some((at) => hasHook(at, BAR_HOOKS) && boxOf(at).height < 100))
    return 0;
  const byText = share(items, (item) => own.has(singular(wordsOf(textOf(item))[0] ?? ""))) > 0.7;
  const byColumn =
    roleOf(first) === "row" &&
    says(
      headersOf(closest(first, isTable))
        .slice(0, 2)
        .flatMap((cell) => wordsOf(textOf(cell))),
      own,
    );
  const byTitle = says(wordsOf(title), own) && !/\b(no|0) \w/i.test(title),
    byHolder = around.some((at) => says(hookWords(at)));
  const isFresh = lineage(first, 3).some((at) => addedAt.get(at) >= actedAt && actedAt > 0);
  const named = 3 * byHook + 2 * byLook + 2 * byTitle + 2 * byHolder + 2 * (byText || byColumn);
  const fieldsOnly =
    share(items, (item) => fieldsIn(item).some((field) => controlOf(field) !== "checkbox")) > 0.5 && !isListed;
  if (!named && (fieldsOnly || !(isGeneric || scoped || isFresh || (rich && opens)) || saysNone(nouns))) return 0;
  if (SIDELINE.test(title) && !scoped && (saysNone(nouns) || nouns.includes("result"))) return 0;
  return (
    3 +
    named +
    1.5 * rich +
    1.5 * isListed +
    opens +
    isFresh +
    0.5 * Math.min(items.length, 3) -
    3 * SIDELINE.test(title) -
    4 * isVeiled(first)
  );
}
const ITEM_WORDS = wordSet("item card row entry tile renderer cell box preview");

const saysNone = (nouns) =>
  new RegExp(
    `\\b(no|0|zero) (\\w+ )?(${[...nouns, "result", "match"].join("|")})|nothing (found|match)|not find any|did not match`,
    "i",
  ).test(textOf(document.body));

/** The sets that the nouns could mean: one, or several where the page does not settle it. */
function setsNamed(nouns, region) {
  const scoped = region.roots[0] !== document.documentElement;
  const scored = repeatedSets(region)
    .filter((items) => !items.some((item) => region.roots.includes(item) && region.roots.length === 1))
    .map((items) => ({ items, score: evidenceFor(items, nouns, scoped) }))
    .filter(({ score }) => score > 0);
  const isWithin = (inner, outer) => inner !== outer && outer.items.some((item) => holds(item, inner.items[0]));
  // The parts of one result are not results; but sections that each hold a list are not results either.
  const isPart = (inner) =>
    scored.some(
      (outer) =>
        isWithin(inner, outer) &&
        outer.items.length > 1 &&
        (inner.items.length === 1 || outer.score + 1.5 >= inner.score),
    );
  const whole = scored.filter((set) => !isPart(set)),
    kept = whole.filter((outer) => !whole.some((inner) => isWithin(inner, outer)));
  const top = Math.max(...kept.map(({ score }) => score));
  return kept.filter(({ score }) => score > top - 1.25).map(({ items }) => items);
}
