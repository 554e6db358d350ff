"""What a check can say of its subject, and the words that say it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum

from pacts.domain.checks import Bound, Comparison, State
from pacts.language.checks.captions import ROLES
from pacts.language.vocabulary import by_wording


class Sense(StrEnum):
    """Verbs that mean the same."""

    IS = "is"
    SHOWS = "shows"
    SEES = "sees"
    GIVES = "gives"
    EQUALS = "equals"
    CHANGES = "changes"
    APPEARS = "appears"
    VANISHES = "vanishes"
    STARTS = "starts"
    ENDS = "ends"
    ARRIVES = "arrives"
    DOWNLOADS = "downloads"
    COSTS = "costs"
    GROWS = "grows"
    POINTS = "points"
    PRECEDES = "precedes"


VERBS = {
    Sense.IS: "become|became|remain|stay",
    Sense.SHOWS: "show|contain|display|say|include|read|list|having|hold|mention|state|offer|ask|indicate|present|render|retain|explain|warn|carry|carries|come with"
    "|confirm|announce|complain|complain that|greet me with|welcome me with|greet the user with|welcome the user with"
    "|record|report|reflect|name|feature|reveal|print|output"
    "|log|describe|describe it as|update to show|update to include|change to include|update to display|refresh to show|change to show",
    Sense.GIVES: "give|throw|return|open|open up|raise|respond with|fail with|prompt|prompt with|tell me|tell the user",
    Sense.SEES: "see|find|notice|receive|view|observe",
    Sense.EQUALS: "equal|match|reach|fill itself with|add up to|amount to",
    Sense.CHANGES: "default|change|update|switch|reset|revert|go|gone|turn|come|drop|dropped|fall|fallen|rise|risen|increase|decrease|go up|go down|gone up|gone down|narrow|narrow down|shrink",
    Sense.APPEARS: "appear|reappear|come back|occur|show up|turn up|pop up|exist|open|open up|load|come up|show|display|render|remain|sit|slide in|slide out|slide open|flash up|fade in",
    Sense.VANISHES: "disappear|vanish|go away|gone away|gone|close|fade|fade away|fade out|hide",
    Sense.STARTS: "start|begin",
    Sense.ENDS: "end",
    Sense.ARRIVES: "redirect|navigate|land|end up|arrive|return|go|move|take|bring|send|proceed|route",
    Sense.DOWNLOADS: "download",
    Sense.COSTS: "cost",
    Sense.GROWS: "grow|increment|decrement|reduce",
    Sense.POINTS: "point|link|lead",
    Sense.PRECEDES: "precede|follow",
}


class Predicate(Enum):
    """Where two fit equally well, the earlier counts."""

    SELECTED = "selected in"
    OFFERED = "an option of"
    TIMES = "shown so many times"
    STATE = "in a state"
    DOWNLOADED = "downloaded"
    COMPARED = "more or less than"
    IS_FOR = "a record of"
    SHOWN = "shown"
    SIGNED_IN = "signed in as"
    ARRIVED = "arrived"
    STARTS = "starts with"
    ENDS = "ends with"
    TITLED = "titled"
    IS_THE = "the value of"
    SHOWN_AS = "shown as the value of"
    IS_IN = "put in"
    IN_A_ROLE = "assigned to, owned by"
    MARKED = "marked as"
    SEES = "sees"
    GIVES = "gives"
    HAS = "has"
    EQUALS = "equals"


@dataclass(frozen=True, slots=True)
class Form:
    """The words after the verb."""

    sense: Sense
    template: str
    predicate: Predicate
    negates: bool = False
    bound: str = ""


COMPARISONS = {
    Predicate.EQUALS: Comparison.EQUALS,
    Predicate.HAS: Comparison.CONTAINS,
    Predicate.TITLED: Comparison.CONTAINS,
    Predicate.STARTS: Comparison.STARTS,
    Predicate.ENDS: Comparison.ENDS,
}
BOUNDS = {
    "at least": Bound.AT_LEAST, "no fewer than": Bound.AT_LEAST, "no less than": Bound.AT_LEAST, "a minimum of": Bound.AT_LEAST,
    "more than": Bound.MORE_THAN, "greater than": Bound.MORE_THAN, "higher than": Bound.MORE_THAN, "over": Bound.MORE_THAN,
    "above": Bound.MORE_THAN, "at most": Bound.AT_MOST, "up to": Bound.AT_MOST, "no more than": Bound.AT_MOST,
    "a maximum of": Bound.AT_MOST, "fewer than": Bound.FEWER_THAN, "less than": Bound.FEWER_THAN, "lower than": Bound.FEWER_THAN,
    "below": Bound.FEWER_THAN, "under": Bound.FEWER_THAN,
}  # fmt: skip
STATES = by_wording(
    {
        (
            State.CHECKED,
            True,
        ): "checked|ticked|selected|pre-selected|preselected|pre-checked|on|turned on|switched on|toggled on|active"
        "|pressed|chosen|the active tab|the active one|the selected one|highlighted|highlighted as selected",
        (State.CHECKED, False): "unchecked|unticked|unselected|deselected|off|turned off|switched off|toggled off",
        (State.ENABLED, True): "enabled|clickable",
        (
            State.ENABLED,
            False,
        ): "disabled|dimmed|greyed out|grayed out|greyed-out|grayed-out|inactive|unclickable|non-clickable",
        (State.EMPTY, True): "empty|blank|cleared|cleared out|reset|emptied",
        (State.EMPTY, False): "filled|filled in|populated|pre-filled|prefilled|non-empty",
        (State.FOCUSED, True): "focused|focussed|in focus|auto-focused",
        (State.EXPANDED, True): "expanded|open|opened",
        (State.EXPANDED, False): "collapsed|closed",
        (State.READONLY, True): "read-only|readonly|read only|non-editable|non editable|uneditable",
        (State.READONLY, False): "editable",
        (State.REQUIRED, True): "required|mandatory",
        (State.REQUIRED, False): "optional",
    }
)
# Words that make a statement with no verb before them: "Save button disabled".
VERBLESS = frozenset(
    "visible shown displayed present listed gone active hidden absent checked ticked selected unchecked unticked enabled disabled clickable "
    "unselected greyed grayed empty focused expanded collapsed read-only editable".split()
)

_TAIL = "([<saying> {quoted}] [{where}]|{where} (saying|reading|stating|as|with [the] (text|message)|that (says|reads)) {quoted})"
_SO_OFTEN = "[exactly] {number} [time|times] [{where}]"
_AS = "[(marked|shown|displayed|set) (as|to)|left]"
_HIDDEN = "(hidden|gone|absent|invisible|missing|removed|deleted|dismissed|nowhere [to be (seen|found)]|unavailable)"
FORMS = (
    Form(
        Sense.IS,
        "[the] (selected|chosen|pre-selected|preselected) [option|value] (in|for|from|as|under|on) {value}",
        Predicate.SELECTED,
    ),
    Form(Sense.IS, f"{_AS} {{value}} [{{where}}]", Predicate.STATE),
    Form(Sense.IS, f"(<shown>|(on|in) <page>) {_TAIL}", Predicate.SHOWN),
    Form(Sense.IS, "(among|one of) (them|the (results|rows|entries))", Predicate.SHOWN),
    Form(Sense.IS, "(back|inside|offered as (a choice|an option|a result|a suggestion))", Predicate.SHOWN),
    Form(Sense.IS, "[back] {where}", Predicate.SHOWN),
    Form(Sense.IS, f"{_HIDDEN} [{{where}}]", Predicate.SHOWN, negates=True),
    Form(Sense.IS, f"<shown> {_SO_OFTEN}", Predicate.TIMES),
    Form(Sense.IS, "(<shown>|open|opened) (with|showing|containing|displaying) {value}", Predicate.HAS),
    Form(
        Sense.IS,
        "((informed|told|prompted|notified|warned|asked|alerted|greeted) [that|with|by]|presented with|shown|given) {value}",
        Predicate.SEES,
    ),
    Form(Sense.IS, "(<sent>|(redirected|taken|navigated) from {old} to|[back] (on|at|in)) {value}", Predicate.ARRIVED),
    Form(Sense.IS, "(<shown>|given|calculated) as {value}", Predicate.EQUALS),
    Form(Sense.IS, "[<shown>] {where} with {value}", Predicate.HAS),
    Form(Sense.APPEARS, "{where} with {value}", Predicate.HAS),
    *(Form(Sense.IS, f"{role} {{value}}", Predicate.IN_A_ROLE, bound=role) for role in ROLES),
    Form(
        Sense.IS, "((marked|flagged|tagged|labelled|labeled) [as] [a|an]|tagged with|dated) {value}", Predicate.MARKED
    ),
    Form(Sense.COSTS, "{value}", Predicate.IN_A_ROLE, bound="priced at"),
    Form(Sense.IS, "(<shown>|given|named) as the {value}", Predicate.SHOWN_AS),
    Form(Sense.IS, "(an option|a choice|one of the options) (in|within|of|for) {value}", Predicate.OFFERED),
    Form(Sense.IS, "for {value}", Predicate.IS_FOR),
    Form(Sense.IS, "[<shown>] <among> {value} [listed|shown]", Predicate.IS_IN),
    Form(Sense.APPEARS, "<among> {value}", Predicate.IS_IN),
    Form(Sense.IS, "(back (to|at)|down to) {value}", Predicate.EQUALS),
    Form(Sense.IS, "<shown> {where} as [a|an] {value}", Predicate.MARKED),
    Form(Sense.APPEARS, "{where} as [a|an] {value}", Predicate.MARKED),
    Form(Sense.IS, "at {word}", Predicate.EQUALS),
    Form(Sense.IS, "updated with {value}", Predicate.HAS),
    Form(Sense.IS, "(redirected|taken|navigated) away from {value}", Predicate.ARRIVED, negates=True),
    Form(Sense.IS, "(logged|signed) in as {value}", Predicate.SIGNED_IN),
    Form(Sense.IS, "downloaded", Predicate.DOWNLOADED),
    *(Form(Sense.IS, f"{wording} {{value}}", Predicate.COMPARED, bound=wording) for wording in BOUNDS),
    Form(Sense.IS, "(titled|headed) {value}", Predicate.TITLED),
    Form(Sense.IS, "the (default|current|selected) {value}", Predicate.IS_THE),
    Form(
        Sense.IS,
        "[(set|preset|equal|changed|updated|reset|defaulted|recalculated|reduced|renamed) to|exactly|named|called"
        "|(filled|pre-filled|prefilled|populated|pre-populated|prepopulated|auto-filled|auto-populated|auto populated) [in] (with|as)] {value}",
        Predicate.EQUALS,
    ),
    Form(Sense.SHOWS, "{value}", Predicate.HAS),
    Form(Sense.GIVES, "{value}", Predicate.GIVES),
    Form(Sense.IS, "(rejected|refused|blocked) with {value}", Predicate.GIVES),
    Form(Sense.IS, "[<shown> as] (a|an) {value} (field|box|input)", Predicate.STATE),
    Form(Sense.IS, "in [the|a|an] {value} (state|mode|position)", Predicate.STATE),
    Form(Sense.IS, "(added|appended|moved) (to|in|into) {value}", Predicate.IS_IN),
    Form(Sense.IS, "(filled|pre-filled|prefilled|auto-filled|populated|entered) in {value}", Predicate.IS_IN),
    Form(Sense.SEES, "{value}", Predicate.SEES),
    Form(Sense.CHANGES, "[back] [from {old}] to {value}", Predicate.STATE),
    Form(Sense.CHANGES, "[back] [from {old}] to {value}", Predicate.EQUALS),
    Form(Sense.EQUALS, "[to|with|exactly] {value}", Predicate.EQUALS),
    Form(Sense.APPEARS, _TAIL, Predicate.SHOWN),
    Form(Sense.APPEARS, "[as] {value}", Predicate.STATE),
    Form(Sense.APPEARS, "as {value}", Predicate.EQUALS),
    Form(Sense.APPEARS, _SO_OFTEN, Predicate.TIMES),
    Form(Sense.APPEARS, "(with|showing|containing|displaying) {value}", Predicate.HAS),
    Form(Sense.VANISHES, "[{where}]", Predicate.SHOWN, negates=True),
    Form(Sense.STARTS, "with {value}", Predicate.STARTS),
    Form(Sense.STARTS, "[out|off] at {word}", Predicate.EQUALS),
    Form(Sense.ENDS, "(with|in) {value}", Predicate.ENDS),
    Form(Sense.ARRIVES, "[me|us|you|[the] user] [back] (to|on|onto|at|in) {value}", Predicate.ARRIVED),
    Form(Sense.DOWNLOADS, "", Predicate.DOWNLOADED),
)
