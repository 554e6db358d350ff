"""Reads one sentence: puts it into our dialect, splits it into clauses, and reads each as a command or a statement."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from pacts.domain.checks import Check
from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Scope, Target, Want
from pacts.language import entering, lists, moving, shorthand
from pacts.language.accounting import has_a_verb
from pacts.language.checks.reader import CheckReader
from pacts.language.checks.values import kind_of
from pacts.language.clauses import SEPARATOR, may_split, plain_form, without_connective, without_remarks
from pacts.language.dialects import in_our_words
from pacts.language.phrase import Phrase, chosen, outcomes
from pacts.language.quotes import ATOM, EXAMPLE, Atoms, atoms_in, is_atom
from pacts.language.refusals import NotUnderstoodError, Reason, most_telling, refusal
from pacts.language.table import PHRASES
from pacts.language.targets import ON_SCREEN, TargetReader
from pacts.language.vocabulary import RELATIONS, VERBS

MOST_WORDS, MOST_CHARACTERS, MOST_CLAUSES = 80, 20_000, 24

_CHECK_LEAD = re.compile(
    r"(?:verify|check|assert|confirm|ensure|make sure|validate|expect|observe|note|notice|be sure|double-check|see(?= that| if)"
    r"|(?P<seek>locate|find|look for))(?: that| if| whether|:)? |(?P<wait>wait (?:up to (?P<seconds>\d{1,3}) seconds )?(?:for|until|till)) ",
    re.I,
)
_ONLY_VERBS = (
    "click tap press hit tick untick uncheck hover double-click right-click fill choose pick wait scroll".split()
)
_LEADING_SCOPE = re.compile(r"(in|within|inside|under|below|on|for|from|next to|beside|near|at) ", re.I)
_IN_TIME = re.compile(
    r"\b(wait|no longer|disappear|gone|any ?more|vanish|fade|go(es)? away|close[sd]|dismissed|removed)", re.I
)
_ON_THE_BROWSER = re.compile(
    r"(?:clear|delete|remove|set) (?:\w+ ){0,3}(?:cookies?|cache|storage)\b|(?:resize|maximi[sz]e|set|change) (?:the )?(?:browser|window|viewport|screen)\b"
    r"|open (?:the )?(?:browser(?:'s)? )?(?:dev(?:eloper)? ?tools|console)|(?:take|capture) (?:a )?screenshot|open (?:an? )?(?:new|another|second|incognito|private) (?:\w+ )?(?:tab|window)$"
    r"|close (?:the )?browser$",
)
_TAKE_LISTS = (Verb.CHECK, Verb.UNCHECK, Verb.SELECT)
_OPENER = re.compile(r"(?:fill|enter|complete|provide|input|type|set|use|populate|update)\b", re.I)


class Sentence:
    def __init__(
        self, text: str, previous: str = "", expected: bool = False, phrases: Sequence[Phrase] = PHRASES
    ) -> None:
        if len(text) > MOST_CHARACTERS:
            raise NotUnderstoodError(f"it is longer than {MOST_CHARACTERS} characters")
        self._atoms, self._previous, self._table = Atoms(), previous, phrases
        self._masked = re.sub(r"(?<!\.)[.!;?]$", "", self._atoms.mask(text)).strip()
        self._expected, self._verbless = expected, not expected
        self._known: dict[tuple[str, str, str], list[Action]] = {}
        self._refusals: list[NotUnderstoodError] = []
        self._place = self._subject = self._opening = ""
        self.phrases: list[Phrase] = []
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

    def actions(self) -> list[Action]:
        if re.match(r"(if|unless|in case) ", without_connective(self._masked), re.I):
            raise NotUnderstoodError("a condition cannot stand here")
        text = in_our_words(without_remarks(self._masked) if ", so " in self._masked else self._masked, self._atoms)
        self._opening = re.sub(r"^(?:Given|When|Then|And|But) ", "", text).partition(" ")[0]
        if unread := re.search(r"\(?\b(e\.g\b|such as|for example)[^()]*\)?", text):
            raise refusal(Reason.DESCRIPTION, self._atoms.written(unread[0]))
        found = self._scoped(text) or self._compound(text, "") or self._shorthand(text)
        if not found:
            # Words that were refused for holding a second clause say less than that clause's own refusal.
            own = [
                each for each in self._refusals if each.reason is not Reason.STRAY or not SEPARATOR.search(each.words)
            ]
            raise most_telling(own or self._refusals or [refusal(Reason.UNKNOWN, self._atoms.written(text))])
        in_time = _IN_TIME.search(self._masked)
        return [
            replace(each, eventually=each.negated) if in_time and isinstance(each, Check) else each for each in found
        ]

    def _attempt(self, read: Callable[[], Sequence[Action]]) -> list[Action]:
        """One reading's refusal is the sentence's only if no other reading holds."""
        try:
            return list(read())
        except NotUnderstoodError as error:
            self._refusals.append(error)
            return []

    def _shorthand(self, text: str) -> list[Action]:
        if not self._verbless:
            return []
        if shorthand.is_a_click(text):
            return self._command(f"click {text}")
        return self._attempt(lambda: shorthand.fields(text, self._atoms))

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
        if not found and not _OPENER.match(plain_form(self._masked)):
            raise NotUnderstoodError('a line above bullets begins with "Fill in" or "Enter"')
        return TargetReader(self._atoms).scope("in", found[1]) if found else None

    def _scoped(self, text: str) -> list[Action]:
        """A scope before the verb: "In the dialog, click OK"."""
        text = without_connective(text)
        lead = _LEADING_SCOPE.match(text)
        if not lead:
            return []
        words = text[lead.end() :].split()
        cuts = [cut for cut in range(1, len(words)) if words[cut - 1].endswith((",", ":"))]
        cuts += [
            cut
            for cut in range(1, len(words))
            if words[cut] in (*VERBS, "I", "we", "there", "it", "the" * is_atom(words[cut - 1])) and cut not in cuts
        ]
        for cut in cuts:
            if actions := self._in_place(lead[1].lower(), " ".join(words[:cut]).rstrip(",:"), " ".join(words[cut:])):
                return actions
        return []

    def _in_place(self, preposition: str, place: str, text: str) -> list[Action]:
        if re.fullmatch(rf"\w+ the (.+ )?(page|screen|new tab|new window)|{ON_SCREEN}", f"{preposition} {place}"):
            actions = self._compound(text, "")
            is_other_tab = actions and place.startswith("the new ") and place.endswith(("tab", "window"))
            return [Action(Verb.SWITCH_TAB, manner=Manner.NEWEST), *actions] if is_other_tab else actions
        outer, self._place = self._place, f"{preposition} {place} {self._place}".strip()
        actions = self._compound(text, "")
        self._place = outer
        is_typing = re.match(r"(type|enter|input) (?!.* (in|into|and) )", text) and preposition in ("in", "for")
        if is_typing and (not actions or (re.search(EXAMPLE, text) and kind_of(place) in (None, "field"))):
            return self._command(f"{text} into {place}")
        return self._attempt(lambda: [self._within(each, RELATIONS[preposition], place) for each in actions])

    def _within(self, action: Action, relation: str, place: str) -> Action:
        """A check has taken the place as one of its roles."""
        if isinstance(action, Check) or not action.target:
            return action
        reader, target = TargetReader(self._atoms), action.target
        action = replace(action, parts=tuple(self._within(part, relation, place) for part in action.parts))
        if (
            action.verb is Verb.SELECT
            and not action.values
            and (name := (target.likeliest if target.likeliest.guess else target.readings[0]).name)
        ):
            field = entering.with_options(reader.target(place, Want.CHOICE), name, reader.scope("near", place))
            inside = tuple(
                replace(each, unlikely=True) for each in target.inside(reader.scope(relation, place)).readings
            )
            return replace(action, target=field.otherwise(Target("", inside)), values=(name,))
        if target == entering.FOCUSED or (action.verb is Verb.SEARCH and kind_of(place) == "field"):
            return replace(action, target=reader.target(place, Want.FIELD), manner=Manner.PLAIN)
        scoped = target.inside(reader.scope(relation, place))
        return replace(action, target=Target(f"{scoped.text} in {self._atoms.written(place)}", scoped.readings))

    def _compound(self, text: str, lead: str) -> list[Action]:
        key = (text, lead, self._place)
        if key not in self._known:
            self._known[key] = self._split(text, lead)
        return self._known[key]

    def _split(self, text: str, lead: str) -> list[Action]:
        """`lead` is the verb of the clause before, which the first of these may leave out."""
        for separator in SEPARATOR.finditer(text):
            left, right = text[: separator.start()], text[separator.end() :]
            is_firm = bool(re.search(r"then|[;.]", separator[0]))
            if not is_firm and not may_split(left, right):
                continue
            before, earlier = self._previous, len(self._refusals)
            if not (first := self._clause(left, lead)):
                # Half of a sentence is no clause unless it has a verb.
                if not is_firm and not has_a_verb(left.split()):
                    del self._refusals[earlier:]
                continue
            self._previous = first[-1].target.text if first[-1].target else before
            verb = plain_form(left).split()[0]
            own_lead = "verify" if first[-1].verb.is_check else verb if verb.lower() in VERBS else lead
            rest = self._scoped(right) or self._compound(right, own_lead)
            self._previous = before
            # "Find the row and click its Edit button" names the row for the click, which proves that it is there.
            if rest and verb.lower() in ("find", "locate") and re.search(r" (its|it)\b", right):
                return rest
            if rest or is_firm:
                return first + rest if rest else []
        return self._clause(text, lead)

    def _clause(self, clause: str, lead: str) -> list[Action]:
        said = without_connective(without_remarks(clause))
        text = plain_form(said)
        if not text:
            return []
        if lead == "verify" and (shared := self._of_the_same_subject(said)):
            return shared
        if found := self._listed(text, said, lead == "verify"):
            return found
        in_turn = lead.lower() == "click" and f"then {clause}" in self._masked and text[0].isupper()
        fills = lead.lower() in ("enter", "type", "fill", "input", "set") and re.search(r" (in|into|as|with|to) ", text)
        if lead and lead != "verify" and (atoms_in(text) or fills or in_turn) and text.split()[0].lower() not in VERBS:
            return self._command(f"{lead} {text}")
        return []

    def _of_the_same_subject(self, text: str) -> list[Action]:
        """ "The dialog opens and shows ...", "Save is visible and enabled", "and so is Cancel"."""
        if also := re.fullmatch(r"so (?:is|are) (.+)", text):
            return self._statement(f"{also[1]} is shown", False)
        if re.match(
            r"(?:is|are|has|have|should|must|does|do|shows?|displays?|contains?|says|reads|includes?|remains?|stays?|sees?|redirects|navigates|lands) ",
            text,
        ):
            return self._statement(f"{self._subject} {text}", False) if self._subject else []
        is_predicate = re.fullmatch(r"(?:not )?[a-z-]+", text)
        return self._statement(f"{self._subject} is {text}", False) if is_predicate and self._subject else []

    def _listed(self, text: str, said: str, checking_on: bool) -> list[Action]:
        if lead := _CHECK_LEAD.match(text):
            return self._led(text, lead)
        if path := lists.menu_path(text):
            return self._each([f"click {name}" for name in path])
        first, _, rest = text.partition(" ")
        has_object = re.match(rf"{ATOM}|(the|an?|on|to|in|for) ", rest)
        if first.lower() in _ONLY_VERBS or (first.lower() in VERBS and has_object and not self._expected):
            return self._commands(text)
        states = self._expected or checking_on or bool(re.match(r"then ", self._masked, re.I))
        if first.lower() in ("am", "is", "are") and not states:
            return self._command(text) or self._statement(said, False)
        is_command = first.lower() in VERBS and not self._expected
        return self._statement(said, states and not is_command) or ([] if self._expected else self._commands(text))

    def _commands(self, text: str) -> list[Action]:
        """One for each thing of a list."""
        quoted = lists.QUOTED.search(text)
        takes_list = re.match(r"(select|choose|pick) .* (from|in|for)\b|upload|attach|log ?in|sign in", text, re.I)
        if quoted and not takes_list and not re.search(r"\b(row|card) \w+ $", text[: quoted.start()]):
            return self._each(lists.quoted_sentences(text)) if " and " in quoted[0] else []
        sentences, is_certain = lists.bare_sentences(text)
        parts = self._each(sentences)
        whole = [] if parts and is_certain else self._command(text)
        if not parts or not all(part.verb in _TAKE_LISTS for part in parts):
            return whole or (parts if is_certain else [])
        return [replace(whole[0], parts=tuple(parts))] if len(whole) == 1 else whole or parts

    def _each(self, sentences: list[str]) -> list[Action]:
        each = [self._command(one) for one in sentences]
        return [action for found in each for action in found] if all(each) else []

    def _led(self, text: str, lead: re.Match[str]) -> list[Action]:
        statement = text[lead.end() :]
        if absent := re.fullmatch(r"(?:the )?absence of (.+)", statement):
            return self._statement(f"{absent[1]} is not shown", False)
        if lead["wait"] and (paused := self._command(text, moving.WAITING.phrases)):
            return paused
        if pressed := re.fullmatch(r"confirm with (.+)", text, re.I):
            return self._command(f"click {pressed[1]}")
        # "Check Urgent" ticks a box, "Confirm the deletion" answers a dialog, and "Note the Total as X" remembers.
        may_command = re.match(
            rf"check (?!for |that |if |whether )|note (?!that )|confirm (?:the |it)(?!.*{ATOM})", text, re.I
        )
        thing = re.fullmatch(
            r"(?:for |to see |(?:the )?(?:presence|visibility|existence) of )(.+)|(.+) (?:presence|visibility)",
            statement,
        )
        if thing or lead["seek"]:
            named = (thing[1] or thing[2]) if thing else statement
            found = self._statement(f"{named} is shown", False) if thing or atoms_in(named) or kind_of(named) else []
        else:
            found = self._statement(statement, not may_command or self._expected)
        if not found and lead["wait"]:
            found = self._statement(f"{statement} is shown", False)
        if not found and may_command and not self._expected:
            is_open = re.match(r"check the [a-z]", text, re.I) and not re.search(
                rf"box|radio|option|switch|toggle|terms|{ATOM}", text
            )
            return [] if is_open else self._commands(text)
        return [replace(each, seconds=int(lead["seconds"])) for each in found] if lead["seconds"] else found

    def _statement(self, text: str, verbless: bool) -> list[Action]:
        reader = CheckReader(self._atoms, self._opening, self._previous, self._expected)
        found = self._attempt(lambda: reader.read(text, self._place, verbless))
        self._subject = reader.subject if found else self._subject
        return found

    def _command(self, text: str, phrases: Sequence[Phrase] = ()) -> list[Action]:
        def read() -> list[Action]:
            if found := _ON_THE_BROWSER.match(text[0].lower() + text[1:]):
                raise refusal(Reason.BROWSER, found[0])
            written = self._atoms.written(re.sub(EXAMPLE, "", text))
            phrase, actions = chosen(list(outcomes(phrases or self._table, text, self._atoms, self._previous)), written)
            self.phrases.append(phrase)
            return actions

        return self._attempt(read)
