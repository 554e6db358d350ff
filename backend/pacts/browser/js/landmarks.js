// Areas that a step names by their kind alone: the dialog, the sidebar, the table.

const AREA_KINDS = {
  dialog: {
    css: "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]",
    hooks: "modal dialog popup drawer popover",
    guess: floatingPanels,
  },
  menu: {
    css: "[role=menu],[role=listbox],menu",
    hooks: "menu dropdown submenu popover",
    also: "nav,[role=navigation],[role=menubar]",
    guess: floatingPanels,
  },
  suggestions: {
    css: "[role=listbox]",
    hooks: "suggestions suggestion suggest autocomplete typeahead hints dropdown options results",
    guess: freshLists,
  },
  navigation: {
    css: "nav,[role=navigation],[role=menubar]",
    hooks: "nav navbar navigation menu",
    also: "header,[role=banner]",
  },
  sidebar: { css: "aside,[role=complementary]", hooks: "sidebar sidenav sider drawer aside", guess: sideColumns },
  header: { css: "header,[role=banner]", hooks: "header navbar topbar masthead appbar", also: "nav", outermost: true },
  footer: { css: "footer,[role=contentinfo]", hooks: "footer", outermost: true },
  toolbar: { css: "[role=toolbar]", hooks: "toolbar tools actions", wordless: true },
  bar: { css: ":not(*)", hooks: "", guess: pinnedBars, also: "[role=toolbar],header,footer" },
  breadcrumb: { css: "[aria-label*=breadcrumb i]", hooks: "breadcrumb breadcrumbs" },
  pagination: { css: "[aria-label*=pagina i]", hooks: "pagination pager paginator" },
  main: { css: "main,[role=main]", hooks: "main content" },
  form: { css: "form,[role=form]", hooks: "form" },
  table: { css: "table,[role=table],[role=grid],[role=treegrid]", hooks: "table grid" },
  list: { css: "ul,ol,[role=list],[role=listbox],select[multiple],select[size]", hooks: "list" },
  message: {
    css: "[role=alert],[role=status]",
    hooks: "toast alert message notification banner snackbar flash error notice",
  },
  spinner: {
    css: "progress,[role=progressbar],[aria-busy=true]",
    hooks: "spinner loader loading progress spin",
    wordless: true,
  },
  tooltip: { css: "[role=tooltip]", hooks: "tooltip tip", guess: floatingPanels },
  frame: { css: "iframe,frame", hooks: "" },
  calendar: {
    css: "[role=dialog]:has([role=grid])",
    hooks: "calendar datepicker daterangepicker picker",
    guess: floatingPanels,
  },
};
const RECORD_KINDS = wordSet("row card");
const isAreaKind = (kind) => kind in AREA_KINDS || RECORD_KINDS.has(kind) || /^(section|column|page)$/.test(kind);
const isBoundary = (element) =>
  element.matches(
    "section,fieldset,article,aside,form,li,tr,dialog,details,nav,[role=region],[role=group],[role=dialog],[role=tabpanel]",
  );
const areaMatch = (roots, grade, fit, source = "text") => ({ element: elementOf(roots[0]), roots, grade, fit, source });
const outermost = (elements) => {
  const all = new Set(elements);
  return elements.filter(
    (element) =>
      !lineage(element)
        .slice(1)
        .some((at) => all.has(at)),
  );
};

/** Dialogs and menus with no role: drawn panels that float above the page and hold something to click. */
function floatingPanels(elements) {
  const floats = (element) =>
    isFloating(element) &&
    isShown(element) &&
    textOf(element) &&
    boxOf(element).height > 16 &&
    !element.matches("header,nav,aside,footer") &&
    !isControl(element) &&
    (isBoxed(element) || element.matches("ul"));
  const panels = outermost(elements.filter(floats)).filter((panel) => !isVeiled(panel));
  const isBar = (panel) => boxOf(panel).width >= innerWidth * 0.95 !== boxOf(panel).height >= innerHeight * 0.95;
  const isShell = (panel) =>
    boxOf(panel).height >= innerHeight * 0.95 && !wasTouched(panel) && alphaOf(styleOf(panel).backgroundColor) === 1;
  return panels.filter((panel) => !isShell(panel) && (!isBar(panel) || wasTouched(panel)));
}

function freshLists(elements) {
  const filled = elements.filter(
    (element) => isShown(element) && childElements(element).some((kid) => addedAt.get(kid) >= actedAt),
  );
  return outermost(filled.filter((element) => !isPageLevel(element))).concat(floatingPanels(elements));
}

const isWideBar = (element) =>
  boxOf(element).width > innerWidth / 3 && boxOf(element).height < 160 && isShown(element) && !!textOf(element);
const topBars = (elements) =>
  outermost(
    elements.filter(
      (element) => boxOf(element).top + scrollY < 20 && isWideBar(element) && elementsIn(element).some(isControl),
    ),
  );
function pinnedBars(elements) {
  return outermost(elements.filter((element) => /fixed|sticky/.test(styleOf(element).position) && isWideBar(element)));
}

function sideColumns(elements) {
  const isColumn = (box) =>
    box.width < innerWidth / 3 &&
    box.height > innerHeight / 3 &&
    (box.left < innerWidth / 8 || box.right > (innerWidth * 7) / 8);
  return outermost(elements.filter((element) => isColumn(boxOf(element)) && isShown(element) && textOf(element)));
}

/** "The dialog", "the sidebar": by role first, then by what the markup calls it, then by its look. */
function areasOfKind(kind, region) {
  const { css, hooks, also, guess, wordless, outermost: pageLevelOnly } = AREA_KINDS[kind],
    all = regionElements(region);
  const words = wordSet(hooks),
    isReal = (element) => (isShown(element) && !isPageLevel(element)) || (kind === "main" && isShown(element));
  let stated = all.filter((element) => element.matches(css) && isReal(element));
  if (pageLevelOnly && region.roots[0] === document.documentElement)
    stated = stated.filter((element) => !closest(up(element), "article,section,dialog,li"));
  if (kind === "table" || kind === "list")
    stated = stated.filter((element) => !closest(element, "nav,[role=navigation]"));
  if (kind === "table")
    stated = stated.filter((table) => dataRowsOf(table).length || !twinTable(table, (other) => other !== table));
  if (kind === "header" && !stated.length && region.roots[0] === document.documentElement) stated = topBars(all);
  if (stated.length && kind !== "sidebar") return kind === "dialog" ? unveiled(stated) : stated;
  const isPanel = (element) =>
    !isControl(element) &&
    !closest(element, isControl) &&
    isReal(element) &&
    (textOf(element) || wordless || fieldsIn(element).length) &&
    !(kind === "sidebar" && boxOf(element).width > innerWidth / 2) &&
    !(kind === "dialog" && !closest(element, isFloating));
  const hooked = outermost([
    ...new Set([...stated, ...all.filter((element) => hooks && hasHook(element, words) && isPanel(element))]),
  ]);
  if (hooked.length) return hooked;
  const guessed = guess?.(all) ?? [];
  return guessed.length || !also ? guessed : all.filter((element) => element.matches(also) && isShown(element));
}

function unveiled(elements) {
  const onTop = elements.filter((element) => !isVeiled(element));
  return onTop.length ? onTop : elements;
}
