"""Words that point back at an earlier step: "it", "its checkbox", "that row"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pacts.domain.checks import CountIs, ElementShown, TextShown, TitleIs, ValueIs
from pacts.domain.plan import Action, Verb
from pacts.domain.target import Reading
from pacts.language.asides import is_closed, without_asides
from pacts.language.quotes import Atoms
from pacts.language.screen import ON_SCREEN
from pacts.language.vocabulary import ATTRIBUTES, KINDS, ORDINALS

OLDEST_RECORD = 3  # in steps; no one points further back
_LONGEST_STEP = 1000  # in characters; the searches below are not linear
_BESIDE_IT = re.compile(
    r"(.+ (?:beside|next to|near|under|underneath|beneath|below|above|in|inside|on|for|of|after|before)) (?:it|(?<=beside )them|(?<=next to )them|(?:(?<=after )|(?<=beside )|(?<=next to ))that)"
)
_CONTROL_BESIDE = re.compile(r"(?:\W|.*\b(?:checkbox|arrow|icon|sign|triangle)) (?:in front of|next to|beside) (.+)")
_QUOTATION = r""""[^"]*"|“[^”]*”|`[^`]*`|(?<!\S)['‘][^'’]*['’]"""
_THAT_RECORD = re.compile(
    rf"{_QUOTATION}|\b(?P<word>[Tt]hat same|[Tt]he same|[Tt]hat|[Tt]his|[Ii]ts|[Hh]is(?= row)|[Hh]er(?= row))(?: [a-z]+['’]s)? (?:row|line|record|entry|card|(?:(?<=[oi]n that )|(?<=for that ))(?:file|comment|item|message|task|user)$)\b(?! \d)"
)
_SAME_PLACE = re.compile(
    rf"{_QUOTATION}|\b(?P<word>[Ii]n|[Oo]n) (?:the|that) same (?:form|section|panel|dialog|card|toolbar)\b"
)
_ON_IT = re.compile(
    r"^((?:\w+ ){0,3}?(?i:(?:double-|right-)?clicks?(?: on)?|opens?|selects?|hovers? over|sees?|deletes?|removes?|edits?)) it\b"
)
_IT_IS_THERE = re.compile(
    r"^((?:\w+ ){0,3}?)[Ii]t(?= (?:(?:is|should|does|has|be|not|no longer|still|also|now) )*"
    r"(?:in|on|under|listed|shown|visible|displayed|gone|(?:dis)?appear\w*)\b)"
)
_DONE_TO_IT = re.compile(r"^((?:\w+ ){0,3}?(?i:deletes?|removes?|edits?)) it\b(?= with | using |\.?$)")
_ITS_CONTROL = re.compile(
    r"^((?:\w+ ){0,3}?(?i:clicks?|(?:un)?ticks?)) its ((?:\S+ ){0,2}(?:checkbox|button|link|icon))(?=\.?$)"
)
_THERE = re.compile(r"^((?:\w+ ){0,3}?(?i:clicks?) .+) there(?=\.?$)")
_ITS_CELL = re.compile(r'^([^"“]+) in its (\w+ (?:column|cell))(?=\.?$)')
_THAT_THING = re.compile(r"((?:\w+ ){0,3}?(?i:clicks?(?: on)?|opens?)) that ([a-z]+)\.?")
_THAT_VALUE = re.compile(r"((?:\w+ ){0,3}?(?i:replaces?|changes?|corrects?|clears?)) that ([a-z]+)(?= with | to |\.?$)")
_IS_NOT = re.compile(r'((?:\w+ ){0,3}"[^"]+" is not)\.?')
_THEY_ARE = re.compile(r'(?:\w+ ){0,3}?[Tt]hey (?:are|should be) ("[^"]+"(?:, "[^"]+")*,? and "[^"]+")\.?')
_ITS_VALUE = re.compile(
    r"(?:^|(?<=^Then )|(?<=^And )|(?<=^Check )|(?<=^Verify )|(?<=^Check that )|(?<=^Verify that )|(?<=^Wait until ))(?:[Ii]ts|[Hh]is|[Hh]er) (?!row )((?:\w+ |\"[^\"]+\" ){1,3}?)(?=(?:is|are|should|shows?|reads|says|changes|becomes|contains?|includes?) )"
)


