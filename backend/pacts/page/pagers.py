"""What turns the pages of a list: a line of page numbers or a note such as "1-5 of 12", and the arrows beside it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from pacts.page.calendars import months_in
from pacts.page.geometry import union
from pacts.page.names import accessible_name
from pacts.page.nodes import Node, below_page_level, common_ancestor, elements_in, once, outermost, texts_in
from pacts.page.roles import control_of, is_command, is_control
from pacts.page.states import checked_of, is_disabled
from pacts.page.text import line_of, text_of
from pacts.page.words import has_words, tidy

TALLEST_PAGER = 90
WIDEST_GAP = 70
_TURN = re.compile(r"(next|previous|prev|first|last) page|page (\d+)", re.I)
_WAY = re.compile(r"\b(next|prev|first|last)", re.I)
_NEXT = re.compile(r"next( page)?\W*", re.I)
_NOTE = re.compile(r"\d+ ?(-|to) ?\d+ of \d|page \d+ of \d|^\d+ ?/ ?\d+$", re.I)


def turn_in(words: str) -> str:
    """Which page the words ask for: "next", "prev", "first", "last" or its number. Empty where they ask for none."""
    found = _TURN.fullmatch(words)
    return (found[2] or found[1].lower().replace("previous", "prev")) if found else ""


@dataclass
class Pager:
    holder: Node
    numbers: list[Node]  # the texts of its page numbers, where it has any

    @cached_property
    def arrows(self) -> list[Node]:
        def is_arrow(node: Node) -> bool:
            is_bare = not has_words(text_of(node)) and not re.search(r"\d|\.\.\.", text_of(node))
            return node.shown and is_command(node) and (is_bare or bool(_WAY.match(text_of(node).lstrip("«‹<← "))))

        fields = [each.parent or each for each in elements_in(self.holder) if control_of(each)]
        found = [
            each
            for each in elements_in(self.holder)
            if is_arrow(each) and not any(f.holds(each) for f in fields if f is not self.holder)
        ]
        return outermost([each for each in found if is_control(each)] or found)

    @cached_property
    def page(self) -> int | None:
        """The one that it marks as the current one."""

        def is_marked(number: Node) -> bool:
            return any(map(checked_of, takewhile(lambda at: text_of(at) == tidy(number.text), number.lineage)))

        marked = list(filter(is_marked, self.numbers))
        return int(marked[0].text) if len(marked) == 1 else None

    @property
    def has_other_pages(self) -> bool:
        return len(self.numbers) > 1 or any(not is_disabled(arrow) for arrow in self.arrows)

    def page_after(self, turn: str) -> int | None:
        if self.page is None:
            return None
        return int(turn) if turn.isdecimal() else {"next": self.page + 1, "prev": self.page - 1, "first": 1}.get(turn)

    def button_for(self, turn: str) -> Node | None:
        if turn.isdecimal() or (turn == "first" and self.numbers and int(self.numbers[0].text) == 1):
            wanted = int(turn) if turn.isdecimal() else 1
            return next((each.closest(is_command) for each in self.numbers if int(each.text) == wanted), None)
        ways = {found[1].lower(): each for each in reversed(self.arrows) if (found := _way_of(each))}
        return ways.get(turn) if ways else self._by_place().get(turn)

    def _by_place(self) -> dict[str, Node]:
        """Arrows with no names: as many before the numbers as after them, and the outer ones go further."""
        numbers = union(each.box for each in self.numbers)
        arrows = [each for each in self.arrows if not each.box.overlaps(numbers)]
        names = {2: ("prev", "next"), 4: ("first", "prev", "next", "last")}.get(len(arrows), ())
        is_even = not self.numbers or 2 * sum(each.index < self.numbers[0].index for each in arrows) == len(arrows)
        return dict(zip(names, arrows, strict=False)) if is_even else {}


def _way_of(arrow: Node) -> re.Match[str] | None:
    """One that jumps several pages is none of them."""
    name = accessible_name(arrow) or text_of(arrow)
    return None if re.search(r"\d", name) else _WAY.search(name)


def _lines_of_numbers(root: Node) -> list[list[Node]]:
    days = {day for month in months_in(root) for day in texts_in(month.grid)}
    lines: list[list[Node]] = []
    for text in texts_in(root):
        if not text.text.strip().isdecimal() or text in days:
            continue
        last = lines[-1][-1] if lines else None
        is_next = last and last.box.is_left_of(text.box) and last.box.distance(text.box) < 2 * WIDEST_GAP
        if last and is_next and int(text.text) > int(last.text):
            lines[-1].append(text)
        else:
            lines.append([text])
    return [line for line in lines if any(int(b.text) == int(a.text) + 1 for a, b in pairwise(line))]


def _with_arrows(start: Node, numbers: list[Node]) -> Pager | None:
    """Numbers need no arrows where a note says which records are shown."""
    holders = takewhile(lambda at: at.box.height < TALLEST_PAGER, below_page_level(start))
    pagers = [Pager(at, numbers) for at in holders]
    noted = (each for each in pagers if numbers and _NOTE.search(text_of(each.holder).replace("–", "-")))
    return next((each for each in pagers if len(each.arrows) >= (1 if numbers else 2)), None) or next(noted, None)


@once
def pagers_in(root: Node) -> list[Pager]:
    lines = [line for line in _lines_of_numbers(root) if any(each.closest(is_command) for each in line)]
    numbered = [pager for line in lines if (pager := _with_arrows(common_ancestor(line[0], line[-1]), line))]
    figures = {line_of(text): None for text in texts_in(root) if re.search(r"\d", text.text)}
    notes = [line for line in figures if line.box.height < TALLEST_PAGER and _NOTE.search(text_of(line))]
    notes += [text for text in texts_in(root) if _NEXT.fullmatch(text.text.strip()) and text.closest(is_command)]
    noted = [pager for note in notes if (pager := _with_arrows(note, []))]
    found = numbered
    for pager in noted:
        if not any(pager.holder.holds(each.holder) or each.holder.holds(pager.holder) for each in found):
            found.append(pager)
    return found
