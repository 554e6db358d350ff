"""Notes with the verb left out: "City: Leeds", "password ${PASSWORD}", "Stock tab", "NEXT", and bullets under a step."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Verb
from pacts.language.accounting import DEEDS, DESCRIPTORS, RELATIVE_TIME, describes, has_a_verb
from pacts.language.fields import setting
from pacts.language.lists import NEXT_PAIR
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.refusals import Reason, refusal
from pacts.language.screen import ON_SCREEN
from pacts.language.slots import Slots
from pacts.language.vocabulary import ADDRESS, KINDS, VERBS

_NO_FIELD = re.compile(
    r"(verify|check|assert|expect|result|pre-?(condition|requisite)|todo|step|(?-i:GET|POST|PUT|PATCH|DELETE) /|assum|note (?!to )[a-z]|(test( case)?|tc|case|scenario)\W?\d|after step|search for |scenario$|(\w+ )?(heading|sidebar|toast|footer|header)$|(footer|header) back to |\w.* (?-i:row|table)$|(top|bottom|status) bar$|tags?$|given|when|then|if |note$|error|.*\b(?:(?:success|confirmation|error) message|validation error|(?-i:shown|displayed|updated|correctly))$|actual|in |as |there (is|are) |\w+ [a-z]+s (an?|the) )",
    re.I,
)
_OTHER_STEPS = ("click", "open", "go", "navigate", "verify", "observe", "use", "try", "create", "submit", "apply")
# On a line of its own, unlike in a bullet, a value may be followed by a note, another value or the next step.
_MORE_THAN_A_VALUE = re.compile(
    r"^(?:today|tomorrow|yesterday)['’]s date$| [>=] .*|,? then .*| instead$|(?<=\d) or .*|(?<=[A-Z]{2}) (?:after|before|when|until) [a-z].*|(?<=.)\([^()]*\b[a-z]{4,}[^()]*\)$|^\((?!(?:leave )?(?:blank|empty)\)).*[a-z]{4}.*\)$"
)
# What to do with the field, or what to see there.
_NO_VALUE = re.compile(r"^(?i:select|choose|enter|type|should) (?:[a-z]+ [a-z]|any$)|^[a-z]+ (?:shown|displayed)$|,$")
# The icon of a command is named to be clicked. Any other, such as a warning, may be what the writer expects to see.
_AN_ICON = re.compile(
    r"(?:gear|cog|pencil|trash|bin|plus|search|filter|menu|hamburger|close|download|share|refresh|settings|edit|delete|copy)"
    rf" icon(?: {ON_SCREEN}| (?:on|in) the .+ row)?(?: again)?"
)
_OUTCOMES = "no error success sent done empty pass fail gone cleanup setup".split()
_PAIR = re.compile(r"((?:\S+ ){0,4}?\S+?)(?:: | ?= ?)(.+)")
_OPENER = re.compile(
    r"(?:fill|enter|complete|provide|input|type|set)\b[\w ]*(?::| with(?: the following)?:?) (?=[A-Z][\w ]*(?:: | ?=))",
    re.I,
)
# Before bare values it must be plain that these words are no label: "Enter Subject: Re: hello" has one.
_NAMES_NO_FIELD = re.compile(
    r"^(?i:fill|enter|complete)(?: in| out)?(?: the| a)?(?:(?: [a-z]+)? (?:form|fields|details))?"
    r"(?::| with(?: the following)?:?) (?=[A-Z][\w ]*(?:: | ?=))"
)


def field(label: str, words: str, atoms: Atoms) -> Action:
    """All after the colon is the value, since nothing else could stand there."""
    words = "" if re.fullmatch(r"\((?:leave )?(?:blank|empty)\)", words, re.I) else words
    is_described = DESCRIPTORS.intersection(words.lower().split()) and describes(words.split(), label)
    if is_described or RELATIVE_TIME.match(words):
        raise refusal(Reason.DESCRIPTION, atoms.written(words))
    return setting(Slots({}, atoms), label, atoms.plain(words) if is_atom(words) else atoms.written(words))


def fields(text: str, atoms: Atoms) -> list[Action]:
    text = re.sub(r"^(user ?name|e-?mail|password) (?=\S+$)", r"\1: ", text, flags=re.I)
    listed = text[opener.end() :] if (opener := _OPENER.match(text)) else text
    pairs = [_PAIR.fullmatch(each) for each in re.split(rf"(?<={ATOM})[,;]? (?:and )?", listed)]
    if not all(pair and is_atom(pair[2]) for pair in pairs):
        parts = NEXT_PAIR.split(bare := _NAMES_NO_FIELD.sub("", text))
        between = ": |=" if len(parts) > 1 or bare != text else ": | = "
        pairs = [_PAIR.fullmatch(each) if re.search(between, each) else None for each in parts]
    found = []
    for pair in pairs:
        if (
            not pair
            or _NO_FIELD.match(pair[1])
            or re.match(r"(?!Enter|Fill|Set|Select)\w+ (the|an?|these|those) ", pair[1])
        ):
            return []
        label = re.sub(
            r"^(?:[Ee]nter|[Ff]ill in|[Ff]ill|[Ii]nput|[Ss]et(?= [A-Z]| (?!to |as )[a-z]+(?: [a-z]+)?$)|Update(?= [a-z]+$)|[Ss]elect|[Cc]hoose) (?=\S)",
            "",
            pair[1],
        )
        first = pair[2].split()[0].lower()
        is_a_heading = (
            re.search(r"\w (tab|page|section|screen)$", atoms.plain(label)) and " " in pair[2] and not is_atom(pair[2])
        )
        if (
            label in ("in", "out")
            or ", " in label
            or (label != pair[1] and " with " in label and ("=" in pair[0] or label.split()[-1].istitle()))
            or is_a_heading
            or (first in ("verify", "ensure") and " " in pair[2])
        ):
            return []
        if atoms_in(pair[2]) and has_a_verb(pair[2].split()):  # a statement
            return []
        is_step = first in VERBS and " " in pair[2] and (atoms_in(pair[2]) or first == "click")
        if is_step or (" " in label and label.split()[0].lower() in _OTHER_STEPS) or _lists_things(label, pair[2]):
            return []
        says_what_to_do = first in DEEDS and len(pair[2].split()) > 3
        if says_what_to_do or _NO_VALUE.search(pair[2]):
            return []
        if atoms_in(pair[2]) and not is_atom(pair[2]) and "${" not in atoms.written(pair[2]):
            raise refusal(Reason.STRAY, atoms.written(pair[2]))
        if remark := _MORE_THAN_A_VALUE.search(pair[2]):
            raise refusal(Reason.STRAY, atoms.written(remark[0].strip()))
        if label.lower() == "url" and ADDRESS.fullmatch(atoms.plain(pair[2])):
            found.append(Action(Verb.GO_TO, values=(atoms.plain(pair[2]),)))
        else:
            found.append(field(label, pair[2], atoms))
    return found


def _lists_things(label: str, words: str) -> bool:
    """After a colon there may be things to try or to look at, and no value."""
    has_more_than_a_quotation = bool(atoms_in(words)) and " " in words and "," in words
    names_fields = label.lower() in ("details", "form", "fields") and re.search(r"(, [A-Z][\w ]*){2}|: ", words)
    is_a_list = len(re.findall(r", [a-z]", words)) > (1 if words[0].islower() else 2)
    return has_more_than_a_quotation or bool(names_fields) or is_a_list


def lists_fields(text: str) -> bool:
    return bool(_OPENER.match(text))


def is_a_click(text: str) -> bool:
    is_shouted = re.fullmatch(r"[A-Z]{2,}( [A-Z]+){0,2}", text) and text not in ("TODO", "TBD")
    if _AN_ICON.fullmatch(text):
        return True
    return bool(is_shouted or (re.fullmatch(r"(\S+ ){1,3}tab", text) and text.split()[0].lower() not in VERBS))


def click_on_a_label(text: str) -> str:
    """Among notes that begin in lower case, a few words with a capital are a label. Nothing where they may say more."""
    found = re.fullmatch(r"([A-Z][a-z]+(?: (?:&|[A-Z][a-z]+)){0,2})(?: again)?", text)
    words = found[1].lower().split() if found else []
    says_more = has_a_verb(words) or {*KINDS, *_OUTCOMES}.intersection(words) or any(w.endswith("ed") for w in words)
    return f'click "{found[1]}"' if found and not says_more else ""
