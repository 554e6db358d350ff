// Parts of a page that a step can name: sections, dialogs, tables, rows, columns and landmarks.

const AREA_KINDS = {
  dialog: {css: "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]", hooks: "modal dialog popup drawer popover", guess: floatingPanels},
  menu: {css: "[role=menu],[role=listbox],menu", hooks: "menu dropdown submenu popover", also: "nav,[role=navigation],[role=menubar]", guess: floatingPanels},
  suggestions: {css: "[role=listbox]", hooks: "suggestions suggestion suggest autocomplete typeahead hints dropdown options results", guess: freshLists},
  navigation: {css: "nav,[role=navigation],[role=menubar]", hooks: "nav navbar navigation menu", also: "header,[role=banner]"},
  sidebar: {css: "aside,[role=complementary]", hooks: "sidebar sidenav sider drawer aside", guess: sideColumns},
  header: {css: "header,[role=banner]", hooks: "header navbar topbar masthead appbar", also: "nav", outermost: true},
  footer: {css: "footer,[role=contentinfo]", hooks: "footer", outermost: true},
  toolbar: {css: "[role=toolbar]", hooks: "toolbar tools actions", wordless: true},
  bar: {css: ":not(*)", hooks: "", guess: pinnedBars, also: "[role=toolbar],header,footer"},
  breadcrumb: {css: "[aria-label*=breadcrumb i]", hooks: "breadcrumb breadcrumbs"},
  pagination: {css: "[aria-label*=pagina i]", hooks: "pagination pager paginator"},
  main: {css: "main,[role=main]", hooks: "main content"},
  form: {css: "form,[role=form]", hooks: "form"},
  table: {css: "table,[role=table],[role=grid],[role=treegrid]", hooks: "table grid"},
  list: {css: "ul,ol,[role=list],[role=listbox],select[multiple],select[size]", hooks: "list"},
  message: {css: "[role=alert],[role=status]", hooks: "toast alert message notification banner snackbar flash error notice"},
  spinner: {css: "progress,[role=progressbar],[aria-busy=true]", hooks: "spinner loader loading progress spin", wordless: true},
  tooltip: {css: "[role=tooltip]", hooks: "tooltip tip", guess: floatingPanels},
  frame: {css: "iframe,frame", hooks: ""},
  calendar: {css: "[role=dialog]:has([role=grid])", hooks: "calendar datepicker daterangepicker picker", guess: floatingPanels},
};
const RECORD_KINDS = wordSet("row card");
const isAreaKind = (kind) => kind in AREA_KINDS || RECORD_KINDS.has(kind) || /^(section|column|page)$/.test(kind);
const isBoundary = (element) => element.matches("section,fieldset,article,aside,form,li,tr,dialog,details,nav,[role=region],[role=group],[role=dialog],[role=tabpanel]");
const areaMatch = (roots, grade, fit, source = "text") => ({element: elementOf(roots[0]), roots, grade, fit, source});
const outermost = (elements) => {
  const all = new Set(elements);
  return elements.filter((element) => !lineage(element).slice(1).some((at) => all.has(at)));
};

/** Dialogs and menus with no role: drawn panels that float above the page and hold something to click. */
function floatingPanels(elements) {
  const floats = (element) => isFloating(element) && isShown(element) && textOf(element) && boxOf(element).height > 16
    && !element.matches("header,nav,aside,footer") && !isControl(element) && (isBoxed(element) || element.matches("ul"));
  const panels = outermost(elements.filter(floats)).filter((panel) => !isVeiled(panel));
  const isBar = (panel) => (boxOf(panel).width >= innerWidth * 0.95) !== (boxOf(panel).height >= innerHeight * 0.95);
  const isShell = (panel) => boxOf(panel).height >= innerHeight * 0.95 && !wasTouched(panel) && alphaOf(styleOf(panel).backgroundColor) === 1;
  return panels.filter((panel) => !isShell(panel) && (!isBar(panel) || wasTouched(panel)));
}

