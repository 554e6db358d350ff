"""What a check is about: the page, its address, a message, a quotation, so many things, or one thing."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from pacts.domain.checks import Bound, Tone
from pacts.language.accounting import ARTICLES, name_fault
from pacts.language.asides import is_closed
from pacts.language.checks.predicates import BOUNDS
from pacts.language.quotes import ATOM, atoms_in, is_atom
from pacts.language.templates import Words
from pacts.language.vocabulary import KINDS, LABELLED, PEOPLE, RELATIONS, is_an_identifier, number_of, singular


class Sort(StrEnum):
    PERSON = "The tester"
    PAGE = "The page"
    URL = "The address"
    TITLE = "The title"
    NEW_TAB = "A new tab"
    DOWNLOAD = "A download"
    NUMBER = "A number of things"
    CHOICE = "What is chosen"
    NAMED_PAGE = "A page by its name"
    THING = "Anything else"


# The first that fits. What the slots take is its name and its place.
SUBJECTS = {
    Sort.PERSON: f"(i|we|you|he|she|they|[the|a] ({'|'.join(PEOPLE)}))",
    Sort.PAGE: "(<page>|there|[the] (system|ui|page content|page body|page text)|the ((top|bottom) of the page|(top|bottom|upper|lower) (left|right) corner [of the page]))",
    Sort.URL: "[the|my] [current|current page|page|page's|browser|browser's|new|new page] (url|page address|web address|address bar|path|url path) [in the (address bar|browser)|of the (page|current page|new tab)]",
    Sort.TITLE: "[the] ((page|page's|tab|tab's|browser|window|document|browser tab|browser tab's) title|title of the (page|tab))",
    Sort.NEW_TAB: "[a|the] (new|newly opened) <tab>",
    Sort.DOWNLOAD: "[a|the] (downloaded file|download|file download) [name]",
    Sort.NUMBER: "[the] [total] (number|count) of {name} [<shown>] [{where}]|[the] row count",
    Sort.CHOICE: "the (selected (option|value|item)|(default|chosen) option) (in|of|for) {name}",
    Sort.NAMED_PAGE: "[the|a] ({name} (page|screen|website|site|webpage)|homepage)",
}

_PLACE = rf"(?: (?P<place>(?:{'|'.join(RELATIONS)}) .+))?"
_TOASTS = "toast|snackbar|notification|flash|toaster"
_MESSAGES = rf"(?:{_TOASTS}|message|msg|error|alert|warning|banner|notice|confirmation|validation)s?"
_TONES = "failure|success|successful|info|information|status|browser|inline|green|red|field|level|field-level|form|popup|pop-up|or|text|box|clear|following|system|javascript"
_SAYING = (
    r"(?:saying|reading|with|(?:beginning|starting)(?: with)?|containing|showing|stating|indicating|as|like|(?:stating |saying )?that|(?:that|which) (?:says?|reads|mentions|contains)|mentioning)?"
    r" ?(?:the |a )?(?:text|message|content|wording)?:? ?[-–—]?"
)
_MESSAGE = re.compile(
    rf"(?:(?:a|an|the following(?=.*{ATOM})|the|some kind of|some) )?(?:(?:clear|red|green|inline|visible) (?={ATOM}))?(?:(?P<first>{ATOM}) )?(?P<called>(?:[a-z-]+ ){{0,4}}?{_MESSAGES}(?: (?:{_MESSAGES}|text|box|popup|pop-up))?)"
    rf"(?:[,:]? ?{_SAYING} ?(?P<last>{ATOM}),?)?{_PLACE}"
)
_TEXT = re.compile(
    rf"(?:(?:the|a|an) )?(?P<before>(?:[a-z'’-]+:? ){{0,3}}?)(?:(?:about|for) the |with (?:the )?(?:name|title|text) |saying |showing |shows |of |as |- )?"
    rf"(?P<quoted>{ATOM})(?P<after>(?: [a-z]+){{0,2}}?){_PLACE}"
)
_STATUSES = range(400, 600)
_PLAIN_TEXT = ("text", "word", "words")
_TEXT_NOUNS = frozenset(
    "text word words phrase string sentence title subtitle name value content details hint note number id code".split()
)
_NO_DESCRIPTIONS = frozenset("no actual just only first last once twice then to true false".split())
_NAME = rf"(?:{ATOM}|[A-Z0-9][^\s,]*(?: [A-Z0-9][^\s,]*)*)"
_OR_A_WORD = rf"(?:{_NAME}|[a-z]+(?<!s))"
_RECORDS_FOR = re.compile(
    rf"(?:both )?(?:[Tt]he )?(row|card|section|tab)s for ((?:{_OR_A_WORD}, )*{_OR_A_WORD},? and {_OR_A_WORD})"
)
_QUANTITY = re.compile(
    rf"(?:(?P<bound>{'|'.join(BOUNDS)}|exactly|only|just|a total of|total|all|all the) )?(?P<number>a single|\S+)"
    rf"(?: or (?P<way>more|fewer|less))? (?P<things>.+)"
)


@dataclass(frozen=True, slots=True)
class Subject:
    sort: Sort
    name: str = ""
    place: str = ""


@dataclass(frozen=True, slots=True)
class Message:
    called: str
    tone: Tone
    quotation: str
    place: str
    is_described: bool  # other words say which one: "the welcome message"


@dataclass(frozen=True, slots=True)
class Quantity:
    bound: Bound
    number: int
    things: str


def subject_of(phrase: str, is_opening: bool) -> Subject:
    """`is_opening` where it begins the sentence, so that its capital marks no caption."""
    if phrase.removeprefix("the ").removeprefix("The ") == "title":
        return Subject(Sort.TITLE)
    last = phrase.split()[-1] if phrase else "page"
    is_caption = (
        last.istitle() and last not in ("I", "Page", "Screen", "Url", "Title") and (" " in phrase or not is_opening)
    )
    words = Words(phrase or "page")
    for sort, template in SUBJECTS.items():
        for fit in words.fits(template):
            name = fit.get("name", "")
            is_place = (
                sort is Sort.NAMED_PAGE
                and any(word in RELATIONS for word in name.split()[1:])
                and not re.fullmatch(r"(?i)(log|sign|check) in", name)
            )
            if not is_place and (not is_caption or name or last == "User"):
                return Subject(sort, name, fit.get("where", ""))
    return Subject(Sort.THING, phrase)


def message_in(phrase: str) -> Message | None:
    found = _MESSAGE.fullmatch(phrase)
    if (
        not found
        or (found["first"] and found["last"])
        or name_fault(found["called"].replace(" or ", " ").split(), True)
    ):
        return None
    called, quotation = found["called"], found["first"] or found["last"] or ""
    is_toast = re.search(_TOASTS, called)
    if " or " in called and not quotation and len(re.findall("error|success|warning|confirmation", called)) > 1:
        tone = Tone.TOAST
    elif "error" in called and not (quotation and is_toast):
        tone = Tone.ERROR
    elif quotation:
        tone = Tone.TOAST if is_toast else Tone.ANY
    else:
        said = next((tone for words, tone in _TONE_WORDS.items() if re.search(words, called)), None)
        tone = said or (Tone.TOAST if is_toast else Tone.ANY)
    is_described = not all(re.fullmatch(f"{_MESSAGES}|{_TONES}", word) for word in called.split())
    return Message(called, tone, quotation, found["place"] or "", is_described)


_TONE_WORDS = {"validation|failure": Tone.ERROR, "warning": Tone.WARNING, "success|confirmation": Tone.SUCCESS}


def quotation_in(phrase: str) -> tuple[str, str] | None:
    """Quoted text and its place. Words beside it may say what it is, but name no kind of control."""
    found = _TEXT.fullmatch(phrase)
    if not found:
        return None
    before = re.sub(
        r"\b(?:newly |just )?(?:new|added|created|updated|edited|uploaded|deleted|removed|saved|entered|renamed) ",
        "",
        found["before"],
    )
    for beside in (before.replace(":", "").split(), found["after"].split()):
        is_kind = any(
            word in KINDS or singular(word) in (*KINDS, "element") for word in beside if word not in _PLAIN_TEXT
        )
        is_verb = beside and (
            re.search(r"..(ed|ly)$", beside[-1])
            or (len(beside) > 1 and not _TEXT_NOUNS.intersection(beside) and not found["after"])
        )
        is_verb = is_verb or _NO_DESCRIPTIONS.intersection(beside)
        if beside and (is_kind or is_verb or name_fault(beside, True) or RELATIONS.keys() & beside):
            return None
    return found["quoted"], found["place"] or ""


def quantity_in(phrase: str) -> Quantity | None:
    if many := re.fullmatch(r"(?:multiple|several) (.+)", phrase):
        return Quantity(Bound.AT_LEAST, 2, many[1])
    found = _QUANTITY.fullmatch(
        re.sub(
            r" (only|left|remaining|found|available|listed|loaded|shown|displayed|visible)$| (listed|shown|displayed)(?= (in|under) )",
            "",
            phrase,
        )
    )
    number = number_of(found["number"]) if found and found["number"].lower() not in ("no", "once", "twice") else None
    if not found or number is None or re.search(r"^[a-z ]+[,:] |^\(", found["things"]):
        return None
    head = head_of(found["things"])
    # In `404 "Not found"`, the figure is a status.
    if number in _STATUSES and is_atom(head):
        return None
    if not (head.islower() or is_atom(head)) or (number > 1 and not is_plural(head) and not is_atom(head)):
        return None
    way = {"more": Bound.AT_LEAST, "fewer": Bound.AT_MOST, "less": Bound.AT_MOST}.get(found["way"])
    return Quantity(way or BOUNDS.get(found["bound"], Bound.EXACTLY), number, found["things"])


def split_at_place(phrase: str) -> tuple[str, str]:
    """Where a place surely begins."""
    found = re.search(
        rf" (?:in|on|within|inside|among|under|below|from|for|next to|beside) (?=the |my |\S+$|{ATOM})| (?:next to|beside) "
        r"|(?:(?<=\brow)|(?<=\bcard)|(?<=\bentry)) (?:for|of) ",
        phrase,
    )
    return (phrase[: found.start()], phrase[found.start() + 1 :]) if found else (phrase, "")


def head_of(phrase: str) -> str:
    return split_at_place(phrase)[0].split()[-1]


def is_plural(word: str) -> bool:
    return word == "people" or (singular(word) != word and not word.endswith(("us", "is")))


def _after_their_noun(names: list[str]) -> list[str]:
    """A plural before the first name says what they all are: "the tabs Loans and Fines", "size options: S, M"."""
    first = re.fullmatch(r"(?:[Tt]he )?(?:following )?(?:(\w+s)|(?:[a-z]+ ){0,2}([a-z]+s):) (\S.*)", names[0])
    if not first or not is_plural(noun := first[1] or first[2]) or name_fault([noun], True):
        return []
    names = [first[3], *names[1:]]
    if singular(noun) in KINDS:
        return [] if first[3][0].islower() else [f"{name} {singular(noun)}" for name in names]
    are_names = all(not name[0].islower() or is_an_identifier(name) for name in names)
    return names if noun.islower() and are_names else []


def members_of(phrase: str) -> tuple[list[str], bool]:
    """One phrase for each thing of a list, and whether it is sure that they are several and not one label."""
    if records := _RECORDS_FOR.fullmatch(phrase):
        form = "the {1} {0}" if records[1] in ("section", "tab") else "the {0} for {1}"
        return [form.format(records[1], name) for name in re.split(r",? and |, ", records[2])], True
    head, place = split_at_place(re.sub(r"^both |(?<=\bfields )for ", "", phrase))
    names = [name for name in re.split(r",? (?:and|or|nor) |, ", head) if name.strip()] or [head]
    if any(name.count("(") != name.count(")") for name in names):
        return [], False
    if any(re.match(r"(verify|click|press|check|type|enter|select) ", name) for name in names[1:]):
        return [], False
    # One kind in the singular ends one name: "the Terms and conditions checkbox".
    is_one = KINDS.get(names[-1].split()[-1]) in LABELLED and not any(
        is_closed(name.split()[-1]) for name in names[:-1]
    )
    # In "Name and Town fields, and Save button", the plural is shared by the names up to it.
    for at, name in enumerate(names[:-1]):
        last = name.split()[-1]
        if " " in name and last not in KINDS and singular(last) in LABELLED:
            kinded = [
                each if each.split()[-1] in KINDS else f"{each} {singular(last)}"
                for each in (*names[:at], name.removesuffix(f" {last}"))
            ]
            names, is_one = [*kinded, *names[at + 1 :]], False
    if (
        len(names) == 1
        or (is_one and not re.search(r", | (the|an?) ", head[4:]))
        or (len(names) == 2 and not re.search(" (and|n?or) ", head) and not all(map(is_atom, names)))
        or re.search(rf"\b(?:row|card) \w+ {ATOM} and ", head)
    ):
        return [], False
    if named := _after_their_noun(names):
        return [f"{name} {place}".strip() for name in named], True
    kind = re.search(r" ((?:\w+ )??\w+s)$", names[-1])
    shared = (
        next((singular(each) for each in (kind[1], kind[1].split()[-1]) if singular(each) in KINDS), "") if kind else ""
    )
    if shared:
        names[-1] = " ".join(names[-1].split()[: -len(shared.split())])
        # One with a kind of its own does not share the last one's.
        # Nor do plural nouns before a label: "prices and Lend buttons".
        is_a_label = names[-1][:1].isupper()
        names = [
            name
            if name.split()[-1] in KINDS or (is_a_label and name.islower() and is_plural(name))
            else f"{name} {shared}"
            for name in names[:-1]
        ] + [f"{names[-1]} {shared}".strip()]
    # A name ends at its kind, so what follows "the banner and" is another thing.
    are_apart = all(atoms_in(name) or name.split()[-1] in KINDS for name in names) or all(
        " " in name and name.split()[-1] in KINDS for name in names[:-1]
    )
    return [f"{name} {place}".strip() for name in names], are_apart or head.islower() or phrase.startswith("both ")


def kind_of(phrase: str) -> str | None:
    head = split_at_place(phrase)[0].lower().split()
    ends = (head[-2:], head[-1:], [word for word in head if word not in ARTICLES][:1] if atoms_in(phrase) else [])
    return next((KINDS[" ".join(words)] for words in ends if " ".join(words) in KINDS), None)