def pointing_back(words: str, previous: str, atoms: Atoms) -> str:
    """`previous` is the target of the step before."""
    if not previous:
        return words
    kind = next((word for word in previous.split() if word in KINDS), None)
    if any(shorter in (["it"], ["It"]) for shorter in (words.split(), *without_asides(words.split()))):
        return atoms.mask(previous)
    # Where the earlier thing is on the screen says nothing of this one.
    anchor = re.sub(rf" {ON_SCREEN}$|(?<=\") to [a-z]+ it$", "", previous)
    if words in ("its text", "its value", "its contents") and KINDS.get(kind or "") in ("field", "textarea"):
        return atoms.mask(previous)
    if words.startswith("its "):
        # After "its owner", "its" still means the record.
        if owner := re.match(r"[A-Z][\w ]*['’]s ", anchor):
            return f"{owner[0]}{words[4:]}"
        owned = re.fullmatch(r"([a-z ]+?) (in|for) (.+)", anchor)
        if anchor.islower() and anchor.split()[-1] in ATTRIBUTES and not owned:
            return f"the {words[4:]}"
        is_in_a_record = KINDS.get(anchor.split()[-1]) in ("row", "card")
        if owned and (is_in_a_record or owned[1].split()[-1] in ATTRIBUTES | {"at", "to", "by"}):
            return f"{words[4:]} {owned[2]} {atoms.mask(owned[3])}"
        if deed := re.fullmatch(
            r"[A-Z][a-z]+ for ((?:first|second|third|last) [a-z]+)", anchor
        ):  # a button has no parts
            return f"{words[4:]} in the {deed[1]}"
        if KINDS.get(anchor.split()[-1]) in ("field", "dropdown"):  # it holds no other
            return f"{words[4:]} next to the {atoms.mask(anchor.removeprefix('the '))}"
        return f"{words[4:]} in {atoms.mask(anchor)}"
    if words.endswith((" below", " underneath", " above")) and is_closed(words.split()[-2]):
        return f"{words} {atoms.mask(anchor)}"
    beside = _CONTROL_BESIDE.fullmatch(anchor)
    if beside and words in ("the value", "value"):
        return f"the field next to {atoms.mask(beside[1])}"
    if beside and words.endswith((" under it", " below it")):  # nothing is under an arrow or a tick box
        anchor = beside[1]
    if back := _BESIDE_IT.fullmatch(words):
        return f"{back[1]} {atoms.mask(anchor)}"
    nth = re.fullmatch(r"the (second|third|last)(?: one)?", words)
    if nth and (counted := re.match(r"(?:first|second) (?=\S)", previous)):
        return f"the {nth[1]} {atoms.mask(previous[counted.end() :])}"
    if kind and words.startswith("the one "):
        return f"the {kind} {words[8:]}"
    if (back := re.search(r"\b(?:that same|[Tt]hat|the same) (\w+)$", words)) and back[1] in previous.split():
        # In 'Edit in the row for "Bo"', the row is the place and not the target.
        parts = re.split(r" (?:in|on) (?=the |\S+ (?:row|card))| for (?=[a-z]+ about )", previous)
        at = next((at for at, part in enumerate(parts) if back[1] in part.split()), 0)
        article = "the " * (back.start() > 0 and parts[at].split()[0] in (*ORDINALS, "last", "new"))
        return words[: back.start()] + article + atoms.mask(" in ".join(parts[at:]))
    return words