function freshLists(elements) {
  const filled = elements.filter((element) => isShown(element) && childElements(element).some((kid) => addedAt.get(kid) >= actedAt));
  return outermost(filled.filter((element) => !isPageLevel(element))).concat(floatingPanels(elements));
}

const isWideBar = (element) => boxOf(element).width > innerWidth / 3 && boxOf(element).height < 160 && isShown(element) && !!textOf(element);
const topBars = (elements) => outermost(elements.filter((element) => boxOf(element).top + scrollY < 20 && isWideBar(element) && elementsIn(element).some(isControl)));
function pinnedBars(elements) {
  return outermost(elements.filter((element) => /fixed|sticky/.test(styleOf(element).position) && isWideBar(element)));
}

function sideColumns(elements) {
  const isColumn = (box) => box.width < innerWidth / 3 && box.height > innerHeight / 3 && (box.left < innerWidth / 8 || box.right > innerWidth * 7 / 8);
  return outermost(elements.filter((element) => isColumn(boxOf(element)) && isShown(element) && textOf(element)));
}

/** "The dialog", "the sidebar": by role first, then by what the markup calls it, then by its look. */
function areasOfKind(kind, region) {
  const {css, hooks, also, guess, wordless, outermost: pageLevelOnly} = AREA_KINDS[kind], all = regionElements(region);
  const words = wordSet(hooks), isReal = (element) => isShown(element) && !isPageLevel(element) || (kind === "main" && isShown(element));
  let stated = all.filter((element) => element.matches(css) && isReal(element));
  if (pageLevelOnly && region.roots[0] === document.documentElement) stated = stated.filter((element) => !closest(up(element), "article,section,dialog,li"));
  if (kind === "table" || kind === "list") stated = stated.filter((element) => !closest(element, "nav,[role=navigation]"));
  if (kind === "table") stated = stated.filter((table) => dataRowsOf(table).length || !twinTable(table, (other) => other !== table));
  if (kind === "header" && !stated.length && region.roots[0] === document.documentElement) stated = topBars(all);
  if (stated.length && kind !== "sidebar") return kind === "dialog" ? unveiled(stated) : stated;
  const isPanel = (element) => !isControl(element) && !closest(element, isControl) && isReal(element) && (textOf(element) || wordless || fieldsIn(element).length)
    && !(kind === "sidebar" && boxOf(element).width > innerWidth / 2) && !(kind === "dialog" && !closest(element, isFloating));
  const hooked = outermost([...new Set([...stated, ...all.filter((element) => hooks && hasHook(element, words) && isPanel(element))])]);
  if (hooked.length) return hooked;
  const guessed = guess?.(all) ?? [];
  return guessed.length || !also ? guessed : all.filter((element) => element.matches(also) && isShown(element));
}

function unveiled(elements) {
  const onTop = elements.filter((element) => !isVeiled(element));
  return onTop.length ? onTop : elements;
}

/** The texts on the page that say these words: {node, grade}. `partly` accepts them within a longer text. */
function anchorsFor(wanted, region, partly) {
  const found = new Map();
  // "Ticket 52" or an address cannot be the start of another name, as "Blue mug" is of "Blue mug XL".
  const isIdentifier = /\d$|@|^\S*\d\S*$/.test(wanted.text);
  const rate = (text) => gradeOf(wanted, text, "record")
    || ((partly || (isIdentifier && !continues(wanted, text))) && mentions(wanted, text) ? GRADE.loose : GRADE.none);
  for (const seed of textSeeds(wanted, region).filter((node) => inRegion(region, node) && isShown(node))) {
    const line = closest(seed, (at) => !!separatorAround(at)) ?? up(seed);
    const whole = lineage(seed, 5).filter((at) => at.textContent.length < wanted.text.length * 2 + 300)
      .map((node) => ({node, grade: holds(line, node) || !partly ? rate(textOf(node)) : 0}));
    const best = [...whole, {node: seed, grade: rate(seed.data)}].reduce((a, b) => b.grade > a.grade ? b : a);
    // Highlighting splits "Blue mug XL" into nodes, of which the first is no name by itself.
    const isFragment = best.grade > GRADE.loose && holds(line, best.node) && best.node !== line && runsOn(best.node, line);
    if (best.grade && (!isFragment || partly || isIdentifier)) found.set(best.node, isFragment ? GRADE.loose : best.grade);
  }
  for (const element of regionElements(region).filter((at) => at.matches("input[type=text],input:not([type]),img[alt]"))) {
    if (gradeOf(wanted, element.alt || element.value, "command") === GRADE.exact && isShown(element)) found.set(element, GRADE.part);
  }
  return [...found].map(([node, grade]) => ({node, grade}));
}

