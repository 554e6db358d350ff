// Answers a query: every element that some reading of the step could mean. Python chooses among them.

let notes = {};

const MOST_DESCRIBED = 40;

function look({ readings }) {
  if (!document.body) return { found: [], frames: [], counted: null, missingScope: null };
  const missing = [],
    pool = [];
  let counted = null;
  readings.forEach((reading, index) => {
    notes = {};
    pool.push(...find(reading, wholePage()).map((match) => ({ ...match, reading: index })));
    if (reading.scopes.length) missing.push(notes.missingScope);
    if (notes.counted !== undefined) counted ??= notes.counted;
  });
  // The strongest come first, so a cut list still holds the winner and whatever ties with it.
  const weight = (match) =>
    (isVisible(match) ? 1000 : 0) + (match.grade >= GRADE.part ? 100 : 0) + match.fit * 10 + match.grade;
  const front = pool.length > MOST_DESCRIBED ? (match) => (isVeiled(match.element) ? 0 : 200) : () => 0;
  const kept = pool
    .map((match) => [weight(match) + front(match), match])
    .sort((a, b) => b[0] - a[0])
    .slice(0, MOST_DESCRIBED)
    .map(([, match]) => match);
  const stillFound = (match) => () => {
    const now = find(readings[match.reading], wholePage()),
      rivals = (list) =>
        list.filter((other) => isVisible(other) && other.grade >= match.grade && other.fit >= match.fit).length;
    return now.some((other) => other.element === match.element) && rivals(now) <= match.rivals;
  };
  for (const match of kept)
    match.rivals = pool.filter(
      (other) =>
        other.reading === match.reading && isVisible(other) && other.grade >= match.grade && other.fit >= match.fit,
    ).length;
  return {
    found: kept.map((match) => describe(match, stillFound(match))),
    frames: framesFor(readings),
    counted,
    missingScope: missing.length && missing.every(Boolean) ? missing.at(-1) : null,
  };
}

/** How many things the first reading that finds its scope names; several numbers where the page does not settle which. */
function count({ readings }) {
  let scopeFound = false,
    doubtful = false;
  for (const reading of document.body ? readings : []) {
    const sizes = [];
    within(reading.scopes, wholePage(), (region) => {
      scopeFound = true;
      const passes = FILTERS[reading.ordinal?.only ?? "visible"];
      const sets = reading.selector
        ? [bySelector(reading.selector, region).filter(isShown)]
        : countable(reading, region);
      sizes.push(...sets.map((items) => items.filter(passes).length));
      // "No orders" must not hold merely because we failed to see that a list holds orders.
      const nouns = wordsOf(reading.noun ?? "").map(singular);
      if (
        !sets.length &&
        nouns.length &&
        !saysNone(nouns) &&
        setsNamed(["item"], region).some((items) => items.length > 1)
      )
        doubtful = true;
      return [];
    });
    if (sizes.length) return { sizes, scopeFound, doubtful: false, frames: framesFor(readings) };
  }
  return { sizes: [], scopeFound, doubtful, frames: document.body ? framesFor(readings) : [] };
}