@dataclass(frozen=True, slots=True)
class Antecedents:
    """What the steps so far have made "that row", "it" and "its" mean."""

    record: str = ""
    is_certain: bool = False  # a step called it a record; other words on the page may or may not be in one
    age: int = 0  # the steps since it was named
    is_opened: bool = False  # the last deed was a click on a thing by its name, which may have led to its own page
    was_a_click: bool = False
    text: str = ""  # that the last step looked for, with its quotation marks
    place: str = ""  # where the last step acted, with its preposition
    named: str = ""  # the value that the last step looked for, with its quotation marks
    was_a_heading: bool = False  # that held the value
    presence: str = ""  # how it looked for a thing: "shown in the results"
    counted: bool = False  # the last step counted some things
    field: str = ""  # the last that was typed in
    has_response: bool = False  # a step has sent a request, so "the response body" is no part of the page

    def after(self, actions: Sequence[Action]) -> Antecedents:
        known = replace(self, age=self.age + 1) if self.age < OLDEST_RECORD else Antecedents()
        for action in actions:
            if words := _record_in(action):
                known = Antecedents(words, True)
            elif (name := _quoted_in(action)) and name.strip('"') not in known.record:
                # After one record and then another name, it may be either.
                known = Antecedents() if known.is_certain else Antecedents(f"the row for {name}")
            known = replace(
                known,
                text=text_sought_by(action),
                place=_place_of(action),
                named=_value_sought_by(action),
                presence=_presence_in(action),
                counted=isinstance(action, CountIs),
                was_a_heading=bool(action.target and action.target.likeliest.kind == "heading"),
                is_opened=known.is_opened or isinstance(action, TitleIs),
            )
            if not action.verb.is_check:
                known = replace(known, is_opened=_opens_a_thing(action), was_a_click=action.verb is Verb.CLICK)
        typed_in = (each.target.text for each in reversed(actions) if each.verb is Verb.FILL and each.target)
        return replace(
            known,
            field=next(typed_in, self.field),
            has_response=self.has_response or any(each.verb is Verb.SEND for each in actions),
        )

    def put_into(self, text: str) -> str:
        if len(text) > _LONGEST_STEP:
            return text
        if self.has_response:
            text = re.sub(r'^([^"]*\bresponse) body\b', r"\1", text)
        if self.text:  # a check's target is only the place of its text
            text = _ON_IT.sub(lambda found: f"{found[1]} {self.text}", text)
            text = _IT_IS_THERE.sub(lambda found: f"{found[1]}{self.text}", text)
        text = self._with_what_was_left_out(text)
        text = re.sub(r"\b([Cc]loses?) that (?=window|dialog|panel|pop-?up)", r"\1 the ", text)
        text = re.sub(r", then its (?=\w+ tab\b)", ", then the ", text)
        text = re.sub(r'^([^"]*(?:"[^"]*"[^"]*)*? )that (?=(?:first|second|third|last) [a-z]+\.?$)', r"\1the ", text)
        if self.place:
            text = _SAME_PLACE.sub(lambda found: self.place if found["word"] else found[0], text)
        if self.was_a_click:  # it has led to the form in which the thing is changed
            text = re.sub(r"^((?:\w+ ){0,3}?(?:[Cc]hange|[Ss]et|[Cc]lear|[Rr]eplace)s?) its ", r"\1 the ", text)
        if self.is_opened:
            text = re.sub(r"\bits (?=(?:\w+ tab|settings)\.?$)", "the ", _ITS_VALUE.sub(r"the \1", text))
        elif self.is_certain and self.age == 0:
            text = _ITS_VALUE.sub(lambda found: f"the {found[1]}in {self.record} ", text)
            text = re.sub(
                r"^[Tt]he card(?= (?:says|shows|reads) )",
                lambda found: self.record if " card " in f"{self.record} " else found[0],
                text,
            )
            text = _DONE_TO_IT.sub(lambda found: f"{found[1]} {self.record}", text)
            text = _ITS_CONTROL.sub(lambda found: f"{found[1]} the {found[2]} in {self.record}", text)
            text = _THERE.sub(lambda found: f"{found[1]} in {self.record}", text)
            text = _ITS_CELL.sub(lambda found: f"{found[1]} in the {found[2]} in {self.record}", text)
        return _THAT_RECORD.sub(lambda found: self.record if self._is_meant(found) else found[0], text)

    def _with_what_was_left_out(self, text: str) -> str:
        if (name := self.named or self.text) and (found := _THAT_THING.fullmatch(text)) and found[2] not in KINDS:
            return f"{found[1]} {name}"
        if self.named and self.was_a_heading:
            text = re.sub(r"\bthat heading\b", lambda _: f"the {self.named} heading", text)
        if self.presence and (found := _IS_NOT.fullmatch(text)):
            return f"{found[1]} {self.presence}"
        if self.counted and (found := _THEY_ARE.fullmatch(text)):
            return f"Verify {found[1]} are listed {self.place}".strip()
        if (found := _THAT_VALUE.match(text)) and found[2] in re.findall(r"\w+", self.field.lower()):
            return f"{found[1]} {self.field}{text[found.end() :]}"
        return text

    def _is_meant(self, found: re.Match[str]) -> bool:
        before, after = found.string[: found.start()], found.string[found.end() :]
        if not found["word"] or not self.record:
            return False
        if found["word"].lower() in ("its", "his", "her"):  # whatever the sentence has named is nearer
            is_its_control = (
                re.fullmatch(r"(?:\w+ ){0,2}[Cc]licks? [A-Z][a-z]+ [io]n ", before) and not self.was_a_click
            )
            return self.age == 0 and (
                bool(is_its_control) or not re.search(r'["“]|.[A-Z]|\b(for|of|by|with|using)\b(?! $)', before)
            )
        if found["word"] == "this" and re.match(" (says|reads|shows|is|has) ", after):
            return True
        if found["word"] == "this" and not before.endswith(
            (" in ", "In ", " on ", " of ")
        ):  # "Delete this row" is a label
            return False
        if found["word"] == "that" and re.search(r"(?i)(verify|check|confirm|sure|see) $", before):
            return bool(re.match(" (is|has|sh)|['’]s ", after))
        # An earlier clause may name a record of its own.
        return not re.search(r'["“].* (?:and|then) |\brow\b|.[A-Z].* (?:and|then) ', before)


