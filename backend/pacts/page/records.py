"""The types of a collection: a table, grid, list, tree or set of cards, however the markup splits it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from pacts.page.geometry import Box, union
from pacts.page.nodes import Node, core_of, elements_in, outermost, parts_of, texts_in, wrappings
from pacts.page.roles import role_of
from pacts.page.text import read, text_of, without_fields
from pacts.page.words import has_words, word_set

RECORD_ROLES = word_set("row listitem article treeitem option menuitem menuitemcheckbox menuitemradio tab")
CELL_ROLES = word_set("cell gridcell rowheader columnheader")


def stated_record(node: Node) -> Node | None:
    """The element that says it is a record, within wrappers that hold nothing else."""
    return next((at for at in wrappings(node) if role_of(at) in RECORD_ROLES), None)


@dataclass(eq=False)
class Record:
    roots: tuple[Node, ...]  # several where nothing holds it alone: a term with its description, a row in two panes
    collection: Collection = field(init=False, repr=False)

    @cached_property
    def node(self) -> Node:
        return stated_record(self.roots[0]) or self.roots[0]

    @property
    def role(self) -> str:
        """What the markup says that it is, if it says."""
        return role_of(self.node) if role_of(self.node) in RECORD_ROLES else ""

    @cached_property
    def box(self) -> Box:
        return union(root.box for root in self.roots)

    @cached_property
    def text(self) -> str:
        return text_of(self.roots[0]) if len(self.roots) == 1 else read(self.roots, without_fields)

    @cached_property
    def elements(self) -> list[Node]:
        return [each for root in self.roots for each in elements_in(root)]

    @cached_property
    def texts(self) -> list[Node]:
        return [each for root in self.roots for each in texts_in(root)]

    @cached_property
    def title(self) -> Node | None:
        """The first words that it says, which are its own name and not a mention of another's."""
        return next((text for text in self.texts if has_words(text.text) and not text.inside("button")), None)

    @cached_property
    def cells(self) -> list[Node]:
        """Its parts, where they lie side by side."""
        if self.role == "row":
            stated = [
                each
                for each in self.elements
                if role_of(each) in CELL_ROLES
                and each.shown
                and (row := each.closest(lambda at: role_of(at) == "row"))
                and any(row is root or row is stated_record(root) for root in self.roots)
            ]
            if stated:
                return outermost(stated)
        return side_by_side(self.roots if len(self.roots) > 1 else parts_of(core_of(self.roots[0])))

    def holds(self, node: Node) -> bool:
        return any(root.holds(node) for root in self.roots)


def side_by_side(parts: Iterable[Node]) -> list[Node]:
    cells = sorted(parts, key=lambda part: part.box.left)
    is_line = all(a.box.is_left_of(b.box) for a, b in pairwise(cells))
    return cells if is_line and len(cells) > 1 and all(cell.tag for cell in cells) else []


def column_name(title: Node) -> str:
    """Where a table is sorted by several columns, a lone digit at each title gives its turn, and is no part of its name."""
    lines = text_of(title).split("\n")
    name = "\n".join(line for line in lines if not (len(line) == 1 and line.isdigit()))
    return name if has_words(name) else text_of(title)


@dataclass(eq=False)
class Collection:
    holder: Node
    records: list[Record]
    header: list[Node] = field(default_factory=list)  # the titles of its columns, which may lie outside the holder
    sums: list[Record] = field(default_factory=list)  # rows that close a table and are no records: totals, notes
    has_columns: bool = False

    def __post_init__(self) -> None:
        for record in self.rows:
            record.collection = self

    @property
    def rows(self) -> list[Record]:
        return [*self.records, *self.sums]

    @cached_property
    def box(self) -> Box:
        return union((*(row.box for row in self.rows), *(cell.box for cell in self.header)))

    @cached_property
    def roots(self) -> tuple[Node, ...]:
        """All of it, and nothing else."""
        own = {root for row in self.rows for root in row.roots}
        is_whole = role_of(self.holder) in ("table", "grid", "treegrid") or own.issuperset(parts_of(self.holder))
        body = [self.holder] if is_whole else sorted(own, key=lambda root: root.index)
        return (*body, *(cell for cell in self.header if not any(root.holds(cell) for root in body)))

    def column_title(self, node: Node) -> Node | None:
        """Columns are matched by position on the screen, which takes care of spans and of a header drawn apart."""
        return next(
            (
                cell
                for cell in reversed(self.header)
                if cell.box.shares_column(node.box) and text_of(cell) and not self.is_titled_by(cell)
            ),
            None,
        )

    def is_titled_by(self, cell: Node) -> bool:
        """A cell of the header that spans several columns, and all of them, is the title of none."""
        return cell.box.width >= 0.9 * self.box.width and all(
            sum(cell.box.shares_column(each.box) for each in row.cells) > 1 for row in self.records[:1]
        )

    def cells_under(self, title: Node) -> list[Node]:
        return [cell for row in self.rows for cell in row.cells if title.box.shares_column(cell.box)]
