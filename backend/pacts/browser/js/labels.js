// The best of all the labels by which an element could be known.

function looksLikeTitle(node) {
  const element = up(contentsOf(node).texts.find(isShown) ?? node) ?? elementOf(node),
    style = styleOf(element);
  return (
    !!closest(element, (at) => isHeading(at) || at.matches("legend,caption,summary")) ||
    Number(style.fontWeight) >= 600 ||
    parseFloat(style.fontSize) > 1.15 * parseFloat(styleOf(document.body).fontSize)
  );
}

const withoutCounts = (element) =>
  skipFields(element) ?? (/^\s*\(?\d{1,4}\+?\)?\s*$/.test(element.textContent) ? " " : null);

function generatedText(element) {
  const content = (side) => getComputedStyle(element, side).content.match(/^"(.*?)"/)?.[1] ?? "";
  return content("::before") + textOf(element) + content("::after");
}

/** Every [source, text, best grade] by which a person or a tester could know the element. */
function* labelsOn(element) {
  const control = controlOf(element),
    hidden = !surfaceOf(element);
  if (isControl(element) || isHeading(element) || isPicture(element) || control)
    yield ["name", accessibleName(element)];
  if (!control || /checkbox|radio/.test(control)) {
    yield [
      "text",
      hidden ? tidy(element.textContent) : textOf(element) || buttonValue(element) || generatedText(element),
    ];
    if (isClickable(element)) yield ["text", asLines(readText(element, withoutCounts)), GRADE.decorated];
  }
  const labels = [...labelsOf(element), ...referredBy(element, "aria-labelledby")].filter(
    (label) => label !== element && isShown(label),
  );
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

const hookKeys = (element) =>
  HOOK_ATTRIBUTES.map((name) => identifierWords(attribute(element, name)))
    .filter((words) => words.length)
    .flatMap((words) => [keyOf(words), keyOf(words.filter((word) => !HOOK_NOISE.has(word)))]);

const OWN_WORDS = wordSet("work business company contact personal primary login account mobile daytime home");

/** "Approver password" is the password box and "Work email" the email. "Cost price" and "Manager's email" are neither. */
function shortensLabel(wanted, element, labels) {
  const fitting = controlOf(element)
    ? labels.filter((label) => includesWords(wanted, label) && !/\w['’]s\b/.test(label))
    : [];
  const extras = (label) =>
    wordsOf(label).filter((word) => ![FILLER, FIELD_FILLER, new Set(wanted.words)].some((set) => set.has(word)));
  const typeSays = { tel: "phone" }[element.type] ?? element.type;
  return fitting.some(
    (label) =>
      hookKeys(element).includes(wanted.key) ||
      /^(search|filter)$/.test(wanted.key) ||
      (typeSays === wanted.key && (typeSays === "password" || extras(label).every((word) => OWN_WORDS.has(word)))) ||
      (wanted.words.length > 2 && keyOf(wordsOf(label)).startsWith(wanted.key) && !/\d/.test(label)) ||
      // People shorten the sentence beside a tick box to its subject.
      (/checkbox|radio/.test(controlOf(element)) && wordsOf(label).length >= wanted.words.length + 3),
  );
}

function bestLabel(wanted, element, reading) {
  let best = { grade: GRADE.none };
  const flavour = flavourOf(element),
    texts = [];
  const offer = (source, grade) => {
    if (grade > best.grade) best = { source, grade };
  };
  for (const [source, text, cap = GRADE.exact] of labelsOn(element)) {
    if (text) texts.push(text);
    offer(source, Math.min(cap, gradeOf(wanted, text, flavour)));
    if (best.grade === GRADE.exact) return best;
  }
  if (shortensLabel(wanted, element, texts)) offer("label", GRADE.loose);
  if (controlOf(element) && element.type === wanted.key && /date|time|color/.test(wanted.key))
    offer("label", GRADE.loose);
  if (wanted.key === "search" && controlOf(element) && isSearchField(element)) offer("label", GRADE.loose);
  if (/select|combo/.test(controlOf(element)) || (reading.partial && controlOf(element)))
    offer("text", Math.min(GRADE.loose, gradeOf(wanted, valueOf(element), "field")));
  if (isIconOnly(element) || reading.kind === "icon" || isShape(wanted))
    offer("icon", iconGrade(wanted, element, reading.kind === "icon", reading.scopes.length > 0));
  // An id never overrules a label that a person can read, unless the step plainly spells the id.
  const spellsHook = /^[\w.-]+$/.test(wanted.text) && /[_.-]|[a-z][A-Z]/.test(wanted.text);
  if ((spellsHook || !texts.some(hasWords)) && hookKeys(element).includes(wanted.key)) offer("hook", GRADE.loose);
  return best;
}

const isSearchField = (element) =>
  isTypable(element) && (roleOf(element) === "searchbox" || !!closest(element, "search,[role=search]"));