def _place_of(action: Action) -> str:
    scopes = action.target.likeliest.scopes if action.target else ()
    if not scopes or scopes[-1].relation not in ("in", "under"):
        return ""
    return f"{scopes[-1].relation} {'the ' * (scopes[-1].text[-1:].islower())}{scopes[-1].text}"


def _opens_a_thing(action: Action) -> bool:
    reading = action.target.likeliest if action.target and action.verb is Verb.CLICK else None
    is_by_its_name = reading and (not reading.scopes or reading.name in ("name", "title"))
    return bool(reading and is_by_its_name and reading.kind in (None, "link", "card"))


def _record_in(action: Action) -> str:
    target = action.target
    if not target:
        return ""
    for text, reading in _phrases(target.text, [target.likeliest]):
        is_a_record = reading.kind in ("row", "card") or KINDS.get(reading.noun or "") in ("row", "card")
        is_counted = reading.ordinal and not reading.kind and not (reading.name or "").istitle()  # "the top commit"
        if is_counted or (is_a_record and (reading.name or reading.ordinal)):
            *_, shortest = (text.split(), *without_asides(text.split()))
            words = text if text.endswith('"') else " ".join(shortest)
            return words if re.match(r"[A-Z].*['’]s |row \d", words) else f"the {words}"
    for scope in target.likeliest.scopes:
        if (
            scope.relation == "in"
            and (named := re.fullmatch(r'"[^"]+" ([a-z]+)', scope.text))
            and named[1] not in KINDS
        ):
            return f"the {scope.text}"
    owners = (re.match(r"([A-Z][\w ]*)['’]s ", scope.text) for scope in target.likeliest.scopes[:1])
    if owner := next(filter(None, owners), None):
        return f'the row for "{owner[1]}"'
    if (name := _listed_in_a_table(action)) and '"' not in name:
        return f'the row for "{name}"'
    beside = [scope for scope in target.likeliest.scopes if scope.relation == "near"]
    if (
        beside
        and not any(each.kind for each in beside[0].readings)
        and (isinstance(action, ValueIs) or action.verb in (Verb.CLICK, Verb.CHECK, Verb.FILL, Verb.SELECT))
    ):
        names = [each.name for each in beside[0].readings if each.name and not (each.kind or each.unlikely)]
        return f'the row for "{names[0]}"' if names and '"' not in names[0] else ""
    return ""


def _listed_in_a_table(action: Action) -> str:
    if not action.target or action.negated:
        return ""
    reading = action.target.likeliest
    if isinstance(action, TextShown):
        return action.value if reading.kind == "table" else ""
    is_in_one = any(
        each.kind == "table" for scope in reading.scopes if scope.relation == "in" for each in scope.readings
    )
    return reading.name or "" if isinstance(action, ElementShown) and is_in_one and not reading.kind else ""


def _phrases(text: str, readings: Sequence[Reading]) -> Iterator[tuple[str, Reading]]:
    """The innermost first, so that "Edit in the row for Bo" is not taken for the name of a row."""
    for reading in (each for each in readings if not each.unlikely):
        for scope in reading.scopes:
            yield from _phrases(scope.text, scope.readings)
        yield text, reading


def _value_sought_by(action: Action) -> str:
    if isinstance(action, ElementShown):
        return _quoted_in(action)
    reading = action.target.likeliest if isinstance(action, ValueIs) and action.target else None
    is_its_name = reading and (reading.ordinal or reading.kind == "heading")
    return f'"{action.value}"' if is_its_name and not action.negated and '"' not in action.value else ""


def _presence_in(action: Action) -> str:
    if action.negated or not isinstance(action, TextShown | ElementShown):
        return ""
    if isinstance(action, TextShown) and action.target:
        return f"shown in the {action.target.text}"
    return f"shown {_place_of(action)}".strip()


def text_sought_by(action: Action) -> str:
    return f'"{action.value}"' if isinstance(action, TextShown) and '"' not in action.value else ""


def _quoted_in(action: Action) -> str:
    if isinstance(action, TextShown) and not action.negated:
        return text_sought_by(action)
    if not action.target or action.negated or action.verb is Verb.FILL or action.target.likeliest.kind:
        return ""
    name = action.target.likeliest.name or ""
    if isinstance(action, ElementShown) and not action.is_described and name and '"' not in action.target.text:
        return f'"{name}"'
    return "".join(re.findall(r'"[^"]+"', action.target.text)[:1])
