// Elements that bear the name that a step gives. Each match says how well (grade), where (source) and as what (fit).

// Mirrors `Fit` in model/element.py.
const FIT = {none: 0, inert: 1, usable: 2, asked: 3};
const LABEL_ATTRIBUTES = ["aria-label", "title", "placeholder", "alt", "value", "label", "aria-placeholder", "data-placeholder", "data-tooltip"];
const HOOK_ATTRIBUTES = ["id", "name", ...TEST_IDS];
const HOOK_NOISE = wordSet("btn button link input field txt text box id select dropdown ddl chk checkbox cb icon form");
const FIELD_WANTS = wordSet("field choice toggle file");

const isPicture = (element) => roleOf(element) === "img" || element.matches("svg,canvas,video");
const isCommand = (element) => isClickable(element) && !controlOf(element) && roleOf(element) !== "listbox";
const when = (test, fit) => test ? fit : FIT.none;
const asked = (test, otherwise) => test ? FIT.asked : when(otherwise, FIT.usable);

const KIND_FITS = {
  button: (el) => asked(roleOf(el) === "button", isCommand(el) || /radio|checkbox|combo/.test(controlOf(el))),
  submit: (el) => when(isSubmit(el), FIT.asked),
  link: (el) => asked(roleOf(el) === "link", isCommand(el)),
  field: (el) => asked(/text|date|combo|select|segments|file|color/.test(controlOf(el)), controlOf(el)),
  textarea: (el) => asked(el.matches("textarea,iframe") && isTypable(el) || el.isContentEditable, isTypable(el)),
  dropdown: (el) => asked(/select|combo|list/.test(controlOf(el)), /text|date|segments|color/.test(controlOf(el)) || isCommand(el)),
  checkbox: (el) => asked(controlOf(el) === "checkbox", controlOf(el) === "radio" || checkedOf(el) !== null),
  radio: (el) => asked(controlOf(el) === "radio", checkedOf(el) !== null),
  switch: (el) => asked(controlOf(el) === "checkbox", isCommand(el)),
  slider: (el) => asked(controlOf(el) === "slider", false),
  tab: (el) => asked(roleOf(el) === "tab", isCommand(el) || controlOf(el) === "radio"),
  option: (el) => asked(/^(option|menuitem|treeitem|radio|checkbox)/.test(roleOf(el)), isCommand(el)) || when(!controlOf(el), FIT.inert),
  menu: (el) => asked(el.matches("[aria-haspopup],select,[role=menuitem],[role=combobox]"), isCommand(el)) || when(!controlOf(el), FIT.inert),
  icon: (el) => asked(isIconOnly(el) && isClickable(el), isCommand(el) || isPicture(el)) || when(isIconOnly(el), FIT.inert),
  image: (el) => asked(isPicture(el), isIconOnly(el) && isClickable(el)),
  heading: (el) => asked(closest(el, isHeading), !controlOf(el) && looksLikeTitle(el)),
  columnheader: (el) => asked(closest(el, isHeaderCell), false),
  text: (el) => asked(!isControl(el), true),
};

const WANT_FITS = {
  click: (el) => asked(isCommand(el) || /checkbox|radio/.test(controlOf(el)), controlOf(el)) || FIT.inert,
  option: (el) => KIND_FITS.option(el),
  field: (el) => asked(/text|date|combo|segments/.test(controlOf(el)), controlOf(el) && !/file|radio/.test(controlOf(el)))
    || when(controlOf(el) === "select", FIT.usable),
  choice: (el) => asked(/select|combo/.test(controlOf(el)), /list|text|date|segments|slider|color/.test(controlOf(el))) || when(isCommand(el) && el.localName !== "label", FIT.inert),
  toggle: (el) => asked(/checkbox|radio/.test(controlOf(el)), isCommand(el) && checkedOf(el) !== null),
  file: (el) => asked(controlOf(el) === "file", isCommand(el)),
  expander: (el) => asked(expandedOf(el) !== null, isCommand(el)) || when(!controlOf(el), FIT.inert),
  any: (el) => asked(isClickable(el), true),
};

