"""What a check claims. Each sort of claim is a type, with a probe in `actions` and a writer in `export`."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from pacts.domain.plan import Action, Verb


class Comparison(StrEnum):
    EQUALS = "equals"
    CONTAINS = "contains"
    STARTS = "starts"
    ENDS = "ends"


class Bound(StrEnum):
    EXACTLY = "=="
    AT_LEAST = ">="
    AT_MOST = "<="
    MORE_THAN = ">"
    FEWER_THAN = "<"


class State(StrEnum):
    CHECKED = "checked"
    ENABLED = "enabled"
    EMPTY = "empty"
    FOCUSED = "focused"
    EXPANDED = "expanded"
    READONLY = "readonly"
    REQUIRED = "required"


class Tone(StrEnum):
    """The sort of message that a check asks for."""

    ANY = "any"
    TOAST = "toast"
    ERROR = "error"
    WARNING = "warning"
    SUCCESS = "success"


@dataclass(frozen=True, slots=True)
class Check(Action):
    eventually: bool = False  # "no longer", "disappears": it may be there at first
    is_literal: bool = False  # "contains": the words count, whatever their sentence makes of them
    is_listed: bool = False  # so a message or a title that mentions it is not it
    is_an_error: bool = False  # so a hint that always stands at its field is not it
    presumes: str = ""  # "after reloading": a pattern that an earlier step must fit
    page: OnPage | None = None  # "the Checkout page shows ...": it holds only there
    alternatives: tuple[Check, ...] = ()  # "shows A or B": any of these will do in its place

    @property
    def is_absence(self) -> bool:
        return self.negated


@dataclass(frozen=True, slots=True)
class TextShown(Check):
    """The value can be seen: in the target, or else anywhere."""

    verb: Verb = field(default=Verb.CHECK_TEXT, kw_only=True)
    is_reported: bool = False  # "says that ...": the words of one line, which may have others between them


@dataclass(frozen=True, slots=True)
class ElementShown(Check):
    """The target can be seen. A bare name is also its value, since it may be plain text."""

    verb: Verb = field(default=Verb.CHECK_VISIBLE, kw_only=True)
    is_described: bool = False  # its words may tell of the thing, and not be on it
    is_told_of: bool = False  # "Bo's comment": a name, with words that the page would not show beside it
    may_be_prose: bool = False  # so a page without them leaves it unverified
    is_of_opening: bool = False  # "open" or "closed", so its title or its button alone is not it
    has_closed: bool = False  # so it was open once
    has_opened: bool = False  # so one that was there all along is not it
    as_count: CountIs | None = None  # "results are shown" is about how many there are

    @property
    def mode(self) -> str:
        return "vague" if self.is_described else ""


@dataclass(frozen=True, slots=True)
class ValueIs(Check):
    verb: Verb = field(default=Verb.CHECK_VALUE, kw_only=True)
    comparison: Comparison | Bound = Comparison.EQUALS
    is_a_mark: bool = False  # "marked as": a cell or a badge says it, and no other words that have it in them

    @property
    def mode(self) -> str:
        return self.comparison


@dataclass(frozen=True, slots=True)
class StateIs(Check):
    verb: Verb = field(default=Verb.CHECK_STATE, kw_only=True)
    state: State = State.CHECKED
    # "The Status is open" reads in two ways. This is the other, for a page that shows the Status as a value.
    as_value: ValueIs | None = None
    may_mean_on: bool = False  # "enabled" or "active" is said of a setting, whose button is enabled either way

    @property
    def mode(self) -> str:
        return self.state


@dataclass(frozen=True, slots=True)
class Selected(Check):
    verb: Verb = field(default=Verb.CHECK_SELECTED, kw_only=True)


@dataclass(frozen=True, slots=True)
class CountIs(Check):
    verb: Verb = field(default=Verb.CHECK_COUNT, kw_only=True)
    bound: Bound = Bound.EXACTLY
    is_described: bool = False
    is_stated: bool = False  # "the number of guests" may be a figure on the page
    is_remainder: bool = False  # "3 items left": where the page says how many are, the list may hold others

    @property
    def mode(self) -> str:
        return self.bound

    @property
    def is_absence(self) -> bool:
        is_none = self.value == "0" and self.bound is Bound.EXACTLY
        return self.negated or is_none or self.bound in (Bound.AT_MOST, Bound.FEWER_THAN)


@dataclass(frozen=True, slots=True)
class UrlIs(Check):
    verb: Verb = field(default=Verb.CHECK_URL, kw_only=True)
    comparison: Comparison = Comparison.EQUALS

    @property
    def mode(self) -> str:
        return self.comparison


@dataclass(frozen=True, slots=True)
class TitleIs(Check):
    verb: Verb = field(default=Verb.CHECK_TITLE, kw_only=True)
    comparison: Comparison = Comparison.EQUALS

    @property
    def mode(self) -> str:
        return self.comparison


@dataclass(frozen=True, slots=True)
class OnPage(Check):
    verb: Verb = field(default=Verb.CHECK_PAGE, kw_only=True)


@dataclass(frozen=True, slots=True)
class MessageShown(Check):
    """A message of that tone: with the value in it if there is one, and beside the target if there is one."""

    verb: Verb = field(default=Verb.CHECK_MESSAGE, kw_only=True)
    tone: Tone = Tone.ANY
    gist: str = ""  # what it says, in the writer's words; a message without them leaves the check unverified
    called: str = "message"  # in the step's words

    @property
    def mode(self) -> str:
        return self.tone


@dataclass(frozen=True, slots=True)
class Downloaded(Check):
    """A file came. The value, if there is one, is a pattern for its name."""

    verb: Verb = field(default=Verb.CHECK_DOWNLOAD, kw_only=True)

    @property
    def mode(self) -> str:
        return "name"


@dataclass(frozen=True, slots=True)
class DownloadHolds(Check):
    verb: Verb = field(default=Verb.CHECK_DOWNLOAD, kw_only=True)

    @property
    def mode(self) -> str:
        return "content"


@dataclass(frozen=True, slots=True)
class DownloadRow(Check):
    """Its value is a cell of the row, if the step names one. Without `cells` or a value, it is about how many rows there are."""

    verb: Verb = field(default=Verb.CHECK_DOWNLOAD, kw_only=True)
    cells: tuple[tuple[str, str], ...] = ()  # by column
    bound: Bound = Bound.AT_LEAST
    number: int = 1

    @property
    def mode(self) -> str:
        return "rows"

    @property
    def details(self) -> str:
        return ", ".join((f"{self.bound}{self.number}", *(f"{column}: {value}" for column, value in self.cells)))


@dataclass(frozen=True, slots=True)
class NewTab(Check):
    verb: Verb = field(default=Verb.CHECK_TABS, kw_only=True)


def claimed_text(check: Action) -> str:
    """The words that the check looks for."""
    named = check.target.likeliest.name if check.target and check.verb is Verb.CHECK_VISIBLE else None
    return named or ("" if check.verb is Verb.CHECK_COUNT else check.value)
