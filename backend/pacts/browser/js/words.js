// How well a label on the page fits the words of a step. The grades mirror `Grade` in model/element.py.

const GRADE = { none: 0, loose: 1, part: 2, decorated: 3, exact: 4 };

const tidy = (text) =>
  text
    .replace(/[\u200b-\u200d\ufeff\u00ad\ufe0f]/g, "")
    .replace(/[‘’`´]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/…/g, "...")
    .replace(/\s+/g, " ")
    .trim();
const unaccented = (text) => (/[^\0-\x7f]/.test(text) ? text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "") : text);
const fold = (text) => unaccented(tidy(text)).toLowerCase();

// Signs, currencies and the marks in "C++" or "A-" change what a label means. Other punctuation does not.
const TOKEN =
  /(?<![\p{L}\p{N}])-\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*|\b(?:[a-z]|ab)(?:\+\+|[#+-])(?![\p{L}\p{N}])|[\p{L}\p{M}]+|[\p{Sc}%]/gu;
const wordsOf = (text) =>
  (fold(text).replace(/'/g, "").replace(/&/g, " and ").match(TOKEN) ?? []).map((word) => word.replace(/\.00$/, ""));
const keyOf = (words) => words.map((word) => (/\d/.test(word) ? `<${word}>` : word)).join("");
const identifierWords = (text) => wordsOf(text.replace(/([a-z])([A-Z])/g, "$1 $2"));
const singular = (word) =>
  word.length > 3
    ? word
        .replace(/ies$/, "y")
        .replace(/(x|ch|sh|ss)es$/, "$1")
        .replace(/([^s])s$/, "$1")
    : word;
const wordSet = (text) => new Set(text.split(" "));

const FILLER = wordSet("the a an your my our please now here this");
const FIELD_FILLER = wordSet(
  "enter select choose pick input what whats is address number full write leave optional required",
);
const ICON_FILLER = wordSet("item row record entry button icon dialog modal for from");
// A label with one of these among its extra words is about something else than the step.
const DISTANCING = wordSet(
  "confirm confirmation repeat retype re again verify old new previous of for friend friends " +
    "other another parent backup secondary alternate alternative recovery emergency referrer referred referral second " +
    "additional their not no dont never stop without unsubscribe disable opt hide except all cc bcc recipient partner",
);
// After a dash or in brackets, these make it another thing of the same name: "Plan (copy)", "Admin - billing only".
const NARROWING = wordSet(
  "copy old archived deleted backup duplicate only all other another emergency confirm repeat again secondary alternate previous not except",
);
const ASIDE =
  /\s*[([](?:[^\p{L}]*\d[^\p{L}]*(?:\p{L}+ ?\p{L}*)?|[\p{Sc}%*]|in \p{L}+|[kmc]?[gml]|lbs?|oz|ft|px|[kmgt]b|ms|s|min|mins|minutes|seconds|hours|days|years|usd|eur|gbp|°?[cf]|optional|required|default|recommended|current|you|me|new|opens in.*|(?:ctrl|alt|cmd|⌘).*)[)\]]/giu;
const PRICE_OR_SHORTCUT = /\s+(?:\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?\p{Sc}|(?:ctrl|alt|cmd|shift)\+\S+|⌘\S+)$/iu;
const SEGMENT = /\s[-–—|·•/]\s|[:,;]\s|\s*[()[\]\n]\s*/;

/** The words of a step, prepared once for many comparisons. `context` holds the words of its scopes. */
function phrase(text, context = []) {
  const words = wordsOf(text);
  return { text, words, key: keyOf(words), symbols: fold(text).replace(/\s/g, ""), context: new Set(context) };
}

/** Filler may be added or left out, but not swapped: "Document number" is not "Document address". */
function sameWithout(wanted, have, ...fillers) {
  const core = (words) => keyOf(words.filter((word) => !fillers.some((set) => set.has(word))));
  const adds = (words, others) =>
    words.some((word) => !FILLER.has(word) && !others.includes(word) && fillers.some((set) => set.has(word)));
  return (
    core(wanted.words) !== "" &&
    core(wanted.words) === core(have) &&
    !(adds(wanted.words, have) && adds(have, wanted.words))
  );
}

/** `flavour` says what the label is on: a "command" must not do more than the step says; a "field" has wordy labels. */
function gradeOf(wanted, label, flavour) {
  if (!label) return GRADE.none;
  if (!wanted.key) return fold(label).replace(/\s/g, "") === wanted.symbols ? GRADE.exact : GRADE.none;
  if (label.length > wanted.text.length + 200) return GRADE.none;
  const have = wordsOf(label);
  if (keyOf(have) === wanted.key) return GRADE.exact;
  const bare = wordsOf(tidy(label).replace(ASIDE, ""));
  if (keyOf(bare) === wanted.key) return GRADE.decorated;
  return fitsLoosely(wanted, label, bare, flavour) ? GRADE.loose : GRADE.none;
}

function fitsLoosely(wanted, label, bare, flavour) {
  if (sameWithout(wanted, bare, FILLER)) return true;
  if (keyOf(wordsOf(tidy(label).replace(PRICE_OR_SHORTCUT, ""))) === wanted.key) return true;
  if (flavour === "icon") return sameWithout(wanted, bare, FILLER, ICON_FILLER, wanted.context);
  if (flavour === "command") return wanted.context.size > 0 && sameWithout(wanted, bare, FILLER, wanted.context);
  if (
    flavour === "field" &&
    sameWithout(wanted, bare.slice(bare[0] === "type" && bare[1] !== "of"), FILLER, FIELD_FILLER, wanted.context)
  )
    return true;
  // The first line of a list is not the name of the list.
  const segments = flavour === "text" && label.includes("\n") ? [] : label.split(SEGMENT).filter(Boolean);
  if (bare.some((word) => NARROWING.has(word) && !wanted.words.includes(word))) return false;
  if (
    flavour === "field" &&
    label.split(/ or /i).length === 2 &&
    label.split(/ or /i).some((side) => sameWithout(wanted, wordsOf(side), FILLER, FIELD_FILLER))
  )
    return true;
  const named = flavour === "record" ? segments : segments.slice(0, 1);
  return segments.length > 1 && named.some((segment) => keyOf(wordsOf(segment)) === wanted.key);
}

/** Whether the label has the step's words in order, and nothing that turns it to another subject. */
function includesWords(wanted, label) {
  const needed = wanted.words.filter((word) => !FILLER.has(word));
  let at = 0;
  for (const word of wordsOf(label)) {
    if (at < needed.length && singular(word) === singular(needed[at])) at++;
    else if (DISTANCING.has(word) && !(needed[0] === "search" && word === "for")) return false;
  }
  return at === needed.length && at > 0;
}

/** Whether the label has the step's words side by side. */
function mentions(wanted, label) {
  return wanted.words.length > 0 && ` ${wordsOf(label).join(" ")} `.includes(` ${wanted.words.join(" ")} `);
}
