"""Reads a noun phrase as a target: its head and its scopes, in every way that the words allow."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pacts.domain.target import Reading, Scope, Target, Want
from pacts.language.accounting import is_indefinite
from pacts.language.asides import is_closed, labels_by_purpose, with_hint, without_asides
from pacts.language.heads import CONTROLS, FIELDS, LANDMARKS, OPENERS, HeadReader, without_article
from pacts.language.ordinals import leading_ordinal
from pacts.language.quotes import ATOM, Atoms, atoms_in, is_atom
from pacts.language.records import column_of_a_cell, may_be_the_page
from pacts.language.refusals import Reason, most_telling, refusal
from pacts.language.screen import ON_SCREEN, SIDE_FIRST, SIDE_LAST
from pacts.language.vocabulary import COMMON_NOUNS, DESCRIBING, KINDS, RELATIONS

MOST_SCOPES = 4
_BESIDE = ("next", "beside", "near", "alongside", "adjacent")
_MENUS = ("menu", "sidebar", "navigation")  # their items are links, and no records
# "On the right of the toolbar" is more often in it than beside it.
_AT_ITS_EDGE = re.compile(r"(?P<head>.+?) (?:on|at) the (?:far )?(?P<side>left|right|end) of (?P<area>the .+)")
_WIDE = ("toolbar", "bar", "row", "card", "header", "footer", "navigation", "dialog", "section")
_ALONG_AN_EDGE = ("toolbar", "bar", "navigation", "menu", "section", "pagination", "form", "table")

# "The link shown in the footer" is the link in the footer, and "the Save element" is Save.
_PADDING = re.compile(
    r"(?<=\S) filter(?= chip$)|(?<=\S) in the (?:row|column|group) of (?:[a-z]+ )?(?:buttons|tabs|icons|links)\b|"
    r"(?<= (?:above|below|under)) the (?:(?:top|bottom)[ -])?(?:left|right)(?:-hand)? (?:corner|end|edge|side) of(?= the )|"
    r"(?<= (?:in|at)) the (?:(?:far )?(?:left|right)(?:-hand)? )?(?:corner|end|start|edge) of(?= the | [A-Z])|"
    r"(?<=\S) (?:(?:(?:that|which) (?:is|appears) )?(?:present|located|displayed|shown|available|placed|listed|found)|that appears)(?: just| right| directly)?"
    r"(?= (?:in|on|at|under|below|above|next|beside|near) )|(?<=\S)(?<!the)(?<!one) (?:element|control|component)(?= (?:in|on|for|under) |$)"
    r"|(?<=\S) (?:up|down|over|somewhere)(?= in the )"
    r"|(?<=\S) (?:directly|again|right|just)(?= (?:under|below|above|next to|beside) )|(?<=\S) (?:directly|again)(?= (?:in|on|from|under|below|above) )"
)
# A unit or a mark in a field's label is short, or one of a few.
_A_REMARK = re.compile(
    r" \((?!optional|required|mandatory|in |per |if |incl|excl)(?:[A-Za-z]{3,} [a-z ]{4,}|[a-z]{9,})\)$"
)
# In "the Loans tab of the member", the member is what the page is about. Two such tabs would be a tie.
_NO_KIND = rf"(?!(?:{'|'.join(KINDS)})\b)[a-z]+"
_OWNER_OF_A_TAB = re.compile(rf"(?<= tab) of the {_NO_KIND}$|(?<=^the ){_NO_KIND}['’]s (?=(?:\S+ ){{1,3}}tab\b)")
_A_NAMED_CONTROL = re.compile(rf"(?:{ATOM}|[A-Z][\w ]*) (?:button|link|field|box)")
# Words in brackets may be an icon's tooltip, where its picture is not recognised.
_ICON_AND_ITS_TOOLTIP = re.compile(rf"(?:the )?[a-z]+ icon(?: {ON_SCREEN})? \((?P<note>[A-Za-z]+(?: [A-Za-z]+)?)\)")
_A_FIGURE = re.compile(r"(?:[Tt]he )?(?:number|figure|count)")
_LIST_OF = re.compile(r"(?:the )?(list|table) of ([a-z]+s)")
_ITS_NAME = re.compile(rf"the (?:name|title) of (the (?:[a-z]+ )?{ATOM}(?: [a-z]+)?|{ATOM})")


class TargetReader:
    def __init__(self, atoms: Atoms, in_check: bool = False, opening: str = "") -> None:
        """`opening` is the sentence's first word, whose capital does not show that it is a label."""
        self._atoms, self._in_check = atoms, in_check
        self._heads = HeadReader(atoms, in_check, opening)

    def target(self, text: str, want: Want) -> Target:
        self._heads.may_be_absent = want in (Want.ANY, Want.AREA)  # what is read or set has to be found first
        self._heads.may_be_a_field = want in FIELDS
        readings = self._accounted(text, self._with_asides(text, want, 0))
        self._refuse_a_run_on(text, readings)
        shown = self._atoms.written(" ".join(without_article(text.split())))
        return Target(shown, tuple(dict.fromkeys(replace(reading, want=want) for reading in readings)))

    def field(self, text: str) -> Target:
        """For a label in the middle of a sentence, where "Days to keep" holds no purpose."""
        target = self.target(text, Want.FIELD)
        if " to " not in text or not (whole := list(self._readings(text.split(), Want.FIELD))):
            return target
        return replace(target, readings=tuple(dict.fromkeys(replace(each, want=Want.FIELD) for each in whole)))

    def scope(self, relation: str, text: str) -> Scope:
        scope = self._scope(relation, text, 1)
        self._accounted(text, scope.readings)
        return scope

    def counted(self, text: str) -> Target:
        self._heads.may_be_absent = True
        readings = self._accounted(text, self._heads.things(text.split(), Want.ANY))
        self._refuse_a_run_on(text, readings)
        return Target(self._atoms.written(text), tuple(readings))

    def _accounted(self, text: str, readings: Iterable[Reading]) -> list[Reading]:
        found, refusals = list(readings), self._heads.refusals
        self._heads.refusals = []
        if not found:
            raise most_telling(refusals or [refusal(Reason.STRAY, self._atoms.written(text))])
        return found

    def _refuse_a_run_on(self, text: str, readings: Iterable[Reading]) -> None:
        """Quotation marks show where a name ends. One that runs on past them may be tried, but is never all that is meant."""
        quoted = [self._atoms.plain(atom) for atom in atoms_in(text) if self._atoms.written(atom)[0] != "$"]

        def runs_on(reading: Reading) -> bool:
            name = reading.name or ""
            is_own = reading.unlikely and name not in quoted and any(each in name for each in quoted)
            return is_own or any(all(map(runs_on, scope.readings)) for scope in reading.scopes)

        # A label may end in a quotation of its own: `Move to "Done"`.
        if all(map(runs_on, readings)) and not re.fullmatch(rf"[A-Z][a-z]+ (?:[a-z]+ ){{0,2}}{ATOM}", text):
            raise refusal(Reason.STRAY, self._atoms.written(text))

    def _with_asides(self, text: str, want: Want, depth: int) -> Iterator[Reading]:
        words = text.split()
        if want is Want.CLICK and (labels := labels_by_purpose(text, self._atoms)):
            found = (each for label in labels for each in self._readings(label.split(), want, depth))
            yield from (replace(each, guess=True) for each in found)
            return
        # A check has no purpose.
        shorter = [] if self._in_check and " to " in text else list(without_asides(words))
        if (unpadded := _PADDING.sub("", text)) != text:
            shorter += [unpadded.split(), *without_asides(unpadded.split())]
        # After a bare name, a bracket or "again" is more often part of the label.
        has_aside = bool(shorter) and (
            is_closed(shorter[-1][-1])
            or (want in FIELDS and bool(_A_REMARK.search(text)))
            or bool(re.search(r" (to|without|that|which) ", text[len(" ".join(shorter[-1])) :]))
        )
        yield from (replace(each, unlikely=each.unlikely or has_aside) for each in self._readings(words, want, depth))
        hinted = with_hint(text)
        for hint in (*hinted.meant, *hinted.guessed):
            readings = self._readings(hint.split(), want, depth)
            yield from (
                replace(each, guess=True, unlikely=each.unlikely or hint in hinted.guessed) for each in readings
            )
        note = self._atoms.plain(text.rpartition("(")[2][:-1]) if hinted.guessed else ""
        for wording in [] if hinted.meant else shorter:
            readings = self._readings(wording, want, depth)
            yield from (replace(each, guess=depth == 0 or each.guess, note=note) for each in readings)

    def _scope(self, relation: str, text: str, depth: int) -> Scope:
        readings = tuple(dict.fromkeys(self._with_asides(text, Want.AREA, depth)))
        return Scope(relation, self._atoms.written(" ".join(without_article(text.split()))), readings)

    def _readings(self, words: list[str], want: Want, depth: int = 0) -> Iterator[Reading]:
        text = " ".join(words)
        if (unowned := _OWNER_OF_A_TAB.sub("", text)) != text:
            yield from (replace(each, guess=True) for each in self._readings(unowned.split(), want, depth))
        if want is Want.AREA and (listed := _LIST_OF.fullmatch(text)):
            yield from (replace(each, guess=True) for each in self._heads.readings([listed[2], listed[1]], want))
        if want is Want.CLICK and (told := _ICON_AND_ITS_TOOLTIP.fullmatch(text)):
            icon = Reading(kind="icon", place=told["side"] and _place_at(told["side"]), guess=True, unlikely=True)
            yield from self._heads.named(told["note"].split(), icon)
        if linked := re.fullmatch(r"the link to the (.+) page", text):
            yield from self._heads.named(linked[1].split(), Reading(kind="link", guess=True))
        if drawn := re.fullmatch(r"the icon of (?:the|an?) ([a-z]+)", text):  # what it shows, or whose it is
            yield from (replace(each, guess=True) for each in self._heads.readings([drawn[1], "icon"], want))
        side_first = SIDE_FIRST.fullmatch(text)
        is_sided = side_first and side_first["head"] in KINDS and " ".join(without_article(words)) not in KINDS
        if side_first and side_first["side"] in ("top", "bottom", "upper", "lower"):  # "the top row" is the first
            is_sided = is_sided and KINDS[side_first["head"]] in _ALONG_AN_EDGE
        yield from (
            replace(each, unlikely=each.unlikely or bool(is_sided)) for each in self._heads.readings(words, want)
        )
        if placed := SIDE_LAST.fullmatch(text):
            rest = re.sub("^ of ", " in ", placed["rest"] or "")
            yield from self._placed(placed["head"] + rest, placed["side"], want, depth)
            if placed["side"] == "bottom" and rest.endswith((" list", " table")):  # it may follow the last row
                below = self._readings(f"{placed['head']} below{rest[3:]}".split(), want, depth)
                yield from (replace(each, guess=True, unlikely=True) for each in below)
            return
        if side_first and (
            is_sided
            or _A_NAMED_CONTROL.fullmatch(side_first["head"])
            or "-hand " in text[:16]
            or re.fullmatch("search (bar|box|field)|tree", side_first["head"])
        ):
            yield from self._placed(side_first["head"], side_first["side"], want, depth)
        if (edge := _AT_ITS_EDGE.fullmatch(text)) and KINDS.get(edge["area"].split()[-1]) in _WIDE:
            yield from self._placed(
                f"{edge['head']} in {edge['area']}", edge["side"].replace("end", "right"), want, depth
            )
        if depth >= MOST_SCOPES:
            return
        for at, relation, after in list(_prepositions(words))[: MOST_SCOPES - depth]:
            yield from self._scoped(words[:at], words[at], relation, words[after:], want, depth)
        yield from self._possessives(words, want)
        if want is Want.CLICK and (
            own := _ITS_NAME.fullmatch(text)
        ):  # the name of a thing is what one clicks to open it
            yield from (replace(each, guess=True) for each in self._heads.readings(own[1].split(), want))

    def _placed(self, head: str, side: str, want: Want, depth: int) -> Iterator[Reading]:
        place = _place_at(side)
        yield from (replace(reading, place=place, guess=True) for reading in self._readings(head.split(), want, depth))

    def _scoped(
        self, head: list[str], preposition: str, relation: str, rest: list[str], want: Want, depth: int
    ) -> Iterator[Reading]:
        if re.fullmatch(
            r"((the|this|any) (current |same )?)?(page|screen)|the (app|application|site)|(his|her|its|their) (page|profile)",
            " ".join(rest),
            re.I,
        ) or (head[0] == "page" and head[-1].isdigit()):
            yield from self._heads.readings(head, want)
            return
        # "Log in button" has no scope, and "the row for Bo" is read whole.
        is_record = KINDS.get(" ".join(without_article(head))) in ("row", "card") and preposition == "for"
        ends_a_name = KINDS.get(" ".join(rest[:1] if RELATIONS.keys() & rest[1:2] else rest)) in (
            *CONTROLS,
            *(["dropdown"] * preposition.istitle()),
        )
        if is_record or ends_a_name or rest[0] in ("again", "clicking", "pressing"):
            return
        if not self._in_check and is_indefinite(rest) and KINDS.get(rest[-1]) not in ("dialog", "menu"):
            self._heads.refusals.append(refusal(Reason.DESCRIPTION, self._atoms.written(" ".join(rest))))
            return
        scope = replace(self._scope(relation, " ".join(rest), depth + 1), is_beside=preposition in _BESIDE)
        heads = list(self._heads.readings(head, want)) if scope.readings else []
        if _may_be_one_name(head, preposition, rest, want):
            heads = [replace(reading, unlikely=True) for reading in heads]
        if (
            heads
            and len(head) > 1
            and head[-1] in ("item", "entry")
            and any(each.kind in _MENUS for each in scope.readings)
        ):
            named = self._heads.readings(head[:-1], want) if not leading_ordinal(without_article(head)) else ()
            heads += [replace(reading, guess=True) for reading in named if head[:-1] != ["the"]]
        if preposition == "of" and column_of_a_cell(without_article(head), want):  # a cell lies in its row
            scope = replace(scope, relation="in")
        yield from (reading.inside(scope) for reading in heads)
        if want is Want.VALUE and _A_FIGURE.fullmatch(" ".join(head)) and preposition in (*_BESIDE, "under", "below"):
            yield from self._figure_at(rest, head[-1], scope)
        if want is Want.VALUE and preposition in ("of", "for", "on") and may_be_the_page(" ".join(rest)):
            yield from (replace(reading, guess=True) for reading in heads if reading.name and not reading.unlikely)
        # "in the row for Bo in the Status column": both scopes are the head's.
        for cut, second, beyond in list(_prepositions(rest))[-2:] if depth == 0 else ():
            if rest[-1].lower() == "column" or "row" in rest[beyond : beyond + 3]:
                inner = self._scope(relation, " ".join(rest[:cut]), MOST_SCOPES)
                outer = self._scope(second, " ".join(rest[beyond:]), MOST_SCOPES - 1)
                yield from (each.inside(inner).inside(outer) for each in heads if inner.readings and outer.readings)

    def _figure_at(self, caption: list[str], noun: str, scope: Scope) -> Iterator[Reading]:
        """ "The number under Loans" is the value of Loans. Beside a link, it is that link's count."""
        if caption[0].islower():
            return
        words = [*caption, "count"] if scope.is_beside and noun == "count" else caption
        for reading in self._heads.named(words, Reading(guess=True, unlikely=True)):
            yield reading if scope.is_beside else reading.inside(replace(scope, relation="below"))

    def _possessives(self, words: list[str], want: Want) -> Iterator[Reading]:
        for at, word in enumerate(words[:-1]):
            if word.endswith(("'s", "’s")) and len(word) > 2:
                owner, owned = [*words[:at], word[:-2]], words[at + 1 :]
                if (kind := KINDS.get(" ".join(owned).lower())) in ("row", "card"):
                    yield from self._heads.named(without_article(owner), Reading(kind=kind))
                    if owner[0] == "the" and owner[-1].islower():  # "the ferry" is a word of its title
                        yield from self._heads.named(owner[1:], Reading(kind=kind, partial=True, guess=True))
                if KINDS.get(owner[-1]) in ("field", "textarea") and owned in (
                    ["text"],
                    ["contents"],
                    ["content"],
                    ["value"],
                ):
                    yield from self._heads.readings(owner, want)
                if (
                    want is Want.AREA
                    and len(owned) == 1
                    and owned[0].islower()
                    and owned[0] not in KINDS
                    and (owner[0].istitle() or (len(owner) == 1 and owner[0] not in COMMON_NOUNS))
                ):
                    yield from self._heads.named(owner, Reading(kind="card", guess=True, unlikely=True))
                if want is Want.AREA and len(owned) == 2 and owned[1] in DESCRIBING and owner[0].istitle():
                    yield from self._readings(["the", *owned, "for", *owner], want, MOST_SCOPES - 1)
                if want is Want.CLICK and owned in (["name"], ["title"]) and owner[0].istitle():
                    yield from self._heads.named(owner, Reading(guess=True))
                is_being_made = want in FIELDS and owner[:2] == ["the", "new"] and len(owner) == 3
                if is_being_made or (want is Want.VALUE and may_be_the_page(" ".join(owner))):
                    yield from (replace(each, guess=True) for each in self._heads.readings(owned, want))
                is_area = KINDS.get(owner[-1]) in (*LANDMARKS, "table")
                scope = self._scope("in" if is_area else "near", " ".join(owner), MOST_SCOPES)
                scope = replace(scope, is_owner=True)
                yield from (reading.inside(scope) for reading in self._heads.readings(owned, want) if scope.readings)
                return