function continues(wanted, text) {
  const at = fold(text).indexOf(fold(wanted.text));
  return at >= 0 && (/^[-./]\w/.test(fold(text).slice(at + fold(wanted.text).length)) || /\w[-.]$/.test(fold(text).slice(0, at)));
}

function runsOn(node, line) {
  const isMark = (at) => at && isElement(at) && at.matches("mark,[class*=highlight]");
  if (isText(node)) return isMark(node.nextSibling) || isMark(node.previousSibling);
  return (isMark(node) || (node.matches("b,strong,em") && !!closest(node, "a"))) && hasWords(textOf(line).replace(textOf(node), ""));
}

const signature = (element) => `${element.localName}.${[...element.classList].filter((name) => !STATE_CLASS.test(name)).sort().join(".")}`;
const STATE_CLASS = /active|selected|current|odd|even|first|last|open|done|complete|hover|focus|disabled|\d$/;
const headingLevel = (element) => Number(attribute(element, "aria-level") || element.localName[1]) || 2;

/** A test for the titles that start another part of the same rank. */
function peerTest(title) {
  const heading = closest(title, isHeading);
  if (heading) return (element) => element !== heading && isHeading(element) && headingLevel(element) <= headingLevel(heading);
  const own = elementOf(title), isDistinct = own.className || looksLikeTitle(title) || !own.matches("div,span,p");
  return (element) => element !== own && (isHeading(element) || (isDistinct && !closest(element, "label")?.control && signature(element) === signature(own)
    && styleOf(element).fontWeight === styleOf(own).fontWeight));
}

/** The nodes that a title stands over: up to the next title of its rank, or the end of what holds it. */
function sectionOf(title) {
  const isPeer = peerTest(title), hasPeer = (node) => isElement(node) && elementsIn(node).some((at) => isPeer(at) && isShown(at));
  const bottom = boxOf(closest(title, isHeading) ?? title).bottom;
  const isHead = (element) => {
    if (isPageLevel(element) || isBoundary(element)) return false;
    const below = [...contentsOf(element).texts, ...fieldsIn(element)].filter((node) => isShown(node) && boxOf(node).top >= bottom - 2);
    if (!below.length) return boxOf(element).bottom - bottom < 60 && !elementsIn(element).some((at) => isHeading(at) && isPeer(at));
    const isSubtitled = below.length === 1 && isText(below[0]) && isHint(tidy(below[0].data)) && !isBoxed(element)
      && !isPageLevel(up(element)) && !hasPeer(up(element));
    return isSubtitled || element.matches("header,hgroup,summary,legend") || hasHook(element, wordSet("header heading"));
  };
  let head = title;
  while (up(head) && isHead(up(head))) head = up(head);
  const parent = up(head), siblings = [...kids(parent)], following = siblings.slice(siblings.indexOf(head) + 1);
  // Text that tops a box of its own is that box's title, whatever headings the box holds.
  const topsBox = !closest(title, isHeading) && isElement(head) && childElements(parent).find(isShown) === head && !following.some((node) => mirrors(head, title, node));
  const isOwnBox = !isPageLevel(parent) && !parent.matches("form") && (isBoundary(parent) || isBoxed(parent));
  if (isOwnBox && (topsBox || !siblings.some((node) => node !== head && hasPeer(node)))) return [parent];
  const end = following.findIndex((node) => hasPeer(node) || (isElement(node) && node.matches("footer,aside")));
  return [head, ...end < 0 ? following : following.slice(0, end)].filter((node) => isElement(node) || isText(node));
}

