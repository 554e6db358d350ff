"""A month as a calendar draws it: the days in weeks, the title over them, and the arrows that turn it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from pacts.page.icons import icon_names
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, below_page_level, common_ancestor, elements_in, once, outermost, texts_in
from pacts.page.roles import is_command
from pacts.page.states import is_disabled
from pacts.page.text import raw_text, text_of

FEWEST_DAYS = 28
HIGHEST_TITLE = 160  # pixels above the first day
WIDEST_ARROW = 72
_MONTHS = "january february march april may june july august september october november december".split()
_NAME = re.compile(rf"\b({'|'.join(f'{name[:3]}(?:{name[3:]}|t)?' for name in _MONTHS)})(?![a-z])", re.I)
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_FIGURES = re.compile(r"(?<!\d)(0?[1-9]|1[0-2])(?!\d)")
_ONWARD, _BACK = re.compile(r"next|right|forward|[›>»→]"), re.compile(r"prev|left|back|[‹<«←]")
_FAR = re.compile(r"year|double|super|fast|[«»]")


def months_since_year_one(year: int, month: int) -> int:
    return 12 * year + month


def _words_for(arrow: Node) -> str:
    return " ".join((accessible_name(arrow), raw_text(arrow), *icon_names(arrow))).lower()


@dataclass
class Month:
    days: list[Node]  # the text of each, from the first

    @cached_property
    def grid(self) -> Node:
        return common_ancestor(self.days[0], self.days[-1])

    def _is_overhead(self, node: Node) -> bool:
        is_above = 0 <= self.days[0].box.top - node.box.bottom < HIGHEST_TITLE
        return node.shown and is_above and node.box.shared_width(self.grid.box) > -WIDEST_ARROW / 4

    def _said_above(self, holder: Node) -> str:
        """The month and the year may be fields."""
        above = [each for each in holder.subtree if self._is_overhead(each)]
        above.sort(key=lambda each: -each.box.bottom // 16)
        return " ".join(each.extras.get("value", "") if each.tag else each.text for each in above)

    @cached_property
    def panel(self) -> Node | None:
        """The least that holds the days and their title."""
        return next((at for at in below_page_level(self.grid) if _YEAR.search(self._said_above(at))), None)

    @cached_property
    def number(self) -> int | None:
        """See `months_since_year_one`. None where the title cannot be read."""
        title = self._said_above(self.panel) if self.panel else ""
        if not (year := _YEAR.search(title)):
            return None
        if name := _NAME.search(title):
            return months_since_year_one(int(year[0]), [each[:3] for each in _MONTHS].index(name[0][:3].lower()) + 1)
        figures = _FIGURES.search(title[max(year.start() - 4, 0) : year.end() + 5])
        return months_since_year_one(int(year[0]), int(figures[0])) if figures else None

    def arrows(self, is_onward: bool) -> list[Node]:
        """Those that point one way, by their name or else by their side. The likeliest to go one month comes first."""
        holders = below_page_level(self.panel or self.grid)
        found = next(filter(None, map(self._arrows_in, holders)), [])
        middle = (self.grid.box.left + self.grid.box.right) / 2
        named = [each for each in found if (_ONWARD if is_onward else _BACK).search(_words_for(each))]
        sided = named or [each for each in found if (each.box.left > middle) == is_onward]
        usable = [each for each in sided if not is_disabled(each)]
        return sorted(usable, key=lambda each: (bool(_FAR.search(_words_for(each))), abs(each.box.left - middle)))

    def _arrows_in(self, holder: Node) -> list[Node]:
        small = (each for each in elements_in(holder) if self._is_overhead(each) and each.box.width <= WIDEST_ARROW)
        return outermost(
            each for each in small if is_command(each) and re.fullmatch(r"(?i)(next|prev\w*)?\W*", text_of(each))
        )


def _is_in_weeks(days: list[Node]) -> bool:
    return len(days) >= FEWEST_DAYS and days[14].box.is_above(days[21].box) and days[13].box.top > days[0].box.top


@once
def months_in(root: Node) -> list[Month]:
    """The days before the first and after the last, and the numbers of the weeks, are no part of one."""
    runs: list[list[Node]] = []
    for text in texts_in(root):
        if not ((figures := text.text.strip()).isdecimal() and len(figures) <= 2):
            continue
        number, run = int(figures), runs[-1] if runs else []
        if number == 1:
            runs.append([text])
        elif number == len(run) + 1 and (len(run) < FEWEST_DAYS or text.box.top < run[-1].box.bottom + WIDEST_ARROW):
            run.append(text)
        elif run and number == len(run) and text.box.is_level_with(run[-1].box):  # the one before was the week's
            run[-1] = text
    return [Month(run) for run in runs if _is_in_weeks(run)]
