"""Reads one clause, as a command or as a statement."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from pacts.domain.checks import Comparison, ValueIs
from pacts.domain.plan import Action, Verb
from pacts.language import entering, lists, mailing, moving
from pacts.language.accounting import has_a_verb
from pacts.language.checks.additions import with_more
from pacts.language.checks.either import any_of
from pacts.language.checks.reader import CheckReader
from pacts.language.checks.statements import spelt_out
from pacts.language.checks.subjects import kind_of, split_at_place
from pacts.language.keys import chord
from pacts.language.phrase import Phrase, Rank, chosen, outcomes
from pacts.language.places import or_in_the_open_menu
from pacts.language.quotes import ATOM, EXAMPLE, Atoms, atoms_in, is_atom
from pacts.language.refusals import NotUnderstoodError, Reason, refusal
from pacts.language.splitting import plain_form, without_connective, without_remarks
from pacts.language.vocabulary import LABELLED, PICTURES, VERBS, is_an_identifier

CHECKING = "verify"  # the lead that a check hands on to the next clause
_CHECK_LEAD = re.compile(
    rf"(?:verify|check|assert|confirm(?! (?:password|e?-?mail) (?:field|box|input))|ensure|make sure|validate|expect|observe|note|notice(?! reads | says | (?-i:[A-Z])[a-z]+ (?:row|field|column|box|section) )|be sure|double[ -]check|control(?= that)|see(?= that| if| {ATOM})"
    r"|(?P<seek>locate|find|look for))(?: that| if| whether|:)? |(?P<wait>wait (?:up to (?P<seconds>\d{1,3}) seconds )?(?:for|until|till|to see)) ",
    re.I,
)
_ONLY_VERBS = (
    "click tap press hit tick untick uncheck hover double-click right-click fill choose pick wait scroll".split()
)
# "Check Urgent" ticks a box, "Confirm the deletion" answers a dialog, and "Note the Total as X" remembers.
_MAY_COMMAND = re.compile(
    rf"check (?!for |that |if |whether |no |.* (?:text|count|message|value|title|badge|bar)$|(?:the )?url\b)|note (?!that )|confirm (?:the |it|when (?:asked|prompted)$|in the (?:dialog|pop-?up|modal)$|[a-z]+(?: dialog| in (?:the )?(?:browser )?(?:dialog|pop-?up|modal))?$)(?!.*{ATOM})",
    re.I,
)
_AT_A_DESK = re.compile(r"[Cc]heck (?:in|out) [A-Z][a-z]+ [A-Z][a-z]+")  # a guest, and no tick box
_MERE_PRESENCE = re.compile(
    r"(?:for |to see |(?:the )?(?:presence|visibility|existence) of )(.+)|(.+) (?:presence|visibility)"
)
# "Wait for it to close" says that it should close.
_TO_A_VERB = re.compile(
    r"^(.+?)( not)? to( not)? (?=(?:no longer |still )?(?:be|have|become|get|appear|disappear|reappear|vanish|show|display|contain|say|read|open|close|load|go|fade|hide|exist|change|update|equal|start|end|pop|come|include|list|match|mention|remain|stay|offer|turn|reach|drop|switch)\b)"
)
_TO_BE_SEEN = re.compile(r"(?i:verify|validate|assert) .+ to be (?:visible|displayed|shown|present)")
_UNTIL_DONE = re.compile(
    r"(.+?) (?:to (?:finish|complete|end|stop|clear)|finishes|completes|ends|stops)(?: loading| spinning)?"
)
_PAST_THE_PAGE = re.compile(
    r"(?:clear|delete|remove|set) (?:\w+ ){0,3}(?:cookies?|cache|storage)\b|(?:resize|maximi[sz]e|set|change) (?:the )?(?:browser|window|viewport|screen)\b"
    r"|open (?:the )?(?:browser(?:'s)? )?(?:(?i:dev(?:eloper)?[ -]?tools)|(?:JS |JavaScript |developer )?console)|(?:take|capture) (?:a )?screenshot|close (?:the )?browser$"
    r"|open (?:an? )?(?:new|another|second|incognito|private) (?:\w+ )?(?:tab|window)$"
    r"|open (?:.+ )?(?:on|in) (?:an? )?(?:(?:mobile|tablet|two|multiple) (?:browser|device|tab|window|viewport)|(?:mobile|tablet)(?:$| \(\d))|open (?:two|\d) (?:browser )?(?:tabs|windows)"
    r"|(?:(?:switch|change) to|open) (?:the )?(?:mobile|tablet|desktop|landscape|portrait|offline) (?:view|viewport|mode|size)"
    r"|open .+ in (?:portrait|landscape|incognito|private) (?:mode|orientation)"
    r"|(?:send|make) (?:an? |the )?(?:\w+ )?requests? to |(?:remember|note|save|store) (?:the )?(?:response\b(?! [a-z]+ as)|.* (?:in|of|from) the response as)"
    r"|(?:open|go to) .*\be?-?mail (?:that was )?(?:sent|received)\b"
)
_IN_MAIL = re.compile(rf"((?i:click|tap|follow|open|remember|note|save|store) .+) {mailing.IN_THE_MAIL}( as \S+)?")
_GOES_ON = re.compile(
    r"(?:no longer |still |now |also )?(?:lists|mentions?|offers?|holds|is|are|am|has|have|should|must|does|do|shows?|displays?|contains?|says|reads|includes?|remains?|stays?|sees?|redirects|navigates|lands|(?:starts|begins|ends) with) "
)
# In a terse note, as "Dialog closes, stays on Loans page", it is the tester who stays.
_ON_A_PAGE = re.compile(r"(?:stay|remain|land)s on (?!the page$)(?:.+ page|login)")
_SAID_TO_BE_SHOWN = re.compile(
    rf"(?:\w+ ){{0,3}}(?:{ATOM}[a-z ]*|dialog|panel|button|btn|link|checkbox|field|\d+ [a-z]+|\w+_\w+) (?:shown|displayed|visible|listed|present|gone|disabled|(?<=btn )enabled|(?:un)?checked|(?<=field )(?:not )?empty|(?<=tab )active|still (?:selected|present|there))"
    rf"(?: again| twice| in the [a-z ]+)?|[\w ]+ (?:shown|displayed): {ATOM}",
    re.I,
)
_NO_SUCH_THING = re.compile(
    rf"[Nn]o (?:error|warning)(?: (?:banner|message|toast))?(?: shown| displayed)?|[Nn]o {ATOM}(?: (?:button|link|field|tab))?"
)
_CUT_SHORT = re.compile(r"(.+?) ((?:is|are)(?: not)?|should(?: not)?(?: be)?)(?: too)?")  # "Al is listed but Bo is not"
_CAPTION_AND_VALUE = re.compile(rf"((?:the [a-z]+|[A-Z][a-z]+)(?: [A-Za-z]+(?<!s))?) ({ATOM}|[$£€]?\d[\d.,]*)")
_TYPING = ("enter", "type", "fill", "input", "set", "put", "write", "change")
_CHOOSING = ("select", "choose", "pick")
_POINTING = ("click", "open", "hover", *_CHOOSING)
_A_LABEL = re.compile(
    r"(?:Add|Edit|Delete|Remove|Upload|Download|Proceed|Return|Save|Apply|Change|Update|Move|Set|Clear)"
    r"(?:(?: (?!the |it\b)[A-Za-z]+){0,3}| in the [a-z ]+)"
)
_WITH_ITS_OBJECT = re.compile(r"(?i:inspect|review|examine|compare|watch) (?:the|an?) ")
_TAKE_LISTS = (Verb.CHECK, Verb.UNCHECK, Verb.SELECT)


def _gives_a_value(check: Action) -> bool:
    """Of a thing that has no place or owner, which the next clause might share."""
    is_plain = check.target and not any(each.scopes for each in check.target.readings) and not check.negated
    return isinstance(check, ValueIs) and check.comparison is Comparison.EQUALS and bool(is_plain)


class ClauseReader:
    """For the clauses of one sentence, in their order."""

    def __init__(self, atoms: Atoms, phrases: Sequence[Phrase], previous: str, expected: bool) -> None:
        self._atoms, self._table, self._expected = atoms, phrases, expected
        self.previous = previous  # what "it" means
        self.opening = ""  # the sentence's first word
        self.place = ""  # one that stood before the clause
        self.is_outcome = expected  # the sentence says what should be so, as one that begins with Then does
        self.refusals: list[NotUnderstoodError] = []
        self.rows: list[Phrase] = []
        self.lacked_a_verb = False  # the last clause only named a thing
        self._subject = self._up_to_object = self._presence = ""  # of the last statement
        self._compares = False  # it gave a thing's value, so the next may leave out its "is"
        self._last_command = ""

    def attempt(self, read: Callable[[], Sequence[Action]]) -> list[Action]:
        """One reading's refusal is the sentence's only if no other reading holds."""
        try:
            return list(read())
        except NotUnderstoodError as error:
            self.refusals.append(error)
            return []

    def read(self, clause: str, lead: str, follows_then: bool = False) -> list[Action]:
        """`lead` is the verb of the clause before, which this one may leave out."""
        self.lacked_a_verb = False
        said = without_connective(without_remarks(clause))
        text = plain_form(said)
        if not text:
            return []
        if text == "confirm" and lead.lower() in ("delete", "remove", "name", "call", *_TYPING):
            # To confirm a password is to type it again, in a field that the step does not name.
            return [] if "password" in self.previous.lower() else self.command("confirm the dialog")
        if lead.lower() in ("press", "hit") and follows_then and chord(text, said_key=len(text) == 1):
            return self.command(f"press the {text} key")
        if lead.lower() in _TYPING and text == "enter":
            return self.command("press enter")
        if (
            lead
            and " " not in text
            and text.lower() not in ("submit", "save", "update")
            and lead != CHECKING
            and not follows_then
        ):
            return []  # the end of a label: "Save and continue"
        if lead and said.startswith("sees "):
            return self._statement(f"the user {said}", False)
        if lead == CHECKING:
            return self._after_a_check(text, said)
        lead = "click" if lead.lower() in ("go", "navigate") and follows_then and said[0].isupper() else lead
        is_next_entry = lead.lower() in (*_POINTING, "press") and follows_then
        if is_next_entry and _A_LABEL.fullmatch(said):  # a capital in the middle of a sentence marks a label
            return self.command(f"{lead} {said}")
        if found := self._whole(text, said, self.is_outcome or (bool(lead) and text.startswith(("am ", "is ")))):
            return found
        head = re.sub(r" again$| \(.*\)$", "", text)
        is_a_control = text.startswith("the ") and (kind_of(head) in LABELLED or re.search(rf" (?:{PICTURES})$", text))
        in_turn = is_next_entry and (text[0].isupper() or is_a_control)
        fills = lead.lower() in _TYPING and (
            re.search(r" (in|into|as|with|to) |^\S+ for \S+$|^[A-Z\d]\S* for the |^\d\S* for ", text)
            or entering.is_captioned(text)
        )
        is_alike = any(each in text and each in self._last_command for each in (" as ", " for ", " from ", " in "))
        chooses = lead.lower() in _CHOOSING and is_alike
        is_named = atoms_in(text) and re.match(
            rf"{ATOM}|(?:the|an?|on|with) |[A-Z]|\w+ (?:button|link|field|tab)", text
        )
        is_an_object = is_named or (lead.lower() in _TYPING and is_atom(text[-1]))
        is_a_deed = text.split()[0].lower() in VERBS or bool(_WITH_ITS_OBJECT.match(text))
        if lead and (is_an_object or fills or chooses or in_turn) and not is_a_deed:
            return self.command(f"{lead} {text}")
        if fills and re.match(r"[A-Z][a-z]+ [A-Z]", said):  # a label may begin with a verb: "Login Name"
            return self.command(f"{lead} {said}")
        return []

    def _after_a_check(self, text: str, said: str) -> list[Action]:
        """It may share the subject ("and shows ..."), the verb too ("and enabled"), or all but the object."""
        subject, up_to_object = self._subject, self._up_to_object
        if said.startswith("that ") and (found := self._statement(said.removeprefix("that "), False)):
            return found
        if (
            self.opening == "Expect"
            and " to be " in said
            and (found := self._statement(said.replace(" to be ", " should be "), False))
        ):
            return found
        if self.opening == "Expect" and subject and _TO_A_VERB.match(f"it {said}"):
            return self._statement(f"{subject} should {said.removeprefix('to ')}", False)
        if also := re.fullmatch(r"so (?:is|are) (.+)", said):
            return self._statement(f"{also[1]} is shown", False)
        if self._presence and (cut_short := _CUT_SHORT.fullmatch(spelt_out(said))):
            verb = re.sub(r"^should( not)?$", r"\g<0> be", cut_short[2])
            return self._statement(f"{cut_short[1]} {verb} {self._presence}", False)
        if self._presence and (other := re.fullmatch(rf"not ({ATOM}|[A-Z]\S*(?: [A-Z]\S*)*)", said)):
            return self._statement(f"{other[1]} is not {self._presence}", False)
        if up_to_object and (other := re.fullmatch(rf"(?:not|no longer) ({ATOM})", said)):
            found = self._statement(f"{up_to_object} {other[1]}", False)
            return [] if any(each.negated for each in found) else [replace(each, negated=True) for each in found]
        if self._compares and (pair := _CAPTION_AND_VALUE.fullmatch(said)):
            return self._statement(f"{pair[1]} is {pair[2]}", False)
        if re.match(r"(?:no longer|still|also|do not|don't|cannot|can't|can(?: still| no longer)?) see ", said):
            return self._statement(f"I {said}", False)
        if subject and _ON_A_PAGE.fullmatch(said) and not re.match(r"(?i)(the|an?) ", subject):
            return self._statement(f"the user {said}", False)
        if subject and _GOES_ON.match(said):
            return self._statement(f"{subject} {said}", False)
        if (
            subject
            and re.fullmatch(r"(?:not )?(?:[a-z-]+|(?:marked|tagged|flagged|dated|assigned to|owned by) .+)", said)
            and (found := self._statement(f"{subject} is {said}", False))
        ):
            return found
        found = self._whole(text, said, True) if " " in text or text in ("submit", "save", "reload", "refresh") else []
        if self.lacked_a_verb and not _CHECK_LEAD.match(text):
            has_own_place = split_at_place(said)[1] or kind_of(said)
            found = self._statement(f"{up_to_object} {said}", False) if up_to_object and has_own_place else []
        return found

    def _whole(self, text: str, said: str, states: bool) -> list[Action]:
        """Where the words could be either, an order comes first, unless they hold a verb such as "is"."""
        if _AT_A_DESK.fullmatch(text) and not self._expected and (found := self.command(text)):
            return found
        if lead := _CHECK_LEAD.match(text):
            return self._led(text, lead)
        if not self._expected and (path := lists.menu_path(text)):
            return self.attempt(lambda: self._along(path, is_bare=path[0] == f"click {text.partition(' > ')[0]}"))
        first, _, rest = text.partition(" ")
        is_command = first.lower() in VERBS and not self._expected
        has_object = text != said or re.match(rf"{ATOM}|(the|an?|on|to|in|for|back|over) ", rest)
        if states and has_a_verb(rest.split()) and (found := self._statement(said, False)):
            return found
        if first.lower() in _ONLY_VERBS or (is_command and has_object and not said.split()[0].endswith(("s", "ed"))):
            return self._commands(text)
        is_terse = bool(_SAID_TO_BE_SHOWN.fullmatch(said) or _NO_SUCH_THING.fullmatch(said))
        if is_terse and re.search(r" (?:button|btn) \w+$", said) and (found := self._statement(said, True)):
            return found
        if is_command and not has_a_verb(rest.split()) and (found := self._commands(text)):
            return found
        if first.lower() in ("am", "is", "are"):
            if not states and re.search(
                r" page (for|of) ", rest
            ):  # it asks for a way there, which the words do not give
                return []
            if not states and re.match("(logged|signed) in ", rest):  # as a precondition, it asks for a login
                return self.command(text)
            return self._statement(said, False) if states else self.command(text) or self._statement(said, False)
        return self._statement(said, (states or is_terse) and not is_command) or (
            [] if self._expected else self._commands(text)
        )

    def _commands(self, text: str) -> list[Action]:
        """One for each thing of a list."""
        quoted = lists.QUOTED.search(text)
        takes_list = re.match(r"(select|choose|pick) .* (from|in|for)\b|upload|attach|log ?in|sign in", text, re.I)
        if quoted and not takes_list and not re.search(r"\b(row|card) \w+ $", text[: quoted.start()]):
            each = self._each(lists.quoted_sentences(text)) if not re.search(" n?or ", quoted[0]) else []
            is_overwritten = any(one.verb is Verb.FILL and one.target == other.target for one, other in pairwise(each))
            return [] if is_overwritten else each
        sentences, is_certain = lists.bare_sentences(text)
        parts = self._each(sentences)
        whole = [] if parts and is_certain else self.command(text)
        if not parts or not all(part.verb in _TAKE_LISTS for part in parts):
            return whole or (parts if is_certain else [])
        return [replace(whole[0], parts=tuple(parts))] if len(whole) == 1 else whole or parts

    def _along(self, path: list[str], is_bare: bool) -> list[Action]:
        # With no verb, "Copies > 2" may give a field its value.
        if is_bare and len(path) == 2 and (last := self._atoms.plain(path[1].removeprefix("click "))).isdecimal():
            raise refusal(Reason.AMBIGUOUS, last)
        for step in path:
            # In "Log out > /home", the address may be where to go next, or where the click should lead.
            if step.startswith("click ") and self._atoms.plain(step[6:]).startswith(("/", "http://", "https://")):
                raise refusal(Reason.AMBIGUOUS, self._atoms.written(step[6:]))
        clicks = self._each(path)
        return [*clicks[:-1], *map(or_in_the_open_menu, clicks[-1:])]

    def _each(self, sentences: list[str]) -> list[Action]:
        each = [self.command(one) for one in sentences]
        return [action for found in each for action in found] if all(each) else []

    def _led(self, text: str, lead: re.Match[str]) -> list[Action]:
        statement = text[lead.end() :]
        if (
            (lead["wait"] or text.lower().startswith("expect ") or _TO_BE_SEEN.fullmatch(text))
            and not _UNTIL_DONE.fullmatch(statement)
            and not has_a_verb(statement.replace(" to be ", " ").replace(" to have ", " ").split())
        ):
            statement = _TO_A_VERB.sub(
                lambda found: f"{found[1]} should{' not' * bool(found[2] or found[3])} ", statement
            )
        if lead["wait"]:
            found = self.command(text, moving.WAITING.phrases) or self._awaited(statement)
            return [replace(each, seconds=int(lead["seconds"])) for each in found] if lead["seconds"] else found
        if absent := re.fullmatch(r"(?:(?:the )?absence of|to not see|not to see) (.+)", statement):
            return self._statement(f"{absent[1]} is not shown", False)
        if pressed := re.fullmatch(r"confirm with (.+)", text, re.I):
            return self.command(
                f"press {pressed[1]}" if pressed[1].lower() in ("enter", "return") else f"click {pressed[1]}"
            )
        may_command = _MAY_COMMAND.match(text) and not self._expected
        if thing := _MERE_PRESENCE.fullmatch(statement):
            if statement.startswith("for ") and statement.islower() and not (kind_of(statement) or atoms_in(statement)):
                return []  # "Check for typos" hopes that there are none
            found = self._statement(f"{thing[1] or thing[2]} is shown", False)
        elif lead["seek"]:
            found = (
                self._statement(f"{statement} is shown", False)
                if atoms_in(statement)
                or kind_of(statement)
                or re.match("(?:the (?:word|text) )?[A-Z]", statement)
                or any(map(is_an_identifier, statement.split()))
                else []
            )
        else:
            found = self._statement(statement, not may_command)
            if not found and text.startswith("see "):
                found = self._statement(f"I {text}", False)
            if not found and re.match(r"(?i:expect) [A-Z].* in the ", text) and not has_a_verb(statement.split()):
                found = self._statement(f"I see {statement}", False)
        # "Check order history" is to look at it. A box is called one, or has a label.
        is_prose = re.match(r"[Cc]heck the [A-Za-z]|Check (?!off )[a-z]", text) or text.endswith(
            (" attribute", " attributes")
        )
        is_no_box = is_prose and not re.search(
            rf"\b(?:check-?|tick)?box|radio|option|switch|toggle|terms|{ATOM}", re.sub(rf" for {ATOM}$", "", text)
        )
        return found or (
            self._commands(text)
            if may_command and not is_no_box and not (statement[0].islower() and has_a_verb(statement.split()))
            else []
        )

    def _awaited(self, statement: str) -> list[Action]:
        if done := _UNTIL_DONE.fullmatch(statement):
            is_a_sign = atoms_in(done[1]) or kind_of(done[1]) == "spinner"
            return self._statement(f"{done[1]} disappears", False) if is_a_sign else []
        return self._statement(statement, True) or (
            [] if re.search(r" to [a-z]+$", statement) else self._statement(f"{statement} is shown", False)
        )

    def _statement(self, text: str, verbless: bool) -> list[Action]:
        reader = CheckReader(self._atoms, self.opening, self.previous, self._expected)
        found = self.attempt(lambda: reader.read(text, self.place, verbless))
        found = found or self.attempt(lambda: any_of(text, lambda one: reader.read(one, self.place, verbless)))
        found = found or list(with_more(text, lambda one: reader.read(one, self.place, False)))
        if found:
            self.lacked_a_verb = reader.lacked_a_verb
        if found and not reader.lacked_a_verb:
            self._subject, self._up_to_object, self._presence = reader.subject, reader.up_to_object, reader.presence
            self._compares = _gives_a_value(found[-1]) and not reader.up_to_object
        return found

    def command(self, text: str, phrases: Sequence[Phrase] = ()) -> list[Action]:
        def read() -> list[Action]:
            if (found := _IN_MAIL.fullmatch(text)) and not mailing.names_the_code(text):
                return mailing.in_mail(self.command(found[1] + (found[2] or "")))
            written, rows = self._atoms.written(re.sub(EXAMPLE, "", text)), phrases or self._table
            # Its words must not pass for a control's.
            if is_past := _PAST_THE_PAGE.match(text[0].lower() + text[1:]):
                rows = [each for each in rows if each.rank is Rank.CLOSED]
            read_as = list(outcomes(rows, text, self._atoms, self.previous))
            if is_past and not read_as:
                raise refusal(Reason.BROWSER, self._atoms.written(is_past[0]))
            row, actions = chosen(read_as, written)
            self.rows.append(row)
            self._last_command = text
            return actions

        return self.attempt(read)
