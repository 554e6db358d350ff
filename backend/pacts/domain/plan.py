"""A spec after reading: tests, their steps, and the action that each step asks for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from pacts.domain.advice import Rewrite
from pacts.domain.results import HealRound
from pacts.domain.target import Target


class Verb(StrEnum):
    GO_TO = "goto"
    BACK = "back"
    FORWARD = "forward"
    RELOAD = "reload"
    CLICK = "click"
    DOUBLE_CLICK = "double_click"
    RIGHT_CLICK = "right_click"
    HOVER = "hover"
    FOCUS = "focus"
    DRAG = "drag"
    FILL = "fill"
    CLEAR = "clear"
    PRESS = "press"
    SELECT = "select"
    CHECK = "check"
    UNCHECK = "uncheck"
    TOGGLE = "toggle"
    UPLOAD = "upload"
    DOWNLOAD = "download"
    SCROLL = "scroll"
    EXPAND = "expand"
    COLLAPSE = "collapse"
    CLOSE = "close"
    ANSWER = "answer"
    SWITCH_TAB = "switch_tab"
    CLOSE_TAB = "close_tab"
    WAIT = "wait"
    REMEMBER = "remember"
    LOG_IN = "login"
    SEARCH = "search"
    SUBMIT = "submit"
    RESIZE = "resize"
    SCREENSHOT = "screenshot"
    STORE = "store"
    CLEAR_STORED = "clear_stored"
    GO_OFFLINE = "offline"
    GO_ONLINE = "online"
    SET_CLOCK = "set_clock"
    SEND = "request"
    STUB = "stub"
    OPEN_MAIL = "open_mail"
    CHECK_TEXT = "assert_text"
    CHECK_VISIBLE = "assert_visible"
    CHECK_VALUE = "assert_value"
    CHECK_STATE = "assert_state"
    CHECK_SELECTED = "assert_selected"
    CHECK_COUNT = "assert_count"
    CHECK_URL = "assert_url"
    CHECK_TITLE = "assert_title"
    CHECK_PAGE = "assert_page"
    CHECK_MESSAGE = "assert_message"
    CHECK_DOWNLOAD = "assert_download"
    CHECK_TABS = "assert_tabs"
    CHECK_EACH = "assert_each"
    CHECK_ORDER = "assert_order"
    CHECK_CHANGE = "assert_change"
    CHECK_SUM = "assert_sum"
    CHECK_TABLE = "assert_table"
    CHECK_ATTRIBUTE = "assert_attribute"
    CHECK_PICTURES = "assert_pictures"
    CHECK_STORED = "assert_stored"
    CHECK_CONSOLE = "assert_console"
    CHECK_RESPONSE = "assert_response"
    CHECK_REQUESTS = "assert_requests"
    CHECK_MAIL = "assert_mail"
    PROSE = "unverified"
    IF = "if"
    SAVED_LOGIN = "saved_login"
    KEEP_LOGIN = "keep_login"
    CUSTOM = "custom"
    WAIT_FOR_PERSON = "wait_for_person"
    GOAL = "goal"  # a sentence that is put into steps once its page is there

    @property
    def is_check(self) -> bool:
        return self.startswith("assert_")


# They set up, or go round, what a person would do on the page.
PAST_THE_PAGE = frozenset(
    (Verb.STORE, Verb.CLEAR_STORED, Verb.GO_OFFLINE, Verb.GO_ONLINE, Verb.SET_CLOCK, Verb.SEND, Verb.STUB)
)
# A snapshot has no answer to them.
OF_THE_BROWSER = frozenset(
    (Verb.CHECK_DOWNLOAD, Verb.CHECK_TABS, Verb.CHECK_STORED, Verb.CHECK_CONSOLE, Verb.CHECK_RESPONSE, Verb.CHECK_REQUESTS, Verb.CHECK_MAIL)
)  # fmt: skip


class Manner(StrEnum):
    """How an action is done, where its verb leaves that open."""

    PLAIN = ""
    SET = "set"  # a value for any kind of control
    APPEND = "append"
    POSITION = "position"  # the value is the place of an option or a tab
    NEW_TAB = "tab"
    NEWEST = "newest"
    FIRST = "first"
    PREVIOUS = "previous"
    TITLE = "title"
    URL = "url"
    ACCEPT = "accept"
    DISMISS = "dismiss"
    HOLD = "hold"  # the text goes into the prompt, and the next step answers it
    BEFORE = "before"
    AFTER = "after"
    TO = "to"
    TOP = "top"
    BOTTOM = "bottom"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True, slots=True)
class Action:
    """A check is one of the subclasses in `checks`."""

    verb: Verb
    target: Target | None = None
    values: tuple[str, ...] = ()
    manner: Manner = Manner.PLAIN
    negated: bool = False
    held: str = ""  # the keys that are down during a click
    keeps: str = ""  # the variable that takes what a Python step returns
    seconds: int | None = None  # "wait up to 30 seconds", in place of the run's timeout
    destination: Target | None = None
    # The other reading, for a page that lacks this one's label: "Brakes and Gears" as two. For a condition, its checks.
    parts: tuple[Action, ...] = ()
    in_mail: bool = field(default=False, kw_only=True)  # its page is the message that has come

    @property
    def only_reads(self) -> bool:
        return self.verb.is_check or self.verb in (Verb.REMEMBER, Verb.WAIT, Verb.PROSE, Verb.SCREENSHOT)

    @property
    def needs_a_page(self) -> bool:
        """Those that do not are done before the start page opens, if the test begins with them."""
        return self.verb not in (Verb.RESIZE, Verb.SET_CLOCK, Verb.SEND, Verb.STUB, Verb.CHECK_RESPONSE)

    @property
    def reads_mail(self) -> bool:
        return self.in_mail or self.verb in (Verb.OPEN_MAIL, Verb.CHECK_MAIL)

    @property
    def is_of_the_contents(self) -> bool:
        """Whether it is about what the page shows."""
        return self.verb not in (Verb.CHECK_URL, Verb.CHECK_TITLE, *OF_THE_BROWSER)

    @property
    def is_absence(self) -> bool:
        """Whether it is a check that a page with nothing on it could satisfy."""
        return False

    @property
    def mode(self) -> str:
        """Its variety as `pacts plan` prints it. It is for showing: code goes by the types."""
        return self.manner or self.held or self.keeps

    @property
    def details(self) -> str:
        """What else `pacts plan` prints of it."""
        return ""

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""


@dataclass(frozen=True, slots=True)
class Step:
    """One action. A compound sentence gives several steps on one line."""

    line: int
    text: str
    action: Action
    origin: Origin | None = None
    goal: Goal | None = None
    then: tuple[Step, ...] = ()  # what a condition guards, or how a saved login is made
    refusal: SpecError | None = None  # why an expectation is prose
    helped: Helped | None = None
    legs: int = 0  # how often help has led part of the way to it

    @property
    def needs_confirming(self) -> bool:
        return bool(self.helped and self.helped.is_pending and self.helped.by_model)


@dataclass(frozen=True, slots=True)
class Helped:
    """Of a step that is not the tester's own."""

    is_pending: bool
    by_model: bool = True
    stands_for: Step | None = None  # the tester's step, where this one's element is yet to be held against it
    name: str = ""  # of the element that the rules did not find. A rewritten sentence has none
    is_last: bool = True
    is_for_a_widget: bool = False
    is_replayed: bool = False
    asked_for: str = ""  # a goal and its draft, where the step was worded from a page
    rounds: tuple[HealRound, ...] = ()  # that were spent on the tester's step


