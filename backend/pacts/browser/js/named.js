// Elements that bear the name that a step gives. Each match says how well (grade), where (source) and as what (fit).

const referrers = memo((root) => {
  const index = new Map();
  for (const element of root.querySelectorAll("[aria-labelledby]")) {
    for (const label of referredBy(element, "aria-labelledby"))
      index.set(label, [...(index.get(label) ?? []), element]);
  }
  return index;
});

const LABEL_DEPTH = 12;
/** The elements that a seed could be the label of. */
function* bearers(seed, reading) {
  const chain = lineage(seed, LABEL_DEPTH),
    control = chain.find(isControl);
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
  if (
    !control &&
    !chain.some((at) => at.localName === "label" && at.control && isField(at.control) && reading.kind !== "text")
  ) {
    yield* takeWhile(
      chain.slice(0, 5),
      (at) => !isPageLevel(at) && at.childElementCount < 50 && at.textContent.length < reading.name.length * 2 + 200,
    );
  }
}

/** A line of its own in a larger control, such as the title in a card that is one link. */
function partMatch(wanted, seed, reading) {
  const owner = lineage(seed, LABEL_DEPTH).find((at) => isControl(at) && !controlOf(at));
  const line = owner && lineage(seed).find((at) => isBlock(at) || separatorAround(at) || at === owner);
  if (!owner || line === owner || gradeOf(wanted, textOf(line), "command") < GRADE.decorated) return [];
  const isShortCommand =
    roleOf(owner) === "button" && wordsOf(textOf(owner)).length <= 3 && boxOf(owner).height < 2 * boxOf(line).height;
  return isShortCommand
    ? []
    : [{ element: owner, surface: line, source: "text", grade: GRADE.part, fit: fitOf(owner, reading) }];
}

/** Bare text between other things: "Figs" in `<li>Figs <button>Remove</button></li>`. */
function runMatch(wanted, seed, reading) {
  const element = up(seed),
    grade = gradeOf(wanted, seed.data, "command");
  if (grade < GRADE.decorated || closest(seed, (at) => isControl(at) || at.localName === "label") || !isShown(seed))
    return [];
  const rest = [...kids(element)].filter((kid) => kid !== seed && isShown(kid));
  if (rest.some((kid) => isText(kid) || !(isClickable(kid) || separatorAround(kid) || !hasWords(textOf(kid)))))
    return [];
  return [
    { element, surface: seed, source: "text", grade: Math.min(grade, GRADE.decorated), fit: fitOf(element, reading) },
  ];
}

/** A drawn dropdown has no role: it is the clickable thing that the caption points at. */
function pickerMatches(wanted, seed) {
  if (closest(seed, isControl) || !isShown(seed)) return [];
  return fieldsAround(seed, true)
    .filter((element) => !controlOf(element) && !effectOf(element))
    .map((element) => ({
      element,
      source: "caption",
      fit: FIT.inert,
      allowsInner: true,
      grade: Math.min(
        GRADE.part,
        Math.max(0, ...captionsOf(element).map((caption) => gradeOf(wanted, caption, "field"))),
      ),
    }));
}

/** Text inherits the clickability of what it lies in: a row, a tile, a chip. */
function liftFit(match, reading) {
  if (match.fit >= FIT.usable || isControl(match.element) || FIELD_WANTS.has(reading.want)) return match;
  const owner = lineage(match.element, 6).find(
    (at) => isClickable(at) && (hasPointer(at) || boxOf(at).height < innerHeight / 2),
  );
  return owner
    ? {
        ...match,
        fit: Math.max(match.fit, Math.min(fitOf(owner, reading), hasPointer(owner) ? FIT.asked : FIT.usable)),
      }
    : match;
}

/** Of two matches that lie one within the other, the one that a person means. */
function withoutNesting(matches) {
  const byElement = new Map();
  for (const match of matches)
    if (!(byElement.get(match.element)?.grade >= match.grade)) byElement.set(match.element, match);
  const dropped = new Set();
  for (const inner of byElement.values()) {
    for (const outer of lineage(inner.element, LABEL_DEPTH)
      .slice(1)
      .map((at) => byElement.get(at))
      .filter(Boolean)) {
      const outerWins =
        outer.grade > inner.grade ||
        (isControl(outer.element) && !isControl(inner.element)) ||
        (outer.fit > inner.fit && outer.grade >= inner.grade) ||
        (!!surfaceOf(outer.element) && !surfaceOf(inner.element));
      dropped.add(outerWins ? inner : outer);
    }
  }
  return [...byElement.values()].filter((match) => !dropped.has(match));
}

const scopeWords = (reading) =>
  reading.scopes.flatMap((scope) => scope.readings.flatMap((inner) => wordsOf(inner.name ?? "")));

function named(reading, region) {
  const wanted = phrase(reading.name, scopeWords(reading)),
    seeds = textSeeds(wanted, region);
  const marked = attributeSeeds(wanted, region, [...LABEL_ATTRIBUTES, ...HOOK_ATTRIBUTES]);
  const pool = new Set([...seeds, ...marked].flatMap((seed) => [...bearers(seed, reading)]));
  // A narrow scope may hold the field and not its label or column title.
  const few =
    region.roots[0] !== document.documentElement || reading.partial || /^(search|date|time)$/.test(wanted.key);
  if (few) for (const element of regionElements(region).filter(isField).slice(0, 200)) pool.add(element);
  const judge = (elements) =>
    [...elements]
      .filter((element) => inRegion(region, element))
      .map((element) => liftFit({ element, fit: fitOf(element, reading) }, reading))
      .filter((match) => match.fit)
      .map((match) => ({ ...match, ...bestLabel(wanted, match.element, reading) }));
  const matches = judge(pool),
    inside = seeds.filter((seed) => inRegion(region, seed));
  if (!FIELD_WANTS.has(reading.want)) {
    matches.push(
      ...inside
        .flatMap((seed) => [...partMatch(wanted, seed, reading), ...runMatch(wanted, seed, reading)])
        .map((match) => liftFit(match, reading)),
    );
  }
  const isGood = (match) => match.fit >= FIT.usable && match.grade >= GRADE.part && isVisible(match);
  if (!matches.some(isGood) && (reading.want === "choice" || reading.kind === "dropdown")) {
    matches.push(...inside.flatMap((seed) => pickerMatches(wanted, seed)));
  }
  if (!matches.some(isGood) && !FIELD_WANTS.has(reading.want) && wanted.words.length <= 3)
    matches.push(...judge(iconsIn(region, wanted, reading.kind === "icon")));
  return withoutNesting(matches.filter((match) => match.grade && match.fit));
}

const isVisible = (match) => !!(match.surface ? isShown(match.surface) : surfaceOf(match.element));
