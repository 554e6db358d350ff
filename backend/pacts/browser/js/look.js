// Answers a query: every element that some reading of the step could mean. Python chooses among them.

let notes = {};

const isSubmit = (element) => element.matches("button,input") && /^(submit|image)$/.test(element.type) && !!element.form;
const plainly = (element, source = "name") => ({element, grade: GRADE.exact, fit: FIT.asked, source});

function bySelector(selector, region) {
  if (/^\(?\.?\//.test(selector)) {
    const result = document.evaluate(selector, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({length: result.snapshotLength}, (_, at) => elementOf(result.snapshotItem(at))).filter((element) => inRegion(region, element));
  }
  return regionElements(region).filter((element) => element.matches(selector));
}

/** A field that has no label of its own, alone under a title: "the Request body box". */
function fieldsUnderTitle(reading, region) {
  const isUnlabelled = (field) => controlOf(field) === "file" || !labelsOf(field).some(isShown) && !captionsOf(field).some((caption) => /:$/.test(caption));
  return anchorsFor(phrase(reading.name), region, false).filter(({node, grade}) => grade >= GRADE.decorated && !closest(node, isControl)).flatMap(({node}) => {
    if (!looksLikeTitle(node) && reading.want !== "file") return [];
    const roots = sectionOf(node), fields = roots.filter(isElement).flatMap(fieldsIn).filter((field) => fitOf(field, reading) >= FIT.usable);
    const typed = fields.filter((field) => fitOf(field, {...reading, kind: null}) === FIT.asked), pool = typed.length ? typed : fields;
    if (roots.length === 1 && !pool.length && roots[0] === node) return [];
    if (!pool.length && !roots.some((root) => isElement(root) && fieldsIn(root).length)) return segmentedField(roots);
    const isCaptioned = (field) => reading.want !== "file" && captionsOf(field).some((caption) => !isHint(caption)) && piecesOf(up(field)).length > 1
      && captionsOnSide("left", field, field).settled;
    return pool.length === 1 && isUnlabelled(pool[0]) && !isCaptioned(pool[0]) ? [{element: pool[0], grade: GRADE.loose, fit: FIT.usable, source: "caption"}] : [];
  });
}

const segmentedField = (roots) => roots.filter((root) => isElement(root) && segmentsOf(root).length)
  .map((element) => ({element, grade: GRADE.loose, fit: FIT.usable, source: "caption"}));

const LOGIN_WORDS = /user|e-?mail|login|account|phone|\bid\b/i;
const LOGIN_BUTTON = /^(log|sign) ?(me )?(in|on)( now)?$|^(submit|continue|next|enter|go)$/i;

/** The parts of a login form, known by their place around the password field. */
function loginParts(want, region) {
  const all = unveiled(regionElements(region).filter((element) => isControl(element) && surfaceOf(element)));
  const passwords = all.filter((element) => element.type === "password");
  const isSignUp = (field) => attribute(field, "autocomplete") === "new-password" || passwords.some((other) => other !== field && other.form && other.form === field.form);
  const own = passwords.length > 1 ? passwords.filter((field) => !isSignUp(field)) : passwords;
  if (want === "password") return own;
  const texts = all.filter((element) => controlOf(element) === "text" && element.type !== "password" && !isSearchField(element));
  const anchors = own.length ? own : texts.filter((field) => LOGIN_WORDS.test(`${accessibleName(field)} ${field.name} ${captionsOf(field)}`));
  if (want === "username") {
    return own.length ? own.flatMap((field) => texts.filter((text) => all.indexOf(text) < all.indexOf(field) && text.form === field.form).slice(-1)) : anchors;
  }
  return anchors.flatMap((field) => {
    const after = all.slice(all.indexOf(field)).filter((element) => isCommand(element) && (!field.form || holds(field.form, element) || element.form === field.form));
    const worded = after.filter((element) => LOGIN_BUTTON.test(accessibleName(element)));
    return (worded.length ? worded : after.filter(isSubmit)).slice(0, worded.length ? 1 : undefined);
  });
}

function focused() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element && !element.matches("iframe,frame") && (element !== document.body || element.isContentEditable) && document.hasFocus() ? [element] : [];
}

function withoutName(reading, region) {
  const fits = (element) => surfaceOf(element) && (KIND_FITS[reading.kind]?.(element) ?? fitOf(element, reading)) === FIT.asked && fitOf(element, reading);
  const isPlainKind = reading.kind === "heading" ? isHeading : reading.kind === "columnheader" ? isHeaderCell : (element) => isControl(element) || isPicture(element) || controlOf(element);
  const found = regionElements(region).filter((element) => isPlainKind(element) && fits(element));
  const buttons = reading.kind === "button" && !found.length ? regionElements(region).filter((element) => isCommand(element) && isShown(element)) : [];
  return outermost([...found, ...buttons]).map((element) => plainly(element));
}

/** The matches for a reading's own words, its scopes aside. */
function direct(reading, region) {
  const {want, kind, name} = reading;
  if (reading.selector) return bySelector(reading.selector, region).map((element) => ({...plainly(element, "selector"), suits: fitOf(element, reading) > FIT.inert}));
  if (reading.point) return atPoint(reading.point, region);
  if (reading.ordinal) return byOrdinal(reading, region);
  if (want === "focused") return focused().map((element) => plainly(element));
  if (/^(username|password|login)$/.test(want)) return loginParts(want, region).map((element) => plainly(element));
  if (want === "value" && name) return values(reading, region);
  if (want === "area" && kind !== "tab" && kind in KIND_FITS && kind !== "menu" && (name || kind === "image")) {
    return (name ? named : withoutName)({...reading, want: "any"}, region).map((match) => ({...match, roots: [frameOf(match.element), ...panelsOf(match.element)]}));
  }
  if (want === "surroundings") return name ? named({...reading, want: "field"}, region).filter(isVisible).map(withSurroundings) : [];
  if (isAreaKind(kind) && !name && FIELD_WANTS.has(want)) return [];
  if (want === "area" || (isAreaKind(kind) && (!name || /^(any|value)$/.test(want) && kind !== "menu"))) return areas(reading, region);
  if (RECORD_KINDS.has(kind) && want === "option") return areas(reading, region).map((row) => ({...row, element: openerOf(row.element, reading)}));
  if (!name) return withoutName(reading, region);
  const matches = named(reading, region).filter(({element}) => want !== "option" || element.localName !== "option");
  if (want === "option") matches.push(...nativeOptions(phrase(name), region));
  if (want === "click" && !matches.some(isVisible) && region.roots.length === 1 && roleOf(elementOf(region.roots[0])) === "row") return cellOpeners(reading, region);
  const wantsField = FIELD_WANTS.has(want) || /^(field|textarea|dropdown|slider)$/.test(kind ?? "");
  return wantsField && !matches.some((match) => isVisible(match) && match.fit > FIT.inert) ? [...matches, ...fieldsUnderTitle(reading, region)] : matches;
}

/** "The customer name in the first row": what opens the row's cell in that column. */
function cellOpeners(reading, region) {
  const column = phrase(reading.name.replace(/ (name|value|number|link)$/i, ""));
  const cells = [...cellsTitled(phrase(reading.name), region), ...cellsTitled(column, region)];
  return cells.map((match) => ({...match, grade: GRADE.loose, fit: FIT.usable, element: openerOf(match.element, reading)}));
}

/** A point that the step gives: within its scope where it has one, else in the viewport. */
function atPoint([x, y], region) {
  const origin = region.roots[0] === document.documentElement ? {x: 0, y: 0} : boxOf(region.roots[0]);
  const element = elementAt(origin.x + x, origin.y + y);
  if (!element || window !== window.top) return [];
  return [{...plainly(element, "point"), spot: [origin.x + x - boxOf(element).x, origin.y + y - boxOf(element).y, 0, 0].map(Math.round)}];
}

/** A field with its caption, hint and error text: as much around it as holds no other field. */
function withSurroundings(match) {
  const own = lineage(match.element, CAPTION_LEVELS).filter((at) => !isPageLevel(at) && fieldsIn(at).length <= 1).at(-1) ?? match.element;
  const siblings = [...kids(up(own))], after = siblings.slice(siblings.indexOf(own) + 1);
  const end = after.findIndex((node) => isElement(node) && (fieldsIn(node).length || node.matches("label,button")));
  const roots = [own, ...own === match.element || own.localName === "label" ? after.slice(0, end < 0 ? 2 : end) : [], ...referredBy(match.element, "aria-describedby")];
  return {...match, roots, value: shownText(roots, false)};
}

/** Native dropdowns and lists that offer the option. The match is the dropdown. */
function nativeOptions(wanted, region) {
  return regionElements(region).filter((element) => element.localName === "select" && isShown(element)).map((element) => ({
    element, source: "text", fit: FIT.asked, grade: Math.max(0, ...[...element.options].map((option) => gradeOf(wanted, option.label, "text"))),
  })).filter((match) => match.grade);
}

function strongest(matches) {
  const visible = matches.filter((match) => match.roots || isVisible(match));
  const rank = (match) => (isVeiled(match.element) ? 0 : 100) + (match.grade >= GRADE.part ? 50 : 0) + match.fit * 10 + Math.min(match.grade, GRADE.decorated);
  const top = Math.max(...visible.map(rank));
  return visible.filter((match) => rank(match) === top);
}

/** The places that a scope names, under its best reading. */
function placesFor(scope, region) {
  const asAnchor = scope.relation !== "in" && scope.relation !== "under";
  const found = scope.readings.map((reading) => {
    if (!asAnchor || reading.ordinal || isAreaKind(reading.kind)) return find({...reading, want: "area"}, region);
    const kinded = reading.kind || reading.selector ? find({...reading, want: "any"}, region).map((match) => ({...match, anchor: match.element})) : null;
    // What a person takes for a heading need not be marked as one.
    if (kinded && (reading.kind !== "heading" || !reading.name || kinded.some(isVisible))) return kinded;
    return within(reading.scopes, region, (inner) => bestAnchors(anchorsFor(phrase(reading.name), inner, reading.partial))
      .map(({node, grade}) => ({element: elementOf(node), surface: node, anchor: node, grade, fit: FIT.usable})));
  }).map(strongest);
  const isSure = (places) => places.some((place) => place.grade >= GRADE.part && place.fit > FIT.inert);
  const places = found.find(isSure) ?? found.find((some) => some.length) ?? [];
  if (!places.length) notes.missingScope ??= scope.text;
  return places;
}

function inScope(scope, region, collect) {
  let places = placesFor(scope, region);
  // "The list" says only that it is some list; the step's own words must tell which.
  if (places.length > 1 && scope.readings[0].kind === "list" && !scope.readings[0].name) places = [{roots: outermost(places.map(({element}) => element))}];
  const found = places.flatMap((place) => {
    if (scope.relation in DIRECTIONS) return toward(scope.relation, place.anchor ?? place.element, collect(region));
    const inside = place.roots || !place.anchor ? collect(overlap(region, regionOf(place.roots ?? [place.element]))) : [];
    // A row of divs has no stated edge, so what lies just outside our guess may still be its own.
    const isExact = !place.anchor || (place.roots && (inside.some(isVisible) || isRecord(place.element)));
    return isExact ? inside.map((match) => ({...match, tightness: 2})) : near(place.anchor, region, collect);
  });
  const tightest = Math.max(...found.map((match) => match.tightness ?? 2));
  return found.filter((match) => (match.tightness ?? 2) === tightest);
}

/** Scopes come innermost first. */
const within = (scopes, region, collect) => scopes.reduce((inner, scope) => (outer) => inScope(scope, outer, inner), collect)(region);

function find(reading, region) {
  const holder = reading.scopes[0];
  // "The dialog for Bo" holds its anchor instead of lying near it.
  if (holder?.relation === "near" && reading.kind in AREA_KINDS && !reading.name && !reading.ordinal) {
    const anchors = placesFor({...holder, readings: holder.readings.map((inner) => ({...inner, partial: true}))}, region);
    const holding = areas(reading, region).filter((area) => anchors.some(({element}) => holds(area.element, element)));
    if (holding.length) return holding;
  }
  const matches = within(reading.scopes, region, (inner) => direct(reading, inner));
  const isBetter = (a, b) => a.grade * 10 + a.fit > b.grade * 10 + b.fit, unique = new Map();
  for (const match of matches) if (!unique.has(match.element) || isBetter(match, unique.get(match.element))) unique.set(match.element, match);
  return reading.place ? furthest(reading.place, [...unique.values()]) : [...unique.values()];
}

const EDGES = {top: (box) => -box.top, bottom: (box) => box.bottom, left: (box) => -box.left, right: (box) => box.right};

/** Of equally good matches, those nearest to the edges that a step names: "at the top right". */
function furthest(place, matches) {
  const best = strongest(matches), boxFor = (match) => boxOf(surfaceOf(match.element) ?? match.element);
  return place.split(/[ -]/).reduce((kept, edge) => {
    const reach = (match) => EDGES[edge](boxFor(match)), most = Math.max(...kept.map(reach));
    return kept.filter((match) => reach(match) > most - 24);
  }, best.length ? best : matches);
}

/** For each visible frame, how many of each reading's outer scopes it already lies in. */
function framesFor(readings) {
  const frames = elementsIn(document.documentElement).filter((element) => element.matches("iframe,frame") && isShown(element));
  const covered = (reading, frame) => {
    for (let inner = 0; inner < reading.scopes.length; inner++) {
      const outer = reading.scopes.slice(inner);
      if (outer.every((scope) => /^(in|under)$/.test(scope.relation))
        && within(outer, wholePage(), (region) => inRegion(region, frame) ? [plainly(frame)] : []).length) return outer.length;
    }
    return 0;
  };
  return frames.map((frame) => ({id: register({element: frame}), veiled: isVeiled(frame), covered: readings.map((reading) => covered(reading, frame))}));
}

const MOST_DESCRIBED = 40;

function look({readings}) {
  if (!document.body) return {found: [], frames: [], counted: null, missingScope: null};
  const missing = [], pool = [];
  let counted = null;
  readings.forEach((reading, index) => {
    notes = {};
    pool.push(...find(reading, wholePage()).map((match) => ({...match, reading: index})));
    if (reading.scopes.length) missing.push(notes.missingScope);
    if (notes.counted !== undefined) counted ??= notes.counted;
  });
  // The strongest come first, so a cut list still holds the winner and whatever ties with it.
  const weight = (match) => (isVisible(match) ? 1000 : 0) + (match.grade >= GRADE.part ? 100 : 0) + match.fit * 10 + match.grade;
  const front = pool.length > MOST_DESCRIBED ? (match) => isVeiled(match.element) ? 0 : 200 : () => 0;
  const kept = pool.map((match) => [weight(match) + front(match), match]).sort((a, b) => b[0] - a[0]).slice(0, MOST_DESCRIBED).map(([, match]) => match);
  const stillFound = (match) => () => {
    const now = find(readings[match.reading], wholePage()), rivals = (list) => list.filter((other) => isVisible(other) && other.grade >= match.grade && other.fit >= match.fit).length;
    return now.some((other) => other.element === match.element) && rivals(now) <= match.rivals;
  };
  for (const match of kept) match.rivals = pool.filter((other) => other.reading === match.reading && isVisible(other) && other.grade >= match.grade && other.fit >= match.fit).length;
  return {
    found: kept.map((match) => describe(match, stillFound(match))), frames: framesFor(readings),
    counted, missingScope: missing.length && missing.every(Boolean) ? missing.at(-1) : null,
  };
}

/** How many things the first reading that finds its scope names; several numbers where the page does not settle which. */
function count({readings}) {
  let scopeFound = false, doubtful = false;
  for (const reading of document.body ? readings : []) {
    const sizes = [];
    within(reading.scopes, wholePage(), (region) => {
      scopeFound = true;
      const passes = FILTERS[reading.ordinal?.only ?? "visible"];
      const sets = reading.selector ? [bySelector(reading.selector, region).filter(isShown)] : countable(reading, region);
      sizes.push(...sets.map((items) => items.filter(passes).length));
      // "No orders" must not hold merely because we failed to see that a list holds orders.
      const nouns = wordsOf(reading.noun ?? "").map(singular);
      if (!sets.length && nouns.length && !saysNone(nouns) && setsNamed(["item"], region).some((items) => items.length > 1)) doubtful = true;
      return [];
    });
    if (sizes.length) return {sizes, scopeFound, doubtful: false, frames: framesFor(readings)};
  }
  return {sizes: [], scopeFound, doubtful, frames: document.body ? framesFor(readings) : []};
}
