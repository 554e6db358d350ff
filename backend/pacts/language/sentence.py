"""Reads one sentence: puts it into our dialect, splits it into clauses, and has each of them read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pacts.domain.checks import Check, DownloadRow
from pacts.domain.mail import MailCame
from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.record_checks import InOrder, TableIs
from pacts.domain.target import Scope
from pacts.language import entering, labels, shorthand
from pacts.language.accounting import has_a_verb
from pacts.language.antecedents import pointing_back, text_sought_by
from pacts.language.bare_data import (
    with_a_title_quoted,
    with_identifiers_quoted,
    with_names_quoted,
    with_what_is_said_quoted,
)
from pacts.language.checks.subjects import kind_of, split_at_place
from pacts.language.clause import CHECKING, ClauseReader
from pacts.language.dialects import in_our_words
from pacts.language.phrase import Phrase
from pacts.language.places import within
from pacts.language.quotes import ATOM, EXAMPLE, Atoms, atoms_in, is_atom
from pacts.language.refusals import NotUnderstoodError, Reason, most_telling, refusal
from pacts.language.screen import ON_SCREEN
from pacts.language.slips import without_slips
from pacts.language.splitting import SEPARATOR, may_split, plain_form, without_connective, without_remarks
from pacts.language.table import PHRASES
from pacts.language.targets import TargetReader
from pacts.language.vocabulary import KINDS, PEOPLE, RELATIONS, VERBS

MOST_WORDS, MOST_CHARACTERS, MOST_CLAUSES = 80, 20_000, 24

_LEADING_PLACE = re.compile(
    r"(in|into|within|inside|under|below|on(?! (?:submit|success|click|hover|load|save)\w*,)|for|from|next to|beside|near|at) ",
    re.I,
)
_IN_TIME = re.compile(
    r"\b(wait|no longer|disappear|gone|any ?more|vanish|fade|go(es)? away|close[sd]|dismissed|removed)", re.I
)
_DEEDS = ("click", "tap", "press", "check", "tick", "uncheck", "select", "choose", "enter")
_TYPED = re.compile(
    r"(?:type|write) (?P<value>[A-Z][a-z]+(?: (?!and |then |into )[\w'’?!:]+){3,})(?P<rest>,? (?:and|then) (?:press|hit|click).+|)"
)
_IS_ON_A_PAGE = re.compile(r"(?:I am|(?:The u|U)ser is|We are) (?:on|at) ")
_OPENER = re.compile(r"(?:fill|enter|complete|provide|input|type|set|use|populate|update)\b", re.I)


class Sentence:
    def __init__(
        self, text: str, previous: str = "", expected: bool = False, phrases: Sequence[Phrase] = PHRASES
    ) -> None:
        if len(text) > MOST_CHARACTERS:
            raise NotUnderstoodError(f"it is longer than {MOST_CHARACTERS} characters")
        expected = expected or text.lower().startswith("**expected")  # so it is no step to take
        self._atoms = Atoms()
        self._masked = _without_its_stop(self._atoms.mask(text))
        self._said = ""  # in our dialect
        self._new_clauses = partial(ClauseReader, self._atoms, phrases, previous, expected)
        self._clauses = self._new_clauses()
        self._verbless = not expected
        self._known: dict[tuple[str, str, str], list[Action]] = {}
        if len(self._masked.split()) > MOST_WORDS or len(SEPARATOR.findall(self._masked)) >= MOST_CLAUSES:
            raise NotUnderstoodError(f"it has more than {MOST_WORDS} words or {MOST_CLAUSES} clauses; split it")

    @classmethod
    def tried(cls, text: str, previous: str = "", verbless: bool = True) -> list[Action]:
        """Nothing where it is not understood."""
        try:
            sentence = cls(text, previous)
            sentence._verbless = verbless
            return sentence.actions()
        except NotUnderstoodError:
            return []

    @property
    def phrases(self) -> list[Phrase]:
        """The rows of the table that have read a part of it."""
        return self._clauses.rows

    def actions(self) -> list[Action]:
        """Where the words fit nothing, what can only be data is tried as if it were quoted, and a slip is put right."""
        try:
            return self._actions()
        except NotUnderstoodError as error:
            if error.reason not in (Reason.UNKNOWN, Reason.STRAY, Reason.EVERY, Reason.DESCRIPTION):
                raise
            with_data = with_identifiers_quoted(self._masked, self._atoms)
            with_names = with_names_quoted(with_data, self._atoms)
            as_written = self._masked
            found = self._as_if(with_data) if with_data != as_written else []
            if not found and (mended := without_slips(as_written)) != as_written:
                found = self._as_if(mended)
            texts = (quote(as_written, self._atoms) for quote in (with_a_title_quoted, with_what_is_said_quoted))
            for guessed in dict.fromkeys((with_names, *texts)):
                if not found and guessed not in (with_data, as_written) and error.reason is not Reason.DESCRIPTION:
                    # A capital is weaker evidence, so it is not enough to act on, nor to prove an absence.
                    found = self._as_if(guessed)
                    found = found if all(each.verb.is_check and not each.is_absence for each in found) else []
            if not found:
                raise
            return found

    def _as_if(self, masked: str) -> list[Action]:
        self._masked, self._clauses = masked, self._new_clauses()
        self._known.clear()
        return self._clauses.attempt(self._actions)

    def _actions(self) -> list[Action]:
        if re.match(r"(if|unless|in case) ", without_connective(self._masked), re.I):
            raise NotUnderstoodError("a condition cannot stand here")
        if unfinished := re.search(r"\b(?:shows?|displays?|contains?|includes?|over):$", self._masked):
            raise refusal(Reason.STRAY, unfinished[0])
        text = in_our_words(without_remarks(self._masked) if ", so " in self._masked else self._masked, self._atoms)
        self._said = text
        if unread := re.search(r"\(?\b(e\.g\b|such as|for example)[^()]*\)?", text):
            raise refusal(Reason.DESCRIPTION, self._atoms.written(unread[0]))
        self._clauses.opening = re.sub(
            r"^(?:Given|When|Then|And|But) |(?<=^There)['’]s|(?<=^We)['’]re", "", text
        ).partition(" ")[0]
        # After other steps, "I am on the home page" says where they have led. To go there would hide a wrong turn.
        has_arrived = bool(self._clauses.previous and _IS_ON_A_PAGE.match(text))
        self._clauses.is_outcome |= text.lower().startswith("then ") or has_arrived
        listed = self._shorthand(text) if shorthand.lists_fields(text) else []
        found = listed or self._scoped(text) or self._compound(text, "") or self._shorthand(text)
        if not found:
            raise self._refusal(text)
        filled = [each.target for each in found if each.verb is Verb.FILL and each.target]
        # A form has several fields, and a password must not go into the wrong one.
        if len(filled) > 1 and (form := next((each for each in filled if each.likeliest.kind == "form"), None)):
            raise refusal(Reason.DESCRIPTION, form.text)
        found = labels.whole_first(text, found)
        in_time = _IN_TIME.search(self._masked)
        return [
            replace(each, eventually=each.negated) if in_time and isinstance(each, Check) else each for each in found
        ]

    def _refusal(self, text: str) -> NotUnderstoodError:
        every = self._clauses.refusals
        # Words that were refused for holding a second clause say less than that clause's own refusal.
        own = [each for each in every if each.reason is not Reason.STRAY or not SEPARATOR.search(each.words)]
        return most_telling(own or every or [refusal(Reason.UNKNOWN, self._atoms.written(text))])

    def _shorthand(self, text: str) -> list[Action]:
        if not self._verbless:
            return []
        if shorthand.is_a_click(text) and "icon (" not in self._masked:  # "trash icon (greyed out)" tells how it looks
            return self._clauses.command(f"click {text}")
        return self._clauses.attempt(lambda: shorthand.fields(text, self._atoms))

    def field(self) -> Action:
        """A `Field: value` bullet."""
        found = re.fullmatch(r"(.+?)(?::| =| ->| →)(?: (.*))?", self._masked)
        if not found:
            raise NotUnderstoodError("a bullet under a step reads `Field: value`")
        return shorthand.field(found[1], found[2] or "", self._atoms)

    def heading_scope(self) -> Scope | None:
        """The section that a line above bullets names: "In the Billing section, enter:"."""
        found = re.search(
            rf"\b(?:in|under|within) (the .+? (?:section|panel|dialog|card|tab|frame)|{ATOM})", self._masked, re.I
        )
        if found and re.match(r"fill in\b", self._masked, re.I) and found.start() == 5 and found[1][0] != "t":
            return None
        if not found and not opens_a_form(self._masked):
            raise NotUnderstoodError('a line above bullets begins with "Fill in" or "Enter"')
        return TargetReader(self._atoms).scope("in", found[1]) if found else None

    def _scoped(self, text: str) -> list[Action]:
        """A place before the verb: "In the dialog, click OK"."""
        text = without_connective(text)
        lead = _LEADING_PLACE.match(text)
        if not lead:
            return []
        preposition, words = lead[1].lower().replace("into", "in"), text[lead.end() :].split()
        # A place ends before any verb that has a quoted object.
        deeds = (at for at in range(1, len(words) - 1) if words[at] in _DEEDS and is_atom(words[at + 1].rstrip(",")))
        cuts = range(1, next(deeds, len(words) - 1) + 1)
        marked = [cut for cut in cuts if words[cut - 1].endswith((",", ":"))]
        unmarked = [cut for cut in cuts if _opens_a_clause(words, cut) and cut not in marked]
        for cut in (*marked, *unmarked):
            if actions := self._in_place(preposition, " ".join(words[:cut]).rstrip(",:"), " ".join(words[cut:])):
                return actions
        return []

    def _in_place(self, preposition: str, place: str, text: str) -> list[Action]:
        clauses = self._clauses
        place = pointing_back(place, clauses.previous, self._atoms) if re.search(" it$|^that ", place) else place
        # One field holds no other.
        if kind_of(place) in ("field", "dropdown") and (other := re.search(r",? and (?=in |into )", text)):
            first, before = self._in_place(preposition, place, text[: other.start()]), clauses.previous
            clauses.previous = self._atoms.written(place)
            rest = self._scoped(text[other.end() :])
            clauses.previous = before
            return first + rest if first and rest else []
        typed = _TYPED.fullmatch(plain_form(text)) if kind_of(place) in ("field", "textarea") else None
        if typed and preposition == "in":  # whatever prepositions the value has
            return self._compound(f"type {self._atoms.quoted(typed['value'])} into {place}{typed['rest']}", "")
        if re.fullmatch(
            rf"\w+ the (.+ )?(page|screen|new tab|new window)(?: that (?:opens|loads|appears))?|{ON_SCREEN}",
            f"{preposition} {place}",
        ):
            actions = self._compound(text, "")
            is_other_tab = actions and place.startswith(("the new tab", "the new window"))
            return [Action(Verb.SWITCH_TAB, manner=Manner.NEWEST), *actions] if is_other_tab else actions
        outer, clauses.place = clauses.place, f"{preposition} {place} {clauses.place}".strip()
        actions = self._scoped(text) or self._compound(text, "")
        clauses.place = outer
        typing = plain_form(text)
        is_typing = re.match(r"(type|enter|input|put|write):? (?!.* (in|into|and) )", typing)
        # After the field, "Closed on Friday" is all one value.
        is_all_a_value = re.search(EXAMPLE, text) or re.fullmatch(
            r"\w+ [A-Z]\w*(?: (?!for |as |to |the )[\w:]+)+", typing
        )
        has_its_field = is_all_a_value and kind_of(place) in (None, "field", "textarea", "message")
        if is_typing and preposition in ("in", "for") and (not actions or has_its_field):
            return clauses.command(f"{typing} into {place}")
        return clauses.attempt(lambda: within(actions, RELATIONS[preposition], place, self._atoms))

    def _compound(self, text: str, lead: str) -> list[Action]:
        key = (text, lead, self._clauses.place)
        if key not in self._known:
            self._known[key] = self._split(text, lead)
        return self._known[key]

    def _split(self, text: str, lead: str) -> list[Action]:
        """`lead` is the verb of the clause before, which the first of these may leave out."""
        for separator in SEPARATOR.finditer(text):
            left, right = text[: separator.start()], text[separator.end() :]
            if separator[0] == ". ":  # a capital that opens a sentence marks no label
                right = re.sub(r"^(?:No|The|An?|There)(?= [a-z])", lambda found: found[0].lower(), right)
            if left.count("(") > left.count(")"):
                continue
            is_firm = bool(re.search(r"then|[;.]", separator[0]))
            if not is_firm and not may_split(left, right):
                continue
            earlier = len(self._clauses.refusals)
            if first := self._clause(left, lead):
                if (
                    first[-1].verb.is_check
                    and not is_firm
                    and (_cuts_a_list(left, right) or _goes_on(first[-1], right))
                ):
                    continue
                if (both := self._joined(first, left, right, lead, is_firm)) or is_firm:
                    return both
            elif not is_firm and not has_a_verb(left.split()):  # half of a sentence is no clause unless it has a verb
                del self._clauses.refusals[earlier:]
        return [] if lead == CHECKING and re.match(r"[^(]*; ", text) else self._clause(text, lead)

    def _clause(self, text: str, lead: str) -> list[Action]:
        return self._clauses.read(text, lead, f"then {text}" in self._said)

    def _joined(self, first: list[Action], left: str, right: str, lead: str, is_firm: bool) -> list[Action]:
        clauses = self._clauses
        verb, _, thing = plain_form(left).partition(" ")
        only_names, before = clauses.lacked_a_verb, clauses.previous
        clauses.previous = text_sought_by(first[-1]) or (first[-1].target.text if first[-1].target else before)
        own_lead = CHECKING if first[-1].verb.is_check else verb if verb.lower() in (*VERBS, "name", "call") else lead
        rest = self._scoped(right) or self._compound(right, own_lead)
        clauses.previous = before
        if not rest or is_firm:
            return first + rest if rest else []
        if first[-1].target == entering.FOCUSED and rest[0].verb is Verb.FILL and not atoms_in(left):
            return []  # in "type Salt and pepper into Name", both are the value
        # In "the Name field and the Town field are empty", the first half is no check of its own.
        has_own_verb = plain_form(right).split()[0].lower() in VERBS or "see" in right.split()[:3]
        has_own_verb |= verb == "see" and has_a_verb(right.split()) and "are" not in right.split()
        if only_names and rest[0].verb.is_check and not has_own_verb:
            return []
        if verb.lower() not in ("find", "locate") or rest[0].verb.is_check:
            return first + rest
        # "Find the row for Bo and click Edit" names the row for the click, which proves that it is there.
        relation, place = ("in", thing) if kind_of(thing) else ("near", split_at_place(thing)[0])
        if relation == "near" and " its " in right:
            rest = self._compound(right.replace(" its ", " the ", 1), "")
        elif re.search(r" (its|it)\b", right):
            return rest
        return clauses.attempt(lambda: [*within(rest[:1], relation, place, self._atoms), *rest[1:]])


def opens_a_form(text: str) -> bool:
    return bool(_OPENER.match(plain_form(text)))


def _without_its_stop(masked: str) -> str:
    """A value that ends the sentence keeps its own mark, as many a password has one."""
    if masked.endswith(("Press ?", "press ?")) or re.search(
        r"(?::| =) [\w@#$%&*-]+[!?]+$| (?=\S*[A-Za-z])(?=\S*\d)[\w@#$%&*-]+[!?]+$", masked[-100:]
    ):
        return masked
    return re.sub(r"(?<!\.)\.$| ?[!;?]+$", "", masked).strip()


def _goes_on(check: Action, right: str) -> bool:
    """With more of its columns, its cells or its order."""
    if isinstance(check, DownloadRow):
        return bool(check.cells) and not right.startswith(("the ", "it ", "has "))
    return (
        isinstance(check, TableIs | InOrder | MailCame)
        and not has_a_verb(right.split())
        and right.split()[0] not in VERBS
    )


def _cuts_a_list(left: str, right: str) -> bool:
    """In "shows Name, Town, Age", the first two are no value."""
    shares_a_kind = left.split()[-1].istitle() and re.match(
        r"[A-Z][\w, ]* (fields|buttons|links|tabs|columns)\b", right
    )
    # In "an Edit button and a Delete button on the card", both are on it.
    head, place = split_at_place(right)
    is_alike = head.split()[-1] == left.split()[-1] or (is_atom(head) and is_atom(left.split()[-1]))
    if place and is_alike and not has_a_verb(right.split()) and not split_at_place(left)[1]:
        return True
    is_listed = shares_a_kind or re.search(r"\w, [A-Z][\w ]*$", left)
    return bool(is_listed) and right[0].isupper() and not has_a_verb(right.split())


def _opens_a_clause(words: list[str], at: int) -> bool:
    is_verb = words[at] in VERBS and (words[at] != "input" or words[at + 1 : at + 2] not in (["type"], ["enter"]))
    return (
        (is_verb and words[at + 1 : at + 2] not in (["bar"], ["box"], ["field"]))
        or words[at] in ("I", "we", "he", "she", "they", "there", "it", "a", "an")
        or (is_atom(words[at]) and words[at - 1] in ("screen", "page"))
        or (
            words[at] == "the"
            and (is_atom(words[at - 1]) or words[at - 1] in KINDS or bool({*words[at + 1 : at + 2]} & {*PEOPLE}))
        )
    )
