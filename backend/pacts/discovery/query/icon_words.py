"""The words that people use for an icon, and how well they fit one."""

from __future__ import annotations

from typing import NamedTuple

from pacts.discovery.query.bearers import is_labelling
from pacts.discovery.query.grading import Phrase
from pacts.domain.element import Grade
from pacts.page.icons import icon_names, is_icon_only
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, elements_in
from pacts.page.words import fold, has_words, word_set


class Family(NamedTuple):
    shapes: list[str]  # they describe the picture
    meanings: list[str]  # they say what it does


_FAMILIES = [
    Family(shapes.split("|"), meanings.split("|") if meanings else [])
    for shapes, meanings in (
        ("trash|trash can|bin|garbage|dustbin|🗑", "delete|remove"),
        ("pencil|pen|pen to square|✏|✎", "edit|change|rename"),
        ("plus|+|＋|➕", "add|new|create|increase"),
        ("minus|dash|-|➖", "decrease|subtract"),
        ("gear|cog|cogs|cogwheel|⚙", "settings|preferences|options|setting"),
        ("x|cross|times|xmark|x mark|×|✕|✖|✗|⨯|╳", "close|dismiss"),
        ("magnifier|magnifying glass|lens|🔍|🔎", "search|find"),
        ("hamburger|burger|bars|three lines|three line|three bars|☰|≡", "menu|open menu|toggle navigation"),
        (
            "three dots|three dot|dots|kebab|ellipsis|meatballs|more vert|more horiz|⋮|⋯|...",
            "more|more actions|more options|actions|options|overflow",
        ),
        ("shopping cart|cart|trolley|shopping bag|bag|basket|shopping basket|🛒", "cart"),
        ("bell|🔔", "notifications|notification|alerts"),
        ("person|user|account circle|👤", "profile|account|avatar"),
        ("eye|visibility|👁", "view|show|preview|reveal"),
        ("heart|♥|♡|❤", "like|favourite|favorite"),
        ("star|★|☆|⭐", "favourite|favorite"),
        ("sun|moon|☀|☾|🌙", "dark mode|light mode|theme|dark|light"),
        ("logo", "home|brand"),
        ("house|🏠", "home"),
        ("printer|🖨", "print"),
        ("floppy|floppy disk|disk|💾", "save"),
        ("funnel", "filter"),
        ("envelope|✉", "mail|email"),
        ("question mark|question|?", "help"),
        ("i|ℹ|ⓘ", "info|information"),
        ("chain|chain link|🔗", "link"),
        ("paperclip|clip|📎", "attach|attachment"),
        ("tick|check|checkmark|check mark|✓|✔", "confirm|done|ok|save"),
        ("calendar|📅", "date"),
        ("padlock|🔒", "lock"),
        ("circular arrow|↻|⟳", "refresh|reload|sync"),
        ("clipboard|content copy", "copy"),
        ("paper plane", "send|submit"),
        ("play|play arrow|▶", "run|start|execute"),
        (
            "right arrow|arrow right|chevron right|angle right|arrow forward|→|›|>|▶",
            "next|forward|right|next page|next month",
        ),
        (
            "left arrow|arrow left|chevron left|angle left|arrow back|←|‹|<|◀",
            "previous|back|prev|left|previous page|previous month",
        ),
        (
            "arrow|chevron|caret|triangle|arrow down|chevron down|caret down|arrow up|chevron up|caret up|arrow right|"
            "chevron right|caret right|arrow drop down|expand more|▾|▼|▴|▲|▸",
            "",
        ),
        ("up arrow|arrow up|chevron up|↑|▲", "up"),
        ("down arrow|arrow down|chevron down|caret down|expand more|arrow drop down|↓|▼", "down"),
    )
]
_BINS = frozenset(next(family.shapes for family in _FAMILIES if "bin" in family.shapes))
# A bare "+" or "›" serves many purposes on one page, so these words need "icon" or a scope to mean it.
_VAGUE = word_set("add new create next previous back forward confirm done ok save view show run start")


def is_shape(wanted: Phrase) -> bool:
    return any(wanted.said in family.shapes for family in _FAMILIES)


def kin_of(wanted: Phrase) -> list[str]:
    """All the words for the icons that these words could mean."""
    said = wanted.said
    families = [family for family in _FAMILIES if said in family.shapes or said in family.meanings]
    # An arrow that points one way is not any arrow.
    families = [family for family in families if family.meanings] or families
    return [word for family in families for word in (*family.shapes, *family.meanings)]


def icon_grade(wanted: Phrase, node: Node, said_icon: bool, is_scoped: bool) -> Grade:
    said, names, describes = wanted.said, icon_names(node), is_shape(wanted)
    tooltips = (value for at in elements_in(node)[:3] for name, value in at.attributes.items() if is_labelling(name))
    label = fold(next(filter(has_words, (accessible_name(node), *tooltips)), "") or accessible_name(node))
    # A picture speaks for a labelled control only when the step describes the picture.
    if has_words(label) and len(label) > 1 and not said_icon and not describes:
        return Grade.NONE
    if said in names:
        return Grade.PART if is_icon_only(node) or said_icon else Grade.LOOSE
    if said in _VAGUE and not said_icon and not is_scoped:
        return Grade.NONE
    kin = kin_of(wanted)
    # In a record, a cross removes it. A picture that the styles draw may be a cross as well as a bin.
    if describes and "×" in kin and is_scoped and not node.children and {"delete", "remove"} & {*names}:
        return Grade.NONE if _BINS.intersection(names) else Grade.LOOSE
    # Beside words of its own, a picture has no meaning but theirs: the person at Customers is no profile icon.
    may_mean_it = describes or is_icon_only(node)
    if any((may_mean_it and word in names) or word == label for word in kin):
        return Grade.LOOSE
    if not (describes or said_icon) or not is_icon_only(node) or "all" in label.split():
        return Grade.NONE
    words = (said, *(kin if describes else ()))
    opens = any(text.startswith(f"{word} ") for text in (label, *(names if said_icon else ())) for word in words)
    return (
        Grade.LOOSE
        if opens or (said_icon and any(text.endswith(f" {said}") for text in (label, *names)))
        else Grade.NONE
    )