/** The panel that a tab, a dropdown or a menu button shows. */
function panelsOf(control) {
  const stated = [...referredBy(control, "aria-controls"), ...referredBy(control, "aria-owns"), ...referrers(control.getRootNode()).get(control) ?? []];
  if (stated.some(isShown)) return stated.filter(isShown);
  if (roleOf(control) === "tab") return checkedOf(control) ? regionElements(wholePage()).filter((at) => roleOf(at) === "tabpanel" && isShown(at)) : [];
  const nested = childElements(up(control)).filter((at) => at !== control && at.matches("ul,[role=menu],div") && isFloating(at) && isShown(at));
  return nested.length || !expandedOf(control) ? nested : areasOfKind("menu", wholePage());
}

const CONTAINERS = "section,fieldset,form,table,ul,ol,nav,aside,dialog,iframe,frame,figure,article,select[multiple],select[size],div[aria-label],div[aria-labelledby],"
  + ["region", "group", "radiogroup", "dialog", "alertdialog", "list", "listbox", "menu", "table", "grid", "tabpanel", "toolbar", "tree"].map((role) => `[role=${role}]`).join(",");

/** Where a kind is named too ("the Orders table"), the thing of that kind that the title belongs to. */
function narrowToKind(match, kind) {
  if (!(kind in AREA_KINDS) || kind === "menu") return [match];
  const around = closest(match.element, AREA_KINDS[kind].css);
  if (around && (around === match.element || kind === "dialog" || match.fit === FIT.asked && kind !== "form" && kind !== "list")) return [{...match, element: around, roots: [around]}];
  if (kind === "dialog") return areasOfKind(kind, wholePage()).filter((at) => holds(at, match.element)).map((at) => ({...match, element: at, roots: [at]}));
  const inside = /table|list|frame/.test(kind) ? outermost(areasOfKind(kind, regionOf(match.roots))) : [];
  if (inside.length) return inside.map((element) => ({...match, element, roots: [element]}));
  return kind === "frame" || (/table|list/.test(kind) && match.fit < FIT.usable) ? [] : [match];
}

function namedAreas(reading, region) {
  const wanted = phrase(reading.name), matches = [];
  for (const element of regionElements(region).filter((at) => at.matches(CONTAINERS) && isShown(at))) {
    const labels = [accessibleName(element), ...element.matches("iframe,frame") ? [element.name, element.id] : []];
    const grade = Math.max(...labels.map((label) => gradeOf(wanted, label, "text")));
    if (grade) matches.push(areaMatch([element], grade, FIT.asked, "name"));
  }
  for (const {node, grade} of anchorsFor(wanted, region, false)) {
    const header = closest(node, isHeaderCell), control = closest(node, isControl);
    const panels = control && /^(menu|tab|dropdown)$/.test(reading.kind ?? "tab") ? panelsOf(control) : [];
    if (header && reading.kind !== "section" && reading.kind !== "table") {
      matches.push({...areaMatch([header, ...cellsUnder(header)], grade, reading.kind === "column" ? FIT.asked : FIT.usable), isColumn: true});
    } else if (panels.length) matches.push(areaMatch(panels, grade, FIT.asked));
    else if (roleOf(control ?? elementOf(node)) !== "tab" && !(control && closest(control, "nav,[role=navigation]") && reading.kind !== "menu")) {
      const isTitle = closest(node, (at) => isHeading(at) || at.matches("legend,caption,summary"));
      matches.push(areaMatch(sectionOf(node), grade, isTitle ? FIT.asked : looksLikeTitle(node) ? FIT.usable : FIT.inert));
    }
  }
  // What is read in "the Van list" includes the title bar of its box.
  const isOwnBox = (match) => reading.want === "value" && reading.kind === "list" && match.roots.length === 1 && isElement(match.roots[0]) && isBoxed(match.roots[0]);
  const found = matches.flatMap((match) => isOwnBox(match) ? [match] : narrowToKind(match, reading.kind));
  return found.some((match) => match.fit > FIT.inert) ? found : [...found, ...hookedAreas(wanted, reading.kind, region)];
}