@dataclass(frozen=True, slots=True)
class Goal:
    rewrite: Rewrite
    done: tuple[str, ...] = ()  # the steps taken towards it so far
    place: str = ""  # the test, and the page on which it began


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a step's text came from, when the spec's line says something else."""

    written: str
    source: str


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    expected: bool = False  # an expectation may be prose; a step may not
    bullets: tuple[Line, ...] = ()
    values: tuple[tuple[str, str], ...] = ()  # variables of this line alone, such as a table's cells
    # It stands straight under the line before, so may be the rest of it: "lower" case, with an "indent", or just "next".
    wraps: str = ""
    table: tuple[tuple[str, ...], ...] = ()  # the header and the rows that a check expects


@dataclass(frozen=True, slots=True)
class SpecError:
    line: int
    message: str
    suggestion: str = ""
    wanted_model: bool = False  # a model might have read it, and could not be asked
    # Where a sentence was refused: the kind of refusal, the sentence, and the words at fault in it.
    kind: str = ""
    text: str = ""
    words: str = ""


@dataclass(frozen=True, slots=True)
class Shared:
    """A phrase that a team has defined. `{name}` in it is a parameter."""

    phrase: str
    file: Path
    line: int
    lines: tuple[Line, ...] = ()
    is_login: bool = False
    errors: tuple[SpecError, ...] = ()
    is_code: bool = False
    remembers: str = ""  # the variable that takes what the code returns


@dataclass(frozen=True, slots=True)
class KnownFailure:
    line: int
    said: str
    lines: tuple[int, ...]  # of the step at which the test is expected to fail


@dataclass(frozen=True, slots=True)
class Spec:
    """One test as its file has it."""

    name: str
    file: Path
    line: int
    url: str | None = None
    lines: tuple[Line, ...] = ()
    errors: tuple[SpecError, ...] = ()
    after: tuple[Line, ...] = ()  # run at the end, even after a failure
    tags: tuple[str, ...] = ()  # in lower case, without "@"
    data: tuple[tuple[str, str], ...] = ()  # one row of its table, as variables
    notes: tuple[Line, ...] = ()  # what the file says of it besides, which is never run
    unread: tuple[Line, ...] = ()  # a sentence for each part that is neither read nor known to be a note, or is a guess
    shared: tuple[Shared, ...] = field(default=(), repr=False)  # the phrases that it may use
    needs: tuple[Line, ...] = ()
    inherits: tuple[str, ...] = ()  # the variables that the tests which it needs remember
    known_failure: KnownFailure | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    spec: Spec
    steps: tuple[Step, ...]
    errors: tuple[SpecError, ...]
    unread: tuple[Line, ...] = ()  # what a model might make something of
    after: tuple[Step, ...] = ()

    @property
    def first_move(self) -> Step:
        """The first step that needs a page."""
        own = (step for step in self.every_step if step.action.verb not in (Verb.SAVED_LOGIN, Verb.CUSTOM))
        moves = (step for step in own if step.action.needs_a_page)
        return next(moves, self.steps[0])

    @property
    def every_step(self) -> Iterator[Step]:
        """With those that may never be reached."""
        return flattened((*self.steps, *self.after))


def flattened(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from flattened(step.then)


def answer_to_dialog(action: Action) -> bool | None:
    """Whether the action, taken while a native dialog is open, accepts or dismisses it. None where it does neither."""
    if action.verb is Verb.ANSWER:
        return action.manner is not Manner.DISMISS
    if action.verb is Verb.PRESS:
        return {"Enter": True, "Escape": False}.get(action.value)
    readings = action.target.readings if action.target else ()
    if action.verb is Verb.CLOSE:
        return False if any(reading.kind in ("dialog", "message") for reading in readings) else None
    names = {reading.name.lower() for reading in readings if reading.name and action.verb is Verb.CLICK}
    return True if names & {"ok", "yes"} else False if names & {"cancel", "no"} else None
