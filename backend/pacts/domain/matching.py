"""When two texts say the same thing: for checks, and for reading a field back."""

from __future__ import annotations

import operator
import re
import unicodedata
from decimal import Decimal

from pacts.domain.dates import same_moment

# Joiners, soft hyphens and marks of writing direction: a person sees none of them.
_UNSEEN = "\u200b\u200c\u200d\ufeff\u00ad\ufe0f\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
LOOKALIKES = str.maketrans(
    dict.fromkeys(_UNSEEN)
    | dict.fromkeys("‘’`´", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | {"…": "..."}
)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
# It stands for the space where a line is cut off. A person knows a title by its beginning, but cannot read what begins later.
CUT = "\ue000"
_UNTELLING = {"the", "a", "an", "this", "that", "is", "are", "was", "were", "has", "have", "been", "my", "your"}
# With one of these, a sentence does not say that the thing is so.
_HEDGES = {
    "not",
    "no",
    "never",
    "nothing",
    "unable",
    "failed",
    "will",
    "would",
    "may",
    "if",
    "being",
    "partly",
    "partially",
    "almost",
}
_LONGEST_CLAUSE = 120
_CLAUSE_END = re.compile(r"\n|[.!?;:,] | [-|·•/] |[()]| (?:and|but|so|because|until|unless|if|when|please) ")
_DENIAL = re.compile(
    r"(?:\b(?:not(?! only)|never|cannot|no longer|(?:unable|failed|fails?) to|nothing|none of)|n't|^no|\b(?:is|are|was|were|has|have|found) no"
    r"|^0 (?:results?|matches)) (?!\d)"
)
_QUALIFIER = re.compile(
    r"\b(?:partially|partly|almost|nearly|half|non|awaiting|did you mean|yet to be|(?:mark|set|flag)(?: \w+)? as|mark|make) [\"']?\Z"
)
_WISHED_FOR = re.compile(r"\bme (?:know )?(?:when|if|once) (?:[\w']+ ){0,3}\Z")
_NO_LONGER = re.compile(r"(?:\blast|\bpreviously|\bformerly|\(was:?) \Z")
_TO_COME = re.compile(r"\b(?:to be|will be|being) \Z")
COMPARISONS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(LOOKALIKES).split())


def _is_spaced(letter: str) -> bool:
    """Whether words in this letter's script have spaces between them."""
    is_letter = letter.isalnum() or (bool(letter) and unicodedata.category(letter) == "Mn")
    return is_letter and unicodedata.east_asian_width(letter) not in "WF" and not "\u0e00" <= letter <= "\u0eff"


def _folded(text: str) -> str:
    """Its lines, in one case. A dash parts two words, where a hyphen would join them."""
    text = re.sub(r"(?<=[a-z]{2})\.(?=[A-Z][a-z]+ |\d+ [a-z])", ". ", text)  # two sentences that have run together
    lines = re.sub(r"(?<=[^\W\d])[–—―](?=\w)|(?<=\d)[–—―](?=[^\W\d])", " - ", text).split("\n")
    return "\n".join(filter(None, map(tidy, lines))).casefold().replace("i\u0307", "i")


def _pattern(wanted: str) -> str:
    """Spaces beside punctuation are the layout's."""
    body = re.sub(r"\\ (?=\W)|(?<=:)\\ ", r"\\s?", re.escape(wanted)).replace(":", r"\s?:").replace("\\ ", r"\s")
    body = re.sub(r"(?<=[^\W\d])/(?=[^\W\d])", r"\\s?/\\s?", body)
    body = re.sub(r"(?<=\\s\?)>(?=\\s)", "[>›»]", body)  # a keyboard has only the first
    body = re.sub(r"(?<=[$£€¥])(?=\d)", r"\\s?", body).replace(r"\s", rf"[\s{CUT}]")
    return body + (r"(?:\.00)?" if wanted[-1].isdigit() else "")


def _begins_whole(before: str, wanted: str) -> bool:
    first = wanted[0]
    if first.isdigit() or unicodedata.category(first) == "Sc":
        is_last_group = re.match(r"\d{3}(?!\d)", wanted) and re.search(r"(?<![\w.,:/#-])\d{1,3}( \d{3})*[ ']\Z", before)
        is_signed = re.search(r"(?<![^\W_])-([$£€¥] ?)?\Z|[$£€¥]-\Z", before)
        is_joined = first.isdigit() and (_is_spaced(before[-1:]) or re.search(r"\d[.,-]\Z|(?<![\w.])\.\Z", before))
        return not (is_last_group or is_signed or is_joined)
    # A hyphenated word, an address and a file name are each one word.
    return not _is_spaced(first) or not (_is_spaced(before[-1:]) or re.search(r"[^\W_][-._+]\Z", before))


def _ends_whole(after: str, wanted: str) -> bool:
    if not _is_spaced(wanted[-1]):
        return True
    if wanted[-1].isdigit():
        is_first_group = re.search(r"(?<![\w.,:/#-])\d{1,3}\Z", wanted) and re.match(r"[ ']\d{3}(?![\w%:/-])", after)
        return not (_is_spaced(after[:1]) or is_first_group or re.match(r"[.,/-]\d", after))
    return not (_is_spaced(after[:1]) or re.match(r"[-_.@][^\W_]", after))


