// What an ordinal counts, and what is clicked to open the one that it picks.

const COUNTED_BY_ROLE = {
  link: (el) => roleOf(el) === "link",
  button: (el) => roleOf(el) === "button",
  tab: (el) => roleOf(el) === "tab",
  checkbox: (el) => controlOf(el) === "checkbox",
  switch: (el) => controlOf(el) === "checkbox",
  radio: (el) => controlOf(el) === "radio",
  field: (el) => /text|date|combo/.test(controlOf(el)) && isTypable(el),
  dropdown: (el) => /select|combo/.test(controlOf(el)),
  slider: (el) => controlOf(el) === "slider",
  heading: isHeading,
  cell: (el) => isCell(el) && !isHeaderCell(el),
  columnheader: isHeaderCell,
  icon: (el) => isControl(el) && isIconOnly(el),
  frame: (el) => el.matches("iframe,frame"),
  table: isTable,
  form: (el) => el.matches("form"),
  image: (el) => roleOf(el) === "img" && boxOf(el).width > 24 && !isChrome(el),
  paragraph: (el) => el.matches("p"),
};

function countedRows(region) {
  const tables = [
    ...new Set(
      regionElements(region)
        .filter((at) => roleOf(at) === "row")
        .map((row) => closest(row, isTable)),
    ),
  ];
  const real = unveiled(tables.filter((table) => table && isShown(table) && !isChrome(table)));
  const sets = real.map((table) => dataRowsOf(table).filter((row) => inRegion(region, row)));
  return sets.some((rows) => rows.length) ? sets.filter((rows) => rows.length) : sets.slice(0, 1);
}

function countedOptions(region) {
  const usable = regionElements(region).filter(
    (element) => surfaceOf(element) && /^(option|menuitem|radio)/.test(roleOf(element)),
  );
  const listed = usable.filter((element) => roleOf(element) !== "radio" && !closest(element, "[role=menubar]"));
  const holder = (element) => element.name || closest(element, "[role=listbox],[role=menu],[role=radiogroup],select");
  const pool = listed.length ? listed : usable;
  return [...new Set(pool.map(holder))].map((group) => pool.filter((element) => holder(element) === group));
}

/** The lists in which the reading's ordinal could count, each in reading order. */
function countable(reading, region) {
  const nouns = wordsOf(reading.noun ?? "").map(singular),
    byRole = COUNTED_BY_ROLE[reading.kind];
  const ordered = (elements) => {
    const bySurface = new Map(elements.map((element) => [surfaceOf(element) ?? element, element]));
    return inReadingOrder(bySurface.keys()).map((surface) => bySurface.get(surface));
  };
  if (reading.name) {
    const matches = named(
      { ...reading, want: reading.want === "area" || reading.want === "value" ? "any" : reading.want },
      region,
    ).filter(isVisible);
    const fit = Math.max(...matches.map((match) => match.fit)),
      isStrong = (match) => match.grade >= GRADE.part;
    const fitting = matches.filter((match) => match.fit === fit),
      pool = fitting.some(isStrong) ? fitting.filter(isStrong) : fitting;
    return pool.length ? [ordered(unveiled(pool.map((match) => match.element)))] : [];
  }
  if (reading.kind === "column") return countable({ ...reading, kind: "columnheader" }, region);
  if (byRole && !nouns.length) {
    const all = unveiled(regionElements(region).filter((element) => byRole(element) && surfaceOf(element)));
    const records = reading.kind === "checkbox" ? all.filter((element) => !closest(element, isHeaderCell)) : all;
    if (records.length || !/tab|button/.test(reading.kind)) return [ordered(records)];
  }
  if (region.roots.length === 1 && isElement(region.roots[0]) && isTable(region.roots[0]))
    return countedRows(region).map(ordered);
  const special =
    { row: countedRows, option: countedOptions, suggestion: countedOptions }[nouns.join(" ")]?.(region) ?? [];
  return (special.length ? special : setsNamed(nouns.length ? nouns : [reading.kind], region)).map(ordered);
}

// A thumbnail leads to the thing itself; a smaller picture is its author's.
const THUMBNAIL_AREA = 64 * 48;

/** What a person clicks to open one of the counted things. */
function openerOf(item, reading) {
  const inside = elementsIn(item).filter((element) => element !== item && isControl(element) && surfaceOf(element));
  const ticks = inside.filter((element) => /checkbox|radio/.test(controlOf(element)));
  if (/^(toggle|option)$/.test(reading.want) && ticks.length === 1) return ticks[0];
  if (reading.want === "field" && !controlOf(item))
    return inside.filter(isTypable).length === 1 ? inside.find(isTypable) : item;
  if (!/^(click|option)$/.test(reading.want) || isControl(item) || isPicture(item)) return item;
  const links = inside.filter((element) => roleOf(element) === "link"),
    worded = links.filter((link) => hasWords(textOf(link)));
  const titled = worded.find(
    (link) => (closest(link, isHeading) && holds(item, closest(link, isHeading))) || elementsIn(link).some(isHeading),
  );
  if (titled) return titled;
  if (isClickable(item) || (roleOf(item) === "row" && links.length > 1)) return item;
  const weight = (link) => {
    const style = styleOf(up(contentsOf(link).texts.find(isShown) ?? link));
    return (
      100 *
        links.some(
          (other) =>
            other !== link &&
            other.href === link.href &&
            boxOf(other).width * Math.max(...elementsIn(other).map((at) => boxOf(at).height)) > THUMBNAIL_AREA &&
            !hasWords(textOf(other)),
        ) +
      parseFloat(style.fontSize) * 2 +
      Number(style.fontWeight) / 100 +
      Math.min(textOf(link).length, 40) / 20
    );
  };
  if (links.length) return (worded.length ? worded : links).reduce((a, b) => (weight(b) > weight(a) ? b : a));
  const fills = (element) => textOf(element) === textOf(item) && isClickable(element);
  return elementsIn(item).find(fills) ?? (inside.length === 1 && ticks.length ? ticks[0] : item);
}

const FILTERS = {
  visible: () => true,
  enabled: (element) => !isDisabled(element),
  disabled: isDisabled,
  checked: (element) => checkedOf(element) === true,
  unchecked: (element) => checkedOf(element) === false,
  empty: (element) => !valueOf(element),
};

function byOrdinal(reading, region) {
  const { index, only } = reading.ordinal,
    passes = FILTERS[only ?? "visible"];
  const isColumn = reading.kind === "column" && !reading.name;
  return countable(reading, region).flatMap((all) => {
    const items = only ? all.filter((item) => passes(item) && passes(openerOf(item, reading))) : all,
      item = items.at(index);
    if (!item) notes.counted = Math.max(notes.counted ?? 0, items.length);
    if (!item) return [];
    const roots = isColumn ? [item, ...cellsUnder(item)] : [item];
    return [{ element: openerOf(item, reading), roots, grade: GRADE.exact, fit: FIT.asked, source: "ordinal" }];
  });
}