function fitOf(element, reading) {
  const byWant = (WANT_FITS[reading.want] ?? WANT_FITS.any)(element), byKind = KIND_FITS[reading.kind]?.(element);
  if (byKind === undefined) return byWant;
  if (FIELD_WANTS.has(reading.want)) return Math.min(byKind, byWant);
  return byWant && byKind;
}

function looksLikeTitle(node) {
  const element = up(contentsOf(node).texts.find(isShown) ?? node) ?? elementOf(node), style = styleOf(element);
  return !!closest(element, (at) => isHeading(at) || at.matches("legend,caption,summary")) || Number(style.fontWeight) >= 600
    || parseFloat(style.fontSize) > 1.15 * parseFloat(styleOf(document.body).fontSize);
}

const withoutCounts = (element) => skipFields(element) ?? (/^\s*\(?\d{1,4}\+?\)?\s*$/.test(element.textContent) ? " " : null);

function generatedText(element) {
  const content = (side) => getComputedStyle(element, side).content.match(/^"(.*?)"/)?.[1] ?? "";
  return content("::before") + textOf(element) + content("::after");
}

/** Every [source, text, best grade] by which a person or a tester could know the element. */
function* labelsOn(element) {
  const control = controlOf(element), hidden = !surfaceOf(element);
  if (isControl(element) || isHeading(element) || isPicture(element) || control) yield ["name", accessibleName(element)];
  if (!control || /checkbox|radio/.test(control)) {
    yield ["text", hidden ? tidy(element.textContent) : textOf(element) || buttonValue(element) || generatedText(element)];
    if (isClickable(element)) yield ["text", asLines(readText(element, withoutCounts)), GRADE.decorated];
  }
  const labels = [...labelsOf(element), ...referredBy(element, "aria-labelledby")].filter((label) => label !== element && isShown(label));
  for (const label of labels) {
    yield ["label", captionText(label)];
    yield ["label", captionText(label).split("\n")[0], GRADE.decorated];
    if (/checkbox|radio/.test(control)) yield ["label", asLines(readText(label, withoutCounts)), GRADE.decorated];
  }
  const host = element.getRootNode().host;
  if (host && control) yield ["label", attribute(host, "label") || attribute(host, "aria-label")];
  for (const name of LABEL_ATTRIBUTES.filter((name) => name !== "value")) {
    // A tooltip or an example is not the name of something that shows one.
    const shown = labels.length || (name === "title" && hasWords(textOf(element)) && !control);
    yield ["label", attribute(element, name), shown && name !== "aria-label" ? GRADE.part : GRADE.exact];
  }
  if (control && !hidden && !labels.some((label) => hasWords(captionText(label)) && !holds(element, label))) {
    for (const caption of captionsOf(element)) yield ["caption", caption];
    yield ["caption", columnTitle(element)];
  }
}

function flavourOf(element) {
  if (controlOf(element)) return "field";
  if (isIconOnly(element)) return "icon";
  return /^(button|menuitem)$/.test(roleOf(element)) ? "command" : "text";
}

const hookKeys = (element) => HOOK_ATTRIBUTES.map((name) => identifierWords(attribute(element, name))).filter((words) => words.length)
  .flatMap((words) => [keyOf(words), keyOf(words.filter((word) => !HOOK_NOISE.has(word)))]);

/** "Approver password" is the password box, because its type agrees. "Cost price" is not the price. */
function shortensLabel(wanted, element, labels) {
  if (!controlOf(element)) return false;
  const fitting = labels.filter((label) => includesWords(wanted, label));
  if (!fitting.length) return false;
  const kinds = [element.type, attribute(element, "autocomplete"), roleOf(element) === "searchbox" ? "search" : ""];
  const agrees = [...hookKeys(element), ...kinds.map((kind) => keyOf(wordsOf({tel: "phone"}[kind] ?? kind ?? "")))].includes(wanted.key);
  const opens = (label) => wanted.words.length > 2 && keyOf(wordsOf(label)).startsWith(wanted.key) && !/\d/.test(label);
  return agrees || fitting.some((label) => opens(label) || wordsOf(label).length >= wanted.words.length + 3 || /^(search|filter)$/.test(wanted.key));
}

