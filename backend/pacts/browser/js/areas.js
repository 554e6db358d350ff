// Areas that a step names by their title: sections, dialogs, tables, rows and columns.

/** The panel that a tab, a dropdown or a menu button shows. */
function panelsOf(control) {
  const stated = [
    ...referredBy(control, "aria-controls"),
    ...referredBy(control, "aria-owns"),
    ...(referrers(control.getRootNode()).get(control) ?? []),
  ];
  if (stated.some(isShown)) return stated.filter(isShown);
  if (roleOf(control) === "tab")
    return checkedOf(control)
      ? regionElements(wholePage()).filter((at) => roleOf(at) === "tabpanel" && isShown(at))
      : [];
  const nested = childElements(up(control)).filter(
    (at) => at !== control && at.matches("ul,[role=menu],div") && isFloating(at) && isShown(at),
  );
  return nested.length || !expandedOf(control) ? nested : areasOfKind("menu", wholePage());
}

const CONTAINERS =
  "section,fieldset,form,table,ul,ol,nav,aside,dialog,iframe,frame,figure,article,select[multiple],select[size],div[aria-label],div[aria-labelledby]," +
  [
    "region",
    "group",
    "radiogroup",
    "dialog",
    "alertdialog",
    "list",
    "listbox",
    "menu",
    "table",
    "grid",
    "tabpanel",
    "toolbar",
    "tree",
  ]
    .map((role) => `[role=${role}]`)
    .join(",");

/** Where a kind is named too ("the Orders table"), the thing of that kind that the title belongs to. */
function narrowToKind(match, kind) {
  if (!(kind in AREA_KINDS) || kind === "menu") return [match];
  const around = closest(match.element, AREA_KINDS[kind].css);
  if (
    around &&
    (around === match.element || kind === "dialog" || (match.fit === FIT.asked && kind !== "form" && kind !== "list"))
  )
    return [{ ...match, element: around, roots: [around] }];
  if (kind === "dialog")
    return areasOfKind(kind, wholePage())
      .filter((at) => holds(at, match.element))
      .map((at) => ({ ...match, element: at, roots: [at] }));
  const inside = /table|list|frame/.test(kind) ? outermost(areasOfKind(kind, regionOf(match.roots))) : [];
  if (inside.length) return inside.map((element) => ({ ...match, element, roots: [element] }));
  return kind === "frame" || (/table|list/.test(kind) && match.fit < FIT.usable) ? [] : [match];
}

function namedAreas(reading, region) {
  const wanted = phrase(reading.name),
    matches = [];
  for (const element of regionElements(region).filter((at) => at.matches(CONTAINERS) && isShown(at))) {
    const titles = [...labelsOf(element), ...referredBy(element, "aria-labelledby")].map(
      (label) => captionText(label).split("\n")[0],
    );
    const labels = [
      accessibleName(element),
      ...titles,
      ...(element.matches("iframe,frame") ? [element.name, element.id] : []),
    ];
    const grade = Math.max(...labels.map((label) => gradeOf(wanted, label, "text")));
    if (grade) matches.push(areaMatch([element], grade, FIT.asked, "name"));
  }
  for (const { node, grade } of anchorsFor(wanted, region, false)) {
    const header = closest(node, isHeaderCell),
      control = closest(node, isControl);
    const panels = control && /^(menu|tab|dropdown)$/.test(reading.kind ?? "tab") ? panelsOf(control) : [];
    if (header && reading.kind !== "section" && reading.kind !== "table") {
      matches.push({
        ...areaMatch([header, ...cellsUnder(header)], grade, reading.kind === "column" ? FIT.asked : FIT.usable),
        isColumn: true,
      });
    } else if (panels.length) matches.push(areaMatch(panels, grade, FIT.asked));
    else if (
      roleOf(control ?? elementOf(node)) !== "tab" &&
      !(control && closest(control, "nav,[role=navigation]") && reading.kind !== "menu")
    ) {
      const isTitle = closest(node, (at) => isHeading(at) || at.matches("legend,caption,summary"));
      matches.push(
        areaMatch(sectionOf(node), grade, isTitle ? FIT.asked : looksLikeTitle(node) ? FIT.usable : FIT.inert),
      );
    }
  }
  // What is read in "the Van list" includes the title bar of its box.
  const isOwnBox = (match) =>
    reading.want === "value" &&
    reading.kind === "list" &&
    match.roots.length === 1 &&
    isElement(match.roots[0]) &&
    isBoxed(match.roots[0]);
  const found = matches.flatMap((match) => (isOwnBox(match) ? [match] : narrowToKind(match, reading.kind)));
  return found.some((match) => match.fit > FIT.inert)
    ? found
    : [...found, ...hookedAreas(wanted, reading.kind, region)];
}

