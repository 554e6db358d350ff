"""What is remembered about an element between runs. These types are the format of the page objects."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pacts.domain.advice import Help

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Fingerprint:
    label: str = ""
    tag: str = ""
    role: str = ""
    type: str = ""
    control: str = ""
    id: str = ""
    test_id: str = ""
    name: str = ""
    classes: tuple[str, ...] = ()
    href: str = ""
    handler: str = ""  # the attributes that wire it to code
    autocomplete: str = ""
    form: str = ""  # set on the only submit button of a form
    look: str = ""  # a digest of its icon
    icons: tuple[str, ...] = ()  # what the markup calls that icon
    worded: bool = True  # whether a person can read its label
    in_dialog: bool = False
    path: str = ""
    box: tuple[int, int, int, int] = (0, 0, 0, 0)  # in the document
    near: str = ""  # the text around it
    heading: str = ""  # of its section, then of its page
    record: str = ""  # the title of its row or card
    in_chrome: bool = False  # in the bars that surround every page of the site
    neighbours: tuple[str, ...] = ()  # the labels of the other controls
    language: str = ""
    aria_name: str = ""  # its accessible name, which may not be the label that a person reads
    frames: tuple[str, ...] = ()  # a selector for each frame around it, outermost first

    @property
    def essence(self) -> Fingerprint:
        """Less what changes on every run: positions, counts and the data around an element."""
        href, handler, form = (
            "".join(letter for letter in text if not letter.isdigit()) for text in (self.href, self.handler, self.form)
        )
        label = "".join(letter for letter in self.label if letter.isalpha())
        return replace(
            self,
            label=label,
            href=href,
            handler=handler,
            form=form,
            box=(0, 0, 0, 0),
            near="",
            heading="",
            record="",
            in_chrome=False,
            neighbours=(),
            aria_name="",
            frames=(),
            path="",
        )


@dataclass(frozen=True, slots=True)
class Locator:
    strategy: str
    selector: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Anchor:
    """Painted text near a painted control."""

    text: str
    offset: tuple[int, int]  # from the middle of the text to the picture's top left corner
    confidence: float


@dataclass(frozen=True, slots=True)
class Trail:
    """How the pointer came to the element when the step was recorded."""

    pattern: str  # direct, curved, hesitant, searching or corrective
    curvature: float  # the share of the path that was a detour
    hesitations: tuple[tuple[int, int], ...]
    hover_ms: int


@dataclass(frozen=True, slots=True)
class Picture:
    """A painted or nameless control: how it looked, and where."""

    pixels: str
    size: tuple[int, int]
    parent: str  # a CSS path
    in_parent: tuple[int, int]  # the top left corner, as the next two are
    in_viewport: tuple[int, int]
    in_document: tuple[int, int]
    anchor: Anchor | None = None


@dataclass(frozen=True, slots=True)
class Memory:
    """One element of a page object."""

    pin: str | None = None  # a selector that a person wrote; never changed by PACTS
    locators: tuple[Locator, ...] = ()
    evidence: Fingerprint | None = None
    picture: Picture | None = None
    want: str = ""
    scopes: tuple[str, ...] = ()
    learned: bool = False  # the step's words no longer name it; an accepted repair does
    reached_by: tuple[str, ...] = ()  # accepted reveals, such as a menu to open first
    trail: Trail | None = None

    @property
    def essence(self) -> object:
        """What must differ for an entry to be rewritten."""
        return (self.evidence or Fingerprint()).essence, self.learned, self.reached_by, self.want


@dataclass(frozen=True, slots=True)
class Observation:
    """What one step saw of its element."""

    page: str
    element: str
    memory: Memory
    before: Memory | None
    line: int
    step: str
    repair: str = ""  # why it counts as healed
    is_recorded: bool = False  # a person pointed at it, so it replaces what was stored
    help: Help | None = None


@dataclass(frozen=True, slots=True)
class Repair:
    """An entry of the healing log."""

    timestamp: str
    page: str
    element: str
    old: str
    new: str
    why: str
    status: str  # pending, accepted or rejected
    file: str
    line: int
    step: str
    old_label: str
    memory: Memory
    version: int = FORMAT
    help: Help | None = None


@dataclass(frozen=True, slots=True)
class Word:
    """A line of text read from pixels."""

    text: str
    box: tuple[int, int, int, int]
    confidence: float