function bestLabel(wanted, element, reading) {
  let best = {grade: GRADE.none};
  const flavour = flavourOf(element), texts = [];
  const offer = (source, grade) => { if (grade > best.grade) best = {source, grade}; };
  for (const [source, text, cap = GRADE.exact] of labelsOn(element)) {
    if (text) texts.push(text);
    offer(source, Math.min(cap, gradeOf(wanted, text, flavour)));
    if (best.grade === GRADE.exact) return best;
  }
  if (shortensLabel(wanted, element, texts)) offer("label", GRADE.loose);
  if (controlOf(element) && element.type === wanted.key && /date|time|color/.test(wanted.key)) offer("label", GRADE.loose);
  if (wanted.key === "search" && controlOf(element) && isSearchField(element)) offer("label", GRADE.loose);
  if (/select|combo/.test(controlOf(element)) || (reading.partial && controlOf(element))) offer("text", Math.min(GRADE.loose, gradeOf(wanted, valueOf(element), "field")));
  if (isIconOnly(element) || reading.kind === "icon" || isShape(wanted)) offer("icon", iconGrade(wanted, element, reading.kind === "icon"));
  // An id never overrules a label that a person can read, unless the step plainly spells the id.
  const spellsHook = /^[\w.-]+$/.test(wanted.text) && /[_.-]|[a-z][A-Z]/.test(wanted.text);
  if ((spellsHook || !texts.some(hasWords)) && hookKeys(element).includes(wanted.key)) offer("hook", GRADE.loose);
  return best;
}

const isSearchField = (element) => isTypable(element) && (roleOf(element) === "searchbox" || !!closest(element, "search,[role=search]"));

const referrers = memo((root) => {
  const index = new Map();
  for (const element of root.querySelectorAll("[aria-labelledby]")) {
    for (const label of referredBy(element, "aria-labelledby")) index.set(label, [...index.get(label) ?? [], element]);
  }
  return index;
});

const LABEL_DEPTH = 12;
/** The elements that a seed could be the label of. */
function* bearers(seed, reading) {
  const chain = lineage(seed, LABEL_DEPTH), control = chain.find(isControl);
  for (const at of chain) {
    if (at.localName === "label" && at.control) yield at.control;
    if (at.id) yield* referrers(at.getRootNode()).get(at) ?? [];
  }
  if (control) yield control;
  if (isElement(seed)) yield seed;
  if (isElement(seed) && shadowOf(seed)) yield* fieldsIn(seed);
  const mayCaption = FIELD_WANTS.has(reading.want) && control && roleOf(control) === "link";
  if (control && !controlOf(control) && roleOf(control) !== "treeitem" && !mayCaption) return;
  if (isText(seed)) yield* fieldsAround(seed, false);
  if (FIELD_WANTS.has(reading.want) && reading.want !== "choice" && reading.want !== "file") return;
  if (!control && !chain.some((at) => at.localName === "label" && at.control && isField(at.control) && reading.kind !== "text")) {
    yield* chain.slice(0, 5).filter((at) => !isPageLevel(at) && at.textContent.length < reading.name.length * 2 + 200);
  }
}

/** A line of its own in a larger control, such as the title in a card that is one link. */
function partMatch(wanted, seed, reading) {
  const owner = lineage(seed, LABEL_DEPTH).find((at) => isControl(at) && !controlOf(at));
  const line = owner && lineage(seed).find((at) => isBlock(at) || separatorAround(at) || at === owner);
  if (!owner || line === owner || gradeOf(wanted, textOf(line), "command") < GRADE.decorated) return [];
  const isShortCommand = roleOf(owner) === "button" && wordsOf(textOf(owner)).length <= 3 && boxOf(owner).height < 2 * boxOf(line).height;
  return isShortCommand ? [] : [{element: owner, surface: line, source: "text", grade: GRADE.part, fit: fitOf(owner, reading)}];
}

/** Bare text between other things: "Figs" in `<li>Figs <button>Remove</button></li>`. */
function runMatch(wanted, seed, reading) {
  const element = up(seed), grade = gradeOf(wanted, seed.data, "command");
  if (grade < GRADE.decorated || closest(seed, (at) => isControl(at) || at.localName === "label") || !isShown(seed)) return [];
  const rest = [...kids(element)].filter((kid) => kid !== seed && isShown(kid));
  if (rest.some((kid) => isText(kid) || !(isClickable(kid) || separatorAround(kid) || !hasWords(textOf(kid))))) return [];
  return [{element, surface: seed, source: "text", grade: Math.min(grade, GRADE.decorated), fit: fitOf(element, reading)}];
}

