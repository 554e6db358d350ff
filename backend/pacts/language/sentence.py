"""Reads one sentence: takes off its lead, splits it into clauses, and looks each up in the phrase table."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Scope, Target, Want
from pacts.language import checking, checking_page, entering, lists, moving, pointing
from pacts.language.phrase import Phrase, Slots, Topic, readings
from pacts.language.quotes import ATOM, Atoms, NotUnderstoodError, atoms_in
from pacts.language.rewrites import rewritten
from pacts.language.targets import TargetReader, without_asides
from pacts.language.vocabulary import RELATIONS

ACTIONS = (moving.ADDRESSES, moving.TABS, moving.DIALOGS, moving.SCROLLING, entering.KEYBOARD, entering.TYPING,
           entering.CHOOSING, pointing.POINTER, pointing.EVERYDAY)  # fmt: skip
CHECKS = (checking_page.PLACES, checking_page.MESSAGES, checking.COUNTS, checking.CONTENT)
MOST_WORDS, MOST_CHARACTERS, MOST_CLAUSES = 80, 20_000, 12

_CONNECTIVE = re.compile(
    r"(?:(?:given|when|then|and|but|now|finally|also|please|kindly|let's|let us|go ahead and|(?:could|can|would) you|lastly|afterwards|after that|once again|again),? |(?:first|next)(?:, | (?=(?-i:[a-z])))|further (?:down|up),? |at this point,? )+",
    re.I,
)
_SUBJECT = re.compile(
    r"(?:i|we|you|he|she|they|(?:the |a )?(?:user|customer|visitor|admin|tester|shopper)(?= [a-z]))(?:'ll)? "
    r"(?:(?:then|now|also|just|will|want to|need to|try to|tries to|have(?= \w+ed)|has(?= \w+ed)|(?:should be|am|is) able to(?! see)|can(?! see| read| still| no)) )*",
    re.I,
)
_CHECK_LEAD = re.compile(
    r"(?:verify|check|assert|confirm|ensure|make sure|validate|expect|observe|note|notice|be sure|double-check|see(?= that))"
    r"(?: that| if| whether|:)? |(?P<wait>wait (?:up to \S+ seconds )?(?:for|until|till)) ",
    re.I,
)
_VERBS = frozenset(
    "click tap press hit push type enter fill input write put insert paste select choose pick check tick uncheck untick go "
    "navigate open visit close dismiss accept confirm cancel hover drag drop move scroll wait set change update clear upload "
    "attach download switch turn toggle expand collapse search add remove delete submit log sign reload refresh remember "
    "verify focus double-click right-click enable disable replace follow return store save note leave expect deselect edit".split()
)
_ONLY_VERBS = frozenset(
    "click tap press hit tick untick uncheck hover double-click right-click fill choose pick wait scroll".split()
)
_SEPARATOR = re.compile(rf"[,;.]? (?:and )?then,? |; |(?:(?<=[a-z]{{3}})|(?<={ATOM}))\. (?=[A-Z])|,? (?:and|but) |, ")
_LEADING_SCOPE = re.compile(r"(in|within|inside|under|on|for|from|next to|beside|at) ", re.I)
_IN_TIME = re.compile(
    r"\b(wait|no longer|disappear|gone|any ?more|vanish|fade|go(es)? away|close[sd]|dismissed|removed)", re.I
)
_REASON_FIRST = re.compile(r"[\w' ]+, so (?!that)")
_REASON_LAST = re.compile(
    r"(?:,? (?:in order to|so that|so as to|so (?:I|we|you|it) can|because)|, (?:since|as|who|which|so)) [\w' ,-]+$"
)
_NO_FIELD = re.compile(
    r"(verify|check|assert|expect|result|pre-?(condition|requisite)|todo|step|tags?$|given|when|then|if )", re.I
)
_OPEN_ENDED = re.compile(
    r"\bwith (?:valid|invalid|sample|dummy|random|test|some|any) (?:data|details|information|values)\b|^[Aa]dd (?:any|a random) "
)
_TAKE_LISTS = (Verb.CHECK, Verb.UNCHECK, Verb.SELECT)
_OPENER = re.compile(r"(?:fill|enter|complete|provide|input|type|set|use|populate|update)\b", re.I)


def _lemma(word: str) -> str:
    lowered = word.lower()
    forms = (lowered, re.sub("ies$|ied$", "y", lowered), lowered[:-1], lowered[:-2], lowered[:-3])
    inflected = lowered.endswith(("s", "ed"))
    return next((form for form in forms[: None if inflected else 1] if form in _VERBS), word)


def _bare(clause: str) -> tuple[str, str]:
    """The clause less its connective, and less its subject too, with the verb in its plain form."""
    text = clause[lead.end() :] if (lead := _CONNECTIVE.match(clause)) and lead.end() < len(clause) else clause
    text = re.sub(r"^(I|we)['’](m|re) ", r"\1 am ", text, flags=re.I)
    subject = _SUBJECT.match(text)
    first, _, rest = text[subject.end() if subject else 0 :].partition(" ")
    return text, f"{_lemma(first) if subject or first.islower() else first} {rest}".strip()


def plain_form(clause: str) -> str:
    """ "And the user opens it" is "open it"."""
    return _bare(clause)[1]


def _without_remarks(clause: str) -> str:
    """Less the reasons that a person gives before or after a step. A remark never holds a quoted value or a verb of ours."""
    if (opening := _REASON_FIRST.match(clause)) and not _VERBS.intersection(opening[0].lower().split()[:1]):
        clause = clause[opening.end() :]
    return _REASON_LAST.sub("", clause)


class Sentence:
    def __init__(self, text: str, previous: str = "", expected: bool = False) -> None:
        if len(text) > MOST_CHARACTERS:
            raise NotUnderstoodError(f"it is longer than {MOST_CHARACTERS} characters")
        self._atoms, self._previous = Atoms(), previous
        self._masked = re.sub(r"(?<!\.)[.!;?]$", "", self._atoms.mask(text)).strip()
        self._expected, self._verbless = expected, not expected
        self._known: dict[tuple[str, str], list[Action] | None] = {}
        self.phrases: list[Phrase] = []
        if len(self._masked.split()) > MOST_WORDS or len(_SEPARATOR.findall(self._masked)) > 2 * MOST_CLAUSES:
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

    def actions(self) -> list[Action]:
        if re.match(r"(if|unless|in case) ", _bare(self._masked)[0], re.I):
            raise NotUnderstoodError("a condition cannot stand here")
        if _OPEN_ENDED.search(self._masked):
            raise NotUnderstoodError("it leaves open which one, or what to enter")
        text = rewritten(_without_remarks(self._masked) if ", so " in self._masked else self._masked, self._atoms)
        found = self._scoped(text) or self._compound(text, "") or self._shorthand(text)
        if not found:
            raise NotUnderstoodError
        if limit := re.search(r"\bwait up to (\d{1,3}) seconds", self._masked, re.I):
            found = [replace(action, seconds=int(limit[1])) if action.verb.is_check else action for action in found]
        if _IN_TIME.search(self._masked):
            return [replace(action, eventually=action.negated) for action in found]
        return found

    def _shorthand(self, text: str) -> list[Action] | None:
        """Notes with the verb left out: "City: Leeds", "password ${PASSWORD}", "Stock tab", "NEXT"."""
        if not self._verbless:
            return None
        text = re.sub(r"^(user ?name|e-?mail|password) (?=\S+$)", r"\1: ", text, flags=re.I)
        if (pair := re.fullmatch(r"((?:\S+ ){0,4}\S+?)(?::| =) (.+)", text)) and not _NO_FIELD.match(pair[1]):
            return [self._setting(pair[1], pair[2])]
        if re.fullmatch(r"(\S+ ){1,3}tab", text) or (
            re.fullmatch(r"[A-Z]{2,}( [A-Z]+){0,2}", text) and text not in ("TODO", "TBD")
        ):
            return self._first(ACTIONS, f"click {text}")
        return None

    def _setting(self, label: str, value: str) -> Action:
        value = self._atoms.plain(value) if len(value) == 1 else self._atoms.written(value)
        return entering.setting(Slots({}, self._atoms, ""), label, value)

    def field(self) -> Action:
        """A `Field: value` bullet."""
        found = re.fullmatch(r"(.+?)(?::| =| ->| →)(?: (.*))?", self._masked)
        if not found:
            raise NotUnderstoodError("a bullet under a step reads `Field: value`")
        return self._setting(found[1], found[2] or "")

    def heading_scope(self) -> Scope | None:
        """The section that a line above bullets names: "In the Billing section, enter:"."""
        found = re.search(
            r"\b(?:in|under|within) (the .+? (?:section|panel|dialog|card|tab|frame)|" + ATOM + ")", self._masked, re.I
        )
        if found and re.match(r"fill in\b", self._masked, re.I) and found.start() == 5 and found[1][0] != "t":
            return None
        if not found and not _OPENER.match(_bare(self._masked)[1]):
            raise NotUnderstoodError('a line above bullets begins with "Fill in" or "Enter"')
        return TargetReader(self._atoms).scope("in", found[1]) if found else None

    def _scoped(self, text: str) -> list[Action] | None:
        """A scope before the verb: "In the dialog, click OK"."""
        text = _bare(text)[0]
        lead = _LEADING_SCOPE.match(text)
        words = text[lead.end() :].split() if lead else []
        for cut in range(1, len(words)):
            starts_clause = words[cut - 1].endswith((",", ":")) or words[cut] in _VERBS or words[cut] in ("I", "we")
            actions = self._compound(" ".join(words[cut:]), "") if starts_clause else None
            if lead and actions:
                place = " ".join(words[:cut]).rstrip(",:")
                if re.fullmatch(r"the (.+ )?(page|screen)|the (top|bottom)( \w+)?", place):
                    return actions
                if re.fullmatch(r"the new (tab|window)", place):
                    return [Action(Verb.SWITCH_TAB, mode="newest"), *actions]
                return [self._within(action, RELATIONS[lead[1].lower()], place) for action in actions]
        return None

    def _within(self, action: Action, relation: str, place: str) -> Action:
        reader = TargetReader(self._atoms)
        action = replace(action, parts=tuple(self._within(part, relation, place) for part in action.parts))
        if (
            action.verb is Verb.SELECT
            and not action.values
            and action.target
            and (name := action.target.readings[0].name)
        ):
            field = entering.with_options(reader.target(place, Want.CHOICE), name, reader.scope("near", place))
            scoped = action.target.inside(reader.scope(relation, place))
            return replace(action, target=field.otherwise(scoped), values=(name,))
        if action.target == entering.FOCUSED:
            return replace(action, target=reader.target(place, Want.FIELD), mode="")
        if action.verb in (Verb.CHECK_TEXT, Verb.CHECK_MESSAGE) and not action.target and action.values:
            area = reader.target(place if relation != "near" else f"row for {place}", Want.AREA)
            return Action(Verb.CHECK_TEXT, area, action.values, negated=action.negated)
        if action.target:
            scoped = action.target.inside(reader.scope(relation, place))
            return replace(action, target=Target(f"{scoped.text} in {self._atoms.written(place)}", scoped.readings))
        return action

    def _compound(self, text: str, lead: str) -> list[Action] | None:
        if (text, lead) not in self._known:
            self._known[text, lead] = self._split(text, lead)
        return self._known[text, lead]

    def _split(self, text: str, lead: str) -> list[Action] | None:
        for separator in _SEPARATOR.finditer(text):
            left, right = text[: separator.start()], text[separator.end() :]
            is_firm = bool(re.search(r"then|[;.]", separator[0]))
            if not is_firm and not self._may_split(left, right):
                continue
            before = self._previous
            if first := self._clause(left, lead):
                self._previous = first[-1].target.text if first[-1].target else before
                own_lead = (
                    "verify"
                    if first[-1].verb.is_check
                    else _bare(left)[1].split()[0]
                    if _bare(left)[1].split()[0].lower() in _VERBS
                    else lead
                )
                rest = self._scoped(right) or self._compound(right, own_lead)
                self._previous = before
                if rest:
                    return first + rest
                if is_firm:
                    return None
        return self._clause(text, lead)

    def _may_split(self, left: str, right: str) -> bool:
        """ "Save and continue" and "Search and Replace" are labels, and `"A" and "B"` is a list."""
        if re.search(rf"{ATOM}$", left) and re.match(
            rf"{ATOM}(?:$|,| (?:and|or|from|are|should|buttons|checkboxes|links))", right
        ):
            return bool(re.search(r"\b(is|are|in|into|with|to)\b", left)) and bool(
                re.match(rf"{ATOM} (are|should)", right)
            )
        if re.search(rf"\b(row|card) \w+ {ATOM}$", left) and re.match(ATOM, right):
            return False
        if re.match(r"upload|attach", _bare(left)[1], re.I) and re.search(rf"{ATOM}$", left) and re.match(ATOM, right):
            return False
        first = right.split()[0] if right else ""
        if (
            first.lower() in _VERBS
            and first.istitle()
            and not atoms_in(left[-1:])
            and len(right.split()) < 3
            and not atoms_in(right)
        ):
            return False
        if re.match(r"drop\b", right) and re.search(r"\bdrag\b", left, re.I):
            return False
        return " " in right or (right == "submit" and not re.match(r"click|press|tap", _bare(left)[1], re.I))

    def _clause(self, clause: str, lead: str) -> list[Action] | None:
        """`lead` is the verb of the clause before, which this one may leave out."""
        with_subject, text = _bare(_without_remarks(clause))
        if not text:
            return None
        in_turn = lead.lower() == "click" and f"then {clause}" in self._masked and text[0].isupper()
        text = re.sub(r"^so (?:is|are) (.+)", r"\1 is shown", text)
        wordings = [text, *(" ".join(words) for words in without_asides(text.split()))]
        for wording in wordings:
            if found := self._listed(wording, with_subject if wording == text else wording, lead == "verify"):
                return found
        fills = lead.lower() in ("enter", "type", "fill", "input", "set") and re.search(r" (in|into|as|with|to) ", text)
        if lead and lead != "verify" and (atoms_in(text) or fills or in_turn) and text.split()[0].lower() not in _VERBS:
            return self._first(ACTIONS, f"{lead} {text}")
        return None

    def _listed(self, text: str, with_subject: str, checking_on: bool) -> list[Action] | None:
        if path := lists.menu_path(text):
            return self._each([f"click {name}" for name in path], False)
        quoted = lists.QUOTED.search(text)
        takes_list = re.match(r"(select|choose|pick) .* (from|in|for)\b|upload|attach|log ?in|sign in", text, re.I)
        if quoted and not takes_list and not re.search(r"\b(row|card) \w+ $", text[: quoted.start()]):
            actions = self._each(lists.quoted_sentences(text), checking_on)
            # "Neither" is each one absent; "either" would be one check that holds for any, which we do not have.
            is_either = " and " not in quoted[0] and not all(action.negated for action in actions or [])
            return None if is_either else actions
        sentences, is_certain = lists.bare_sentences(text)
        parts = self._each(sentences, checking_on) if sentences else None
        whole = None if parts and is_certain else self._single(text, with_subject, checking_on)
        if not parts or not all(part.verb.is_check or part.verb in _TAKE_LISTS for part in parts):
            return whole
        # If neither of two names is there, nor is a label made of both.
        if not whole or parts[0].negated:
            return parts
        return [replace(whole[0], parts=tuple(parts))] if len(whole) == 1 else whole

    def _each(self, sentences: list[str], checking_on: bool) -> list[Action] | None:
        each = [self._single(one, one, checking_on) for one in sentences]
        return [action for found in each for action in found or []] if all(each) else None

    def _single(self, text: str, with_subject: str, checking_on: bool) -> list[Action] | None:
        if lead := _CHECK_LEAD.match(text):
            return self._led(text, text[lead.end() :], waits=bool(lead["wait"]))
        first, _, rest = text.partition(" ")
        is_statement = re.search(
            r"\b(should|must|is|are|was|has|contains?|shows?|says|reads|displays|appears|not)\b", rest
        )
        has_object = re.match(rf"{ATOM}|(the|on|to|in|for) ", rest)
        commands = first.lower() in _ONLY_VERBS or (first.lower() in _VERBS and (has_object or not is_statement))
        states = self._expected or checking_on or re.match(r"then ", self._masked, re.I)
        if commands:
            return self._first(ACTIONS, text)
        if first.lower() in ("am", "is") and not states:
            return self._first(ACTIONS, text) or self._first(CHECKS, text)
        text = re.sub(
            r"^it (says|reads) ", r"the page \1 ", re.sub(r" (to begin with|at first|initially|by default)$", "", text)
        )
        text = (
            re.sub(r"(?<! is)(?<! are)(?<! be) (not (?:shown|visible|displayed))$", r" is \1", text)
            if " should " not in text
            else text
        )
        stated = (
            self._first(CHECKS, with_subject)
            if with_subject != text and not re.match(r"(i|we|you|(the )?user) ", with_subject, re.I)
            else None
        )
        stated = stated or self._first(CHECKS, text)
        if not stated and states and atoms_in(text) == [text]:
            stated = self._first(CHECKS, f"{text} is shown")
        return stated or (None if self._expected else self._first(ACTIONS, text))

    def _led(self, text: str, statement: str, waits: bool) -> list[Action] | None:
        if waits and (paused := self._first((moving.SCROLLING,), text)):
            return paused
        with_subject, bare = _bare(re.sub(r"^it (says|reads) ", r"the page \1 ", statement))
        for wording in (
            (bare, with_subject) if re.match(r"(i|we|you|(the )?user) ", with_subject, re.I) else (with_subject,)
        ):
            if stated := self._first(CHECKS, wording):
                return stated
        if pressed := re.fullmatch(r"confirm (?:with|by (?:clicking|pressing)) (.+)", text, re.I):
            return self._first(ACTIONS, f"click {pressed[1]}")
        ticks_or_answers = re.match(r"check (?!for )|note |confirm (?:the |it)(?!.*" + ATOM + ")", text, re.I)
        if ticks_or_answers:
            return None if self._expected else self._first(ACTIONS, text)
        subject = re.sub(r"^(for|to see|the presence of) ", "", statement)
        return self._first(CHECKS, f"{subject} is shown") if waits or atoms_in(subject) else None

    def _first(self, topics: tuple[Topic, ...], text: str) -> list[Action] | None:
        found: Iterator[tuple[Phrase, list[Action]]] = readings(topics, text, self._atoms, self._previous)
        for phrase, actions in found:
            self.phrases.append(phrase)
            return actions
        return None
