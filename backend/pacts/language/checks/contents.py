"""What the words after "shows" or "has" are, by the kind of thing that they are said of."""

from __future__ import annotations

import re

from pacts.language.accounting import name_fault
from pacts.language.checks import subjects
from pacts.language.checks.captions import is_a_bare_value
from pacts.language.ordinals import PERIOD
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.screen import ON_SCREEN
from pacts.language.vocabulary import KINDS, is_an_identifier, singular

ONE_LINE = ("button", "link", "tab", "heading", "text", "icon")
HOLDERS = "dialog form section table list menu card row navigation sidebar header footer toolbar dropdown".split()


def holder_and_contents(phrase: str) -> tuple[str, str] | None:
    """ "A Loan form with a Town field". Each thing in it is named, quoted or counted: "with details" tells nothing."""
    found = re.fullmatch(r"(?:an? |the )?(.+?) (?:with|showing|containing) (.+)", phrase)
    if not found or KINDS.get(subjects.head_of(found[1]).lower()) not in HOLDERS or " or " in phrase:
        return None
    members = subjects.members_of(found[2])[0] or [found[2]]
    are_plain = all(not each.islower() or atoms_in(each) or subjects.quantity_in(each) for each in members)
    return (f"the {found[1]}", found[2]) if are_plain else None


def plainly(words: str, kind: str | None, verb: str, is_denied: bool, atoms: Atoms) -> str:
    """Less the nouns that only say what sort of value follows."""
    words = re.sub(rf"(?<={ATOM}) {ON_SCREEN}$", "", words)  # it says where to look, and is not checked
    words = re.sub(rf"^(?:the )?(?:entered|typed) [a-z]+ (?={ATOM}$)", "", words) if kind == "field" else words
    called = re.fullmatch(rf"(?:an?|the) ([a-z]+) (?:called|named|titled) ({ATOM})", words)
    is_of_data = verb == "has" and not kind  # "the reader has a loan named ..." asks for one to be made
    if called and not is_of_data and called[1] not in KINDS and not name_fault([called[1]], True):
        words = called[2]
    if verb.startswith(("say", "read")) and re.fullmatch(r"\d+ (?:of|/) \d+(?: [a-z]+){0,2}", words):
        words = atoms.quoted(words)
    if verb.startswith("mention") and re.fullmatch(r"\d+(?: [A-Z][a-z]+)+", words):  # an address, and no count
        words = atoms.quoted(words)
    if verb != "has":
        words = re.sub(rf"^a (?:time|date) of (?={ATOM}$)", "", words)
        words = re.sub(r"^(?:a|the number) (?=\d+$)", "", words)
    if (text := re.fullmatch(r"the text ([A-Z][ -~]*)", words)) and not re.search(
        r" (in|on|under|and) (the|an?) ", words
    ):
        words = atoms.quoted(text[1])
    if kind in (*ONE_LINE, "header"):  # it has no room for a caption
        words = re.sub(r"^(?:an?|the) (?:count|amount|price|total|number)(?: of)? (?=[$£€]?\d\S*$)", "", words)
    words = re.sub(rf"^the line (?={ATOM}$)", "", words) if kind not in ("table", "list") else words
    if (own := re.fullmatch(r"the (?:name|text|word|title) (\S+(?: [A-Z]\S*)*)", words)) and (
        is_an_identifier(own[1]) or (own[1].istitle() and verb != "has")
    ):
        words = atoms.quoted(own[1])
    if (
        kind in ("table", "list")
        and verb != "has"
        and is_a_bare_value(words)
        and words.isalpha()
        and not subjects.is_plural(words)
    ):
        return atoms.quoted(words) if not is_denied else words  # a noun would have an article
    names = re.split(r",? and |, ", words)
    are_data = any(map(is_an_identifier, names)) and all(is_an_identifier(name) or name.istitle() for name in names)
    are_bare = len(names) > 2 and all(is_a_bare_value(name) and not subjects.is_plural(name) for name in names)
    if len(names) > 1 and (are_data or (are_bare and kind == "list" and not is_denied)):
        words = " and ".join(map(atoms.quoted, names))
    words = re.sub(r"^a new (?=(?:row|entry|line|card) for )", "a ", words)
    if re.fullmatch(r"https?://\S+", words):
        words = atoms.quoted(words)
    return words


def may_be_captioned(words: str, subject: str, kind: str | None) -> bool:
    """A control has attributes. A card seldom captions what a quotation or a currency sign makes plain."""
    if kind == "sidebar" and " under " in words:  # a heading, with a list below it
        return False
    if kind == "header":
        return bool(re.match(r"\d\S* under ", words))
    if kind == "card":
        return " of " in words or not (atoms_in(words) or re.search("[$£€]", words))
    if atoms_in(words[-1]) and kind != "row":
        is_a_record = not kind and (atoms_in(subject) or re.search(r"\d", subject)) and not is_atom(subject)
        return bool(is_a_record or re.search(" (of|set to|next to|beside) ", words))
    return kind in (None, "row", "option", "section", "dialog", "form", "table", "list", "sidebar")


def is_a_written_count(words: str, kind: str | None, verb: str) -> bool:
    """A card that shows "3 members" has those words on it, and not three members."""
    counts = [re.fullmatch(r"\d+ ([a-z]+)(?: left| remaining)?", each) for each in re.split(r",? and |, ", words)]
    is_written = verb.startswith(("say", "read")) or (kind in ("row", "card", "header") and verb.startswith("show"))
    return all(
        each and (PERIOD.fullmatch(each[1]) or (is_written and (verb[:3] == "say" or singular(each[1]) not in KINDS)))
        for each in counts
    ) and verb not in ("has", "is")


def is_one_value(words: str, shows_one: bool, kind: str | None, verb: str) -> bool:
    """What a field contains, or a cell says, is its value even in lower case."""
    if not words[0].islower() or verb in ("has", "is") or not is_a_bare_value(words):
        return False
    is_data = bool(re.search(r"[\d@_]|\w\.\w", words))
    if verb in ("read", "reads"):
        return True
    if kind in ONE_LINE:
        return is_data or is_an_identifier(words)
    return shows_one and (is_data or not (subjects.is_plural(words) or subjects.message_in(words)))
