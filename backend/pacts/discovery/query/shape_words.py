"""Which of the shapes that page/shapes.py knows a step's words could mean."""

from __future__ import annotations

import re
from typing import NamedTuple

from pacts.discovery.query.grading import Phrase
from pacts.domain.target import Reading, Want
from pacts.page.words import word_set

_DIRECTIONS = ("up", "down", "left", "right")
# Each shape, with other words for the picture, and what a control that bears it nearly always does.
_SHAPES = {
    "gear": ("cog|cogwheel|cog wheel|gear wheel", "settings|setting|preferences"),
    "bin": ("trash|trash can|trashcan|trash bin|garbage|garbage can|dustbin|rubbish bin", "delete|remove"),
    "pencil": ("pen", "edit|rename"),
    "cross": ("x|×|✕|x mark", "close|dismiss"),
    "plus": ("+", "add|new|create|increase"),
    "minus": ("dash|-", "decrease"),
    "magnifier": ("magnifying glass|lens", "search"),
    "three dots": (
        "three dot|3 dots|dots|kebab|ellipsis|meatballs|⋮|⋯|...",
        "more|more actions|more options|overflow|actions menu|options menu|more menu",
    ),
    "hamburger": ("burger|three lines|three line|three bars|☰", "menu"),
    "eye": ("", "view|show|preview|reveal"),
    "star": ("", "favourite|favorite"),
    "heart": ("", "like|favourite|favorite"),
    "bell": ("", "notifications|notification"),
    "funnel": ("", "filter|filters"),
    "download": ("download arrow", "download"),
    "upload": ("upload arrow", "upload"),
    "copy": ("", "copy|duplicate"),
    "circular arrow": ("", "refresh|reload|sync"),
    "tick": ("check|checkmark|check mark", "confirm"),
    "person": ("user", "profile|account"),
    "house": ("", "home"),
    "padlock": ("", "lock"),
    "printer": ("", "print"),
    "calendar": ("", ""),
    "envelope": ("", "mail|email"),
    "question mark": ("?", "help"),
    "info": ("i", "info|information"),
    "floppy disk": ("floppy|disk", "save"),
    "paperclip": ("paper clip", "attach|attachment"),
    "cart": ("trolley", "cart|shopping cart"),
    **{f"arrow {way}": (f"arrow|{way} arrow", way) for way in _DIRECTIONS},
    **{
        f"chevron {way}": (f"arrow|chevron|caret|{way} arrow|arrow {way}|{way} chevron|{way} caret|caret {way}", way)
        for way in _DIRECTIONS
    },
}
_MEANINGS = {shape: set(filter(None, meanings.split("|"))) for shape, (_, meanings) in _SHAPES.items()}
_PICTURES = {
    shape: set(filter(None, [shape, *pictures.split("|")])) - _MEANINGS[shape]
    for shape, (pictures, _) in _SHAPES.items()
}
# A cross closes a dialog and removes a tag. So these need "icon" or a scope to mean a drawing.
_VAGUE = word_set(
    "close dismiss add new create increase decrease view show preview reveal confirm lock mail email up down left right"
)


class Meant(NamedTuple):
    shapes: frozenset[str] = frozenset()
    is_picture: bool = False  # the words say what it looks like, and not what it does


def _having(said: str, words: dict[str, set[str]]) -> frozenset[str]:
    return frozenset(shape for shape, own in words.items() if said in own)


def meant_by(reading: Reading) -> Meant:
    # With a word set aside, "the left chevron" would be any chevron.
    if not reading.name or (reading.guess and not reading.place):
        return Meant()
    said, said_icon = re.sub("^(?:small|little|tiny|big|large) ", "", Phrase(reading.name).said), reading.kind == "icon"
    is_a_control = reading.want is Want.CLICK or reading.kind in ("icon", "button")
    if pictured := _having(said, _PICTURES):
        # A bare word with a capital is a label: "Click Star" does not take a star that is called "Rate".
        if said_icon or len(said) == 1 or reading.name == reading.name.lower():
            return Meant(pictured, is_picture=True)
        return Meant(pictured) if is_a_control else Meant()
    if not is_a_control or (said in _VAGUE and not said_icon and not reading.scopes):
        return Meant()
    first, _, rest = said.partition(" ")  # "the settings gear"
    return Meant(_having(said, _MEANINGS) or _having(first, _MEANINGS) & _having(rest, _PICTURES))