/** "The filter panel", "the results table": areas that only the markup, or part of a title, names. */
function hookedAreas(wanted, kind, region) {
  const needed = wanted.words.map(singular), says = (words) => needed.every((word) => words.map(singular).includes(word));
  const fits = (element) => !isControl(element) && !isPageLevel(element) && element.hasAttributes() && says(hookWords(element)) && isShown(element)
    && !wordsOf(textOf(closest(element, isHeading) ?? element)).join(" ").startsWith(`no ${needed[0]}`);
  const isWrapper = (element) => /table|list/.test(kind ?? "") || boxOf(element).width * boxOf(element).height < 0.6 * innerWidth * innerHeight;
  const hooked = outermost(regionElements(region).filter((element) => fits(element) && isWrapper(element)));
  const ofKind = () => [...new Set([...areasOfKind(kind, region), ...kind === "message" ? floatingPanels(regionElements(region)) : []])];
  const titled = kind && kind in AREA_KINDS && kind !== "table" && kind !== "list" ? ofKind().filter((area) =>
    includesWords(wanted, accessibleName(area) || textOf(area).split("\n")[0]) || (/dialog|message/.test(kind) && says(wordsOf(textOf(area)))) || (kind === "dialog" && /^confirm/.test(wanted.key))
    || (kind === "form" && elementsIn(area).some((at) => isSubmit(at) && gradeOf(wanted, accessibleName(at), "command")))) : [];
  const found = [...titled, ...hooked].flatMap((element) => narrowToKind(areaMatch([element], GRADE.loose, FIT.usable, "hook"), kind));
  const isGeneric = /^(search)?(result|data|item|main)$/.test(needed.join("")) && /table|list/.test(kind ?? "");
  return found.length || !isGeneric ? found : areasOfKind(kind, region).map((element) => areaMatch([element], GRADE.loose, FIT.usable, "hook"));
}

function areas(reading, region) {
  if (reading.kind === "page" && !reading.name) return [areaMatch([document.body], GRADE.exact, FIT.asked)];
  if (RECORD_KINDS.has(reading.kind) && reading.name) {
    const all = bestAnchors(anchorsFor(phrase(reading.name), region, reading.partial));
    // Another card may mention this one.
    const isTitle = ({node}) => closest(node, isHeading), anchors = reading.kind === "card" && all.some(isTitle) ? all.filter(isTitle) : all;
    const records = anchors.map(({node, grade}) => ({record: recordOf(node, reading.kind), grade, node})).filter(({record}) => record);
    const isTabular = ({record}) => roleOf(record) === "row";
    return (reading.kind === "row" && records.some(isTabular) ? records.filter(isTabular) : records)
      .map(({record, grade, node}) => ({...areaMatch([record], grade, FIT.asked), anchor: node}));
  }
  if (reading.name) return namedAreas(reading, region);
  if (reading.kind === "dropdown") return areas({...reading, kind: "menu"}, region);
  if (RECORD_KINDS.has(reading.kind)) return countable({...reading, noun: reading.kind}, region).flat().map((item) => areaMatch([item], GRADE.exact, FIT.asked));
  return reading.kind in AREA_KINDS ? areasOfKind(reading.kind, region).map((element) => areaMatch([element], GRADE.exact, FIT.asked, "name")) : [];
}

function bestAnchors(anchors) {
  const front = anchors.filter(({node}) => !isVeiled(elementOf(node))), pool = front.length ? front : anchors;
  const top = Math.min(GRADE.decorated, Math.max(...pool.map(({grade}) => grade)));
  return pool.filter(({grade}) => grade >= top);
}