/** A drawn dropdown has no role: it is the clickable thing that the caption points at. */
function pickerMatches(wanted, seed) {
  if (closest(seed, isControl) || !isShown(seed)) return [];
  return fieldsAround(seed, true).filter((element) => !controlOf(element) && !effectOf(element)).map((element) => ({
    element, source: "caption", fit: FIT.inert, allowsInner: true,
    grade: Math.min(GRADE.part, Math.max(0, ...captionsOf(element).map((caption) => gradeOf(wanted, caption, "field")))),
  }));
}

/** Text inherits the clickability of what it lies in: a row, a tile, a chip. */
function liftFit(match, reading) {
  if (match.fit >= FIT.usable || isControl(match.element) || FIELD_WANTS.has(reading.want)) return match;
  const owner = lineage(match.element, 6).find((at) => isClickable(at) && (hasPointer(at) || boxOf(at).height < innerHeight / 2));
  return owner ? {...match, fit: Math.max(match.fit, Math.min(fitOf(owner, reading), hasPointer(owner) ? FIT.asked : FIT.usable))} : match;
}

/** Of two matches that lie one within the other, the one that a person means. */
function withoutNesting(matches) {
  const byElement = new Map();
  for (const match of matches) if (!(byElement.get(match.element)?.grade >= match.grade)) byElement.set(match.element, match);
  const dropped = new Set();
  for (const inner of byElement.values()) {
    for (const outer of lineage(inner.element, LABEL_DEPTH).slice(1).map((at) => byElement.get(at)).filter(Boolean)) {
      const outerWins = outer.grade > inner.grade || (isControl(outer.element) && !isControl(inner.element)) || (outer.fit > inner.fit && outer.grade >= inner.grade)
        || (!!surfaceOf(outer.element) && !surfaceOf(inner.element));
      dropped.add(outerWins ? inner : outer);
    }
  }
  return [...byElement.values()].filter((match) => !dropped.has(match));
}

const scopeWords = (reading) => reading.scopes.flatMap((scope) => scope.readings.flatMap((inner) => wordsOf(inner.name ?? "")));

function named(reading, region) {
  const wanted = phrase(reading.name, scopeWords(reading)), seeds = textSeeds(wanted, region);
  const marked = attributeSeeds(needlesOf(wanted), region, [...LABEL_ATTRIBUTES, ...HOOK_ATTRIBUTES]);
  const pool = new Set([...seeds, ...marked].flatMap((seed) => [...bearers(seed, reading)]));
  // A narrow scope may hold the field and not its label or column title.
  const few = region.roots[0] !== document.documentElement || reading.partial || /^(search|date|time)$/.test(wanted.key);
  if (few) for (const element of regionElements(region).filter(isField).slice(0, 200)) pool.add(element);
  const judge = (elements) => [...elements].filter((element) => inRegion(region, element))
    .map((element) => liftFit({element, fit: fitOf(element, reading)}, reading)).filter((match) => match.fit)
    .map((match) => ({...match, ...bestLabel(wanted, match.element, reading)}));
  const matches = judge(pool), inside = seeds.filter((seed) => inRegion(region, seed));
  if (!FIELD_WANTS.has(reading.want)) {
    matches.push(...inside.flatMap((seed) => [...partMatch(wanted, seed, reading), ...runMatch(wanted, seed, reading)]).map((match) => liftFit(match, reading)));
  }
  const isGood = (match) => match.fit >= FIT.usable && match.grade >= GRADE.part && isVisible(match);
  if (!matches.some(isGood) && (reading.want === "choice" || reading.kind === "dropdown")) {
    matches.push(...inside.flatMap((seed) => pickerMatches(wanted, seed)));
  }
  if (!matches.some(isGood) && !FIELD_WANTS.has(reading.want) && wanted.words.length <= 3) matches.push(...judge(iconsIn(region)));
  return withoutNesting(matches.filter((match) => match.grade && match.fit));
}

const isVisible = (match) => !!(match.surface ? isShown(match.surface) : surfaceOf(match.element));