def _is_denied(before: str, wanted: str) -> bool:
    clause = _CLAUSE_END.split(before)[-1]
    line = before.rpartition("\n")[2]
    is_to_come = (" " not in wanted and _TO_COME.search(clause)) or _WISHED_FOR.search(line)
    is_past = " " not in wanted and re.search(r"(?:ed|active|seen)\Z", wanted) and _NO_LONGER.search(line)
    is_crossed_off = line in ("✗ ", "✘ ") and "\n✓ " in before
    return bool(
        _DENIAL.search(clause) or _QUALIFIER.search(clause) or is_to_come or is_past or is_crossed_off or CUT in line
    )


def _did_not_happen(before: str, wanted: str, after: str) -> bool:
    """ "0 rows saved" and "Saved: false" tell of a deed that was not done."""
    is_a_deed = re.search(r"(?:\w\wed|paid|sent)\Z", wanted) and not wanted[0].isdigit()
    is_of_none = re.search(r"(?<![\w.,:/-])(?:0|zero) (?:\w+ )?\Z", before)
    return bool(is_a_deed and (is_of_none or re.match(r"\??: (?:false|no|0)(?![ \w.,:]\w|\w)", after)))


def _is_another_amount(before: str, wanted: str, after: str) -> bool:
    """Accounts mark a loss in several ways, and a letter may make a figure a million times as much."""
    if not re.fullmatch(r"[$£€¥]?[\d,]+\.\d+", wanted):
        return False
    lead, rest = before.rpartition("\n")[2], after.partition("\n")[0]
    return lead == "- " or (lead, rest) == ("(", ")") or bool(re.match(r"-(?!\S)| (?:k|m|bn)$", rest))


def contains(text: str, wanted: str, affirmed: bool = False) -> bool:
    """Whole words and numbers, in any case. With `affirmed`, not those that their own sentence denies or qualifies."""
    text, wanted = _folded(text), _folded(wanted).replace("\n", " ")
    if not wanted:
        return not text
    for found in re.finditer(f"(?=({_pattern(wanted)}))", text):
        start, end = found.span(1)
        before = text[max(0, start - _LONGEST_CLAUSE) : start]
        after = text[end : end + 10]
        is_whole = _begins_whole(before, wanted) and _ends_whole(after, wanted)
        # The end of one line and the start of the next make no phrase.
        is_pieced = "\n" in found[1] and before[-1:] not in ("", "\n") and after[:1] not in ("", "\n")
        is_whole = is_whole and not (is_pieced or _is_another_amount(before, wanted, after))
        if is_whole and not (affirmed and (_is_denied(before, wanted) or _did_not_happen(before, wanted, after))):
            return True
    return False


def equals(text: str, wanted: str, match_case: bool = False) -> bool:
    if all(_NUMBER.fullmatch(each) and not re.match(r"0\d", each) for each in (tidy(text), tidy(wanted))):
        return Decimal(tidy(text)) == Decimal(tidy(wanted))
    if match_case or not tidy(wanted):
        return tidy(text) == tidy(wanted)
    return re.fullmatch(_pattern(_folded(wanted).replace("\n", " ")), _folded(text)) is not None


def number_in(text: str) -> Decimal | None:
    """The one number in a text, past currency signs and thousands separators."""
    numbers = _NUMBER.findall(re.sub(r"(?<=\d)[, ](?=\d{3}\b)|[$€£¥]", "", tidy(text)))
    return Decimal(numbers[0]) if len(numbers) == 1 else None


def _decimals(text: str) -> str:
    found = re.fullmatch(r"\D*\d+(?:[, .]\d{3})*[.,](\d{1,2})\D*", text)
    return found[1] if found else ""


def was_kept(typed: str, held: str) -> bool:
    """Whether a field holds what was typed. A mask may add its formatting; it may not drop or change anything."""
    if tidy(typed) == tidy(held) or same_moment(typed, held):
        return True
    if _NUMBER.fullmatch(typed) and not re.match(r"0\d", typed) and number_in(held) == Decimal(typed):
        return True
    if not typed:
        return not any(letter.isalnum() for letter in held)
    # An amount keeps its size: a decimal mark may be neither dropped nor added.
    if (_NUMBER.fullmatch(typed) and not typed.isdigit()) or (_decimals(typed) != _decimals(held)):
        return False
    mine, theirs = (re.sub(r"[\s()_/:-]|(?<=\d)[.,](?=\d)", "", tidy(text)).casefold() for text in (typed, held))
    has_country_code = mine.isdigit() and len(mine) >= 7 and re.fullmatch(rf"\+\d{{0,3}}{mine}", theirs)
    has_digits = any(letter.isdigit() for letter in typed)
    return bool(has_country_code) or (mine == theirs if has_digits else tidy(typed).casefold() == tidy(held).casefold())


def reports(line: str, clause: str) -> bool:
    """Whether the line has the clause's words in their order, and denies or hedges them only as the clause does."""
    wanted, said = (re.findall(r"\w+", re.sub(r"n't\b|(?<=can)not", " not", _folded(each))) for each in (clause, line))
    rest = iter(said)
    is_in_order = all(word in rest for word in wanted if word not in _UNTELLING)
    return is_in_order and _HEDGES.intersection(wanted) == _HEDGES.intersection(said)


def has_shortened(text: str, wanted: str) -> bool:
    """Whether a line is most of these words, and then an ellipsis."""
    whole = _folded(wanted)
    starts = (line.removesuffix("...").strip() for line in _folded(text).split("\n") if line.endswith("..."))
    return any(2 * len(start) > len(whole) and " " in start and whole.startswith(start) for start in starts)
