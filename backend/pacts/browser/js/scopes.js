// Narrows a search to the places that its scopes name.

function strongest(matches) {
  const visible = matches.filter((match) => match.roots || isVisible(match));
  const rank = (match) =>
    (isVeiled(match.element) ? 0 : 100) +
    (match.grade >= GRADE.part ? 50 : 0) +
    match.fit * 10 +
    Math.min(match.grade, GRADE.decorated);
  const top = Math.max(...visible.map(rank));
  return visible.filter((match) => rank(match) === top);
}

/** The places that a scope names, under its best reading. */
function placesFor(scope, region) {
  const asAnchor = scope.relation !== "in" && scope.relation !== "under";
  const found = scope.readings
    .map((reading) => {
      if (!asAnchor || reading.ordinal || isAreaKind(reading.kind)) return find({ ...reading, want: "area" }, region);
      const kinded =
        reading.kind || reading.selector
          ? find({ ...reading, want: "any" }, region).map((match) => ({ ...match, anchor: match.element }))
          : null;
      // What a person takes for a heading need not be marked as one.
      if (kinded && (reading.kind !== "heading" || !reading.name || kinded.some(isVisible))) return kinded;
      return within(reading.scopes, region, (inner) =>
        bestAnchors(anchorsFor(phrase(reading.name), inner, reading.partial)).map(({ node, grade }) => ({
          element: elementOf(node),
          surface: node,
          anchor: node,
          grade,
          fit: FIT.usable,
        })),
      );
    })
    // A link to some things does not make the site's navigation "the list of" them.
    .map((places) =>
      places.filter(({ element }) => !(/^list of /i.test(scope.text) && closest(element, "nav,[role=navigation]"))),
    )
    .map(strongest);
  const isSure = (places) => places.some((place) => place.grade >= GRADE.part && place.fit > FIT.inert);
  const places = found.find(isSure) ?? found.find((some) => some.length) ?? [];
  if (!places.length) notes.missingScope ??= scope.text;
  return places;
}

function inScope(scope, region, collect) {
  let places = placesFor(scope, region);
  // "The list" says only that it is some list; the step's own words must tell which.
  if (places.length > 1 && scope.readings[0].kind === "list" && !scope.readings[0].name)
    places = [{ roots: outermost(places.map(({ element }) => element)) }];
  const found = places.flatMap((place) => {
    if (scope.relation in DIRECTIONS) return toward(scope.relation, place.anchor ?? place.element, collect(region));
    const inside =
      place.roots || !place.anchor ? collect(overlap(region, regionOf(place.roots ?? [place.element]))) : [];
    // A row of divs has no stated edge, so what lies just outside our guess may still be its own.
    const isExact = !place.anchor || (place.roots && (inside.some(isVisible) || isRecord(place.element)));
    return isExact ? inside.map((match) => ({ ...match, tightness: 2 })) : near(place.anchor, region, collect);
  });
  const tightest = Math.max(...found.map((match) => match.tightness ?? 2));
  return found.filter((match) => (match.tightness ?? 2) === tightest);
}

/** Scopes come innermost first. */
const within = (scopes, region, collect) =>
  scopes.reduce((inner, scope) => (outer) => inScope(scope, outer, inner), collect)(region);

function find(reading, region) {
  const holder = reading.scopes[0];
  // "The dialog for Bo" holds its anchor instead of lying near it.
  if (holder?.relation === "near" && reading.kind in AREA_KINDS && !reading.name && !reading.ordinal) {
    const anchors = placesFor(
      { ...holder, readings: holder.readings.map((inner) => ({ ...inner, partial: true })) },
      region,
    );
    const holding = areas(reading, region).filter((area) =>
      anchors.some(({ element }) => holds(area.element, element)),
    );
    if (holding.length) return holding;
  }
  const matches = within(reading.scopes, region, (inner) => direct(reading, inner));
  const isBetter = (a, b) => a.grade * 10 + a.fit > b.grade * 10 + b.fit,
    unique = new Map();
  for (const match of matches)
    if (!unique.has(match.element) || isBetter(match, unique.get(match.element))) unique.set(match.element, match);
  return reading.place ? furthest(reading.place, [...unique.values()]) : [...unique.values()];
}

const EDGES = {
  top: (box) => -box.top,
  bottom: (box) => box.bottom,
  left: (box) => -box.left,
  right: (box) => box.right,
};

/** Of equally good matches, those nearest to the edges that a step names: "at the top right". */
function furthest(place, matches) {
  const best = strongest(matches),
    boxFor = (match) => boxOf(surfaceOf(match.element) ?? match.element);
  return place.split(/[ -]/).reduce(
    (kept, edge) => {
      const reach = (match) => EDGES[edge](boxFor(match)),
        most = Math.max(...kept.map(reach));
      return kept.filter((match) => reach(match) > most - 24);
    },
    best.length ? best : matches,
  );
}

/** For each visible frame, how many of each reading's outer scopes it already lies in. */
function framesFor(readings) {
  const frames = elementsIn(document.documentElement).filter(
    (element) => element.matches("iframe,frame") && isShown(element),
  );
  const covered = (reading, frame) => {
    for (let inner = 0; inner < reading.scopes.length; inner++) {
      const outer = reading.scopes.slice(inner);
      if (
        outer.every((scope) => /^(in|under)$/.test(scope.relation)) &&
        within(outer, wholePage(), (region) => (inRegion(region, frame) ? [plainly(frame)] : [])).length
      )
        return outer.length;
    }
    return 0;
  };
  return frames.map((frame) => ({
    id: register({ element: frame }),
    veiled: isVeiled(frame),
    covered: readings.map((reading) => covered(reading, frame)),
  }));
}