def _may_be_one_name(head: list[str], preposition: str, rest: list[str], want: Want) -> bool:
    """ "Date of birth field" and "Terms of Service" are more likely labels than a thing in a place."""
    if is_atom(head[-1]) or head[-1].lower() in KINDS or rest[0] in OPENERS or atoms_in(" ".join(rest)):
        return False
    is_control = KINDS.get(rest[-1].lower()) in (*CONTROLS, "radio", "switch", "slider", "heading")
    return (is_control and preposition not in ("next", "beside")) or (
        preposition in ("of", "by") and want is not Want.VALUE
    )


def _prepositions(words: list[str]) -> Iterator[tuple[int, str, int]]:
    """Where a scope could begin: (start, relation, end of the preposition)."""
    at = 1
    while at < len(words) - 1:
        sizes = (size for size in (4, 3, 2, 1) if " ".join(words[at : at + size]).lower() in RELATIONS)
        size = next(sizes, 0)
        is_in_brackets = " ".join(words[:at]).count("(") > " ".join(words[:at]).count(")")
        if size and at + size < len(words) and not is_in_brackets:
            yield at, RELATIONS[" ".join(words[at : at + size]).lower()], at + size
        at += size or 1


def _place_at(side: str) -> str | None:
    return None if re.search("middle|cent", side) else re.sub("lower|foot", "bottom", side.replace("upper", "top"))