/** "The filter panel", "the results table": areas that only the markup, or part of a title, names. */
function hookedAreas(wanted, kind, region) {
  const needed = wanted.words.map(singular),
    says = (words) => needed.every((word) => words.map(singular).includes(word));
  const fits = (element) =>
    !isControl(element) &&
    !isPageLevel(element) &&
    element.hasAttributes() &&
    says(hookWords(element)) &&
    isShown(element) &&
    !wordsOf(textOf(closest(element, isHeading) ?? element))
      .join(" ")
      .startsWith(`no ${needed[0]}`);
  const isWrapper = (element) =>
    /table|list/.test(kind ?? "") || boxOf(element).width * boxOf(element).height < 0.6 * innerWidth * innerHeight;
  const hooked = outermost(regionElements(region).filter((element) => fits(element) && isWrapper(element)));
  const ofKind = () => [
    ...new Set([...areasOfKind(kind, region), ...(kind === "message" ? floatingPanels(regionElements(region)) : [])]),
  ];
  const titled =
    kind && kind in AREA_KINDS && kind !== "table" && kind !== "list"
      ? ofKind().filter(
          (area) =>
            includesWords(wanted, accessibleName(area) || textOf(area).split("\n")[0]) ||
            (/dialog|message/.test(kind) && says(wordsOf(textOf(area)))) ||
            (kind === "dialog" && /^confirm/.test(wanted.key)) ||
            (kind === "form" &&
              elementsIn(area).some((at) => isSubmit(at) && gradeOf(wanted, accessibleName(at), "command"))),
        )
      : [];
  const found = [...titled, ...hooked].flatMap((element) =>
    narrowToKind(areaMatch([element], GRADE.loose, FIT.usable, "hook"), kind),
  );
  const isGeneric = /^(search)?(result|data|item|main)$/.test(needed.join("")) && /table|list/.test(kind ?? "");
  return found.length || !isGeneric
    ? found
    : areasOfKind(kind, region).map((element) => areaMatch([element], GRADE.loose, FIT.usable, "hook"));
}

function areas(reading, region) {
  if (reading.kind === "page" && !reading.name) return [areaMatch([document.body], GRADE.exact, FIT.asked)];
  if (RECORD_KINDS.has(reading.kind) && reading.name) {
    const all = bestAnchors(anchorsFor(phrase(reading.name), region, reading.partial));
    // Another card may mention this one.
    const isTitle = ({ node }) => closest(node, isHeading),
      anchors = reading.kind === "card" && all.some(isTitle) ? all.filter(isTitle) : all;
    const records = anchors
      .map(({ node, grade }) => ({ record: recordOf(node, reading.kind), grade, node }))
      .filter(({ record }) => record);
    const isTabular = ({ record }) => roleOf(record) === "row";
    return (reading.kind === "row" && records.some(isTabular) ? records.filter(isTabular) : records).map(
      ({ record, grade, node }) => ({ ...areaMatch([record], grade, FIT.asked), anchor: node }),
    );
  }
  if (reading.name) return namedAreas(reading, region);
  if (reading.kind === "dropdown") return areas({ ...reading, kind: "menu" }, region);
  if (RECORD_KINDS.has(reading.kind))
    return countable({ ...reading, noun: reading.kind }, region)
      .flat()
      .map((item) => areaMatch([item], GRADE.exact, FIT.asked));
  return reading.kind in AREA_KINDS
    ? areasOfKind(reading.kind, region).map((element) => areaMatch([element], GRADE.exact, FIT.asked, "name"))
    : [];
}
