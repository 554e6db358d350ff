"""A snapshot as one tree, through shadow roots and frames, and the ways to walk it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, wraps
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from pacts.page.geometry import Box
from pacts.page.snapshot import Fact, Snapshot

T = TypeVar("T")
_NOTHING: Mapping[str, Any] = {}
_NO_BOX = Box()
_BOLD = 600
WIDEST_KERNING = 3  # pixels


class Font(NamedTuple):
    size: float = 0
    weight: int = 0
    red: int = 0
    green: int = 0
    blue: int = 0

    @property
    def is_bold(self) -> bool:
        return self.weight >= _BOLD


_NO_FONT = Font()


class Node:
    """An element, or a text, which has no tag. Its box is in the coordinates of the tab."""

    __slots__ = (
        "attributes", "box", "children", "document", "end", "extras", "facts", "font", "id", "index", "known",
        "parent", "shown", "tag", "text",
    )  # fmt: skip

    def __init__(self, row: list[Any], document: Document, parent: Node | None) -> None:
        self.id: int = row[0]
        self.tag: str = row[2]
        self.facts: int = row[3]
        self.shown = bool(row[3] & Fact.SHOWN)
        self.document, self.parent = document, parent
        self.children: list[Node] = []
        self.known: dict[object, Any] = {}
        self.index = self.end = len(document.tree)  # those from `index` up to `end` are it and its descendants
        x, y, box = document.window.left, document.window.top, row[4]
        self.box = Box(box[0] + x, box[1] + y, box[2] + x, box[3] + y) if box else _NO_BOX
        self.attributes: Mapping[str, str] = (row[5] or _NOTHING) if self.tag else _NOTHING
        self.text: str = "" if self.tag else row[5]
        self.font = document.fonts[row[6]] if self.shown and not self.tag else _NO_FONT
        self.extras: Mapping[str, Any] = row[-1] if len(row) > (6 if self.tag else 7) else _NOTHING

    def __repr__(self) -> str:
        return f"<{self.tag} {dict(self.attributes)}>" if self.tag else repr(self.text)

    def has(self, facts: int) -> bool:
        """Any of them."""
        return bool(self.facts & facts)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def says(self, attribute: str) -> str:
        """An attribute whose value is a keyword."""
        return self.attributes.get(attribute, "").strip().lower()

    def holds(self, other: Node) -> bool:
        return self.index <= other.index < self.end

    @property
    def key(self) -> str:
        """Its id among all documents."""
        return f"{self.document.id}-{self.id}"

    @property
    def element(self) -> Node:
        return self if self.tag or not self.parent else self.parent

    @property
    def subtree(self) -> list[Node]:
        """It and all below it, in order."""
        return self.document.tree[self.index : self.end]

    @property
    def lineage(self) -> Iterator[Node]:
        """Its element and that one's ancestors, nearest first."""
        at: Node | None = self.element
        while at:
            yield at
            at = at.parent

    def closest(self, test: Callable[[Node], object]) -> Node | None:
        return next((at for at in self.lineage if test(at)), None)

    def inside(self, *tags: str) -> Node | None:
        return next((at for at in self.lineage if at.tag in tags), None)


class Document:
    """The page, or one of its frames. It adds its nodes to the tree."""

    def __init__(self, snapshot: Snapshot, tree: list[Node], frame: Node | None = None) -> None:
        self.facts, self.tree, self.frame = snapshot.document, tree, frame
        self.id: str = self.facts["id"]
        self.acted: bool = self.facts["acted"]
        self.fonts = [Font(*font) for font in self.facts["fonts"]]
        width, height, _ = self.facts["size"]
        across, down = frame.extras.get("inset", (0, 0)) if frame else (0, 0)
        x, y = (frame.box.left + round(across), frame.box.top + round(down)) if frame else (0, 0)
        self.window: Box = Box(x, y, x + width, y + height)
        self.nodes: list[Node] = []
        self.inner: list[Document] = []
        self._grow(snapshot)
        _note_gaps(self.nodes)

    def _grow(self, snapshot: Snapshot) -> None:
        nodes, behind = self.nodes, self.frame.facts & Fact.BEHIND if self.frame else 0
        for row in self.facts["nodes"]:
            parent = nodes[row[1]] if row[1] >= 0 else self.frame
            node = Node(row, self, parent)
            node.facts |= behind
            nodes.append(node)
            self.tree.append(node)
            if parent:
                parent.children.append(node)
            if node.id in snapshot.frames:
                self.inner.append(Document(snapshot.frames[node.id], self.tree, node))
        for node in reversed(nodes):
            node.end = node.children[-1].end if node.children else node.index + 1

    @cached_property
    def by_id(self) -> dict[int, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def by_html_id(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for node in self.nodes:
            if name := node.attributes.get("id"):
                found.setdefault(name, []).append(node)
        return found

    def node(self, fact: str) -> Node | None:
        """The one that the document reports as its "focus", its "veil" or its "last_edited"."""
        return self.by_id.get(self.facts[fact]) if self.facts[fact] else None

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def top(self) -> int:
        """Where the document begins, however far it is scrolled."""
        return int(self.window.top - self.facts["scroll"][1])


def _note_gaps(nodes: list[Node]) -> None:
    """Two texts that stand apart on a line are two words, whatever keeps them apart."""
    for before, text in pairwise(node for node in nodes if node.shown and not node.tag):
        if text.box.left - before.box.right > WIDEST_KERNING and text.box.is_level_with(before.box):
            text.facts |= Fact.GAP_BEFORE
        elif _is_next_digit(before, text):
            text.text, before.text, before.shown = before.text + text.text, "", False
        elif text.font.size < before.font.size and before.text[-1:].isdigit() and text.text.strip().isdigit():
            # Small digits after large ones are cents, or else a footnote or a power.
            is_cents = (
                len(text.text.strip()) == 2 and not text.has(Fact.GAP_BEFORE) and text.box.is_level_with(before.box)
            )
            text.text = ("." if is_cents else " ") + text.text


def _is_next_digit(before: Node, text: Node) -> bool:
    """A counter that rolls has a box for each digit, and they touch."""
    are_digits = len(text.text) == 1 and (before.text + text.text).isdecimal() and before.font == text.font
    is_boxed_apart = text.element.has(Fact.BLOCK | Fact.SPACED) and text.element.parent is before.element.parent
    return are_digits and is_boxed_apart and text.box.is_level_with(before.box) and text.box.left > before.box.left


def once(compute: Callable[[Node], T]) -> Callable[[Node], T]:
    """A snapshot never changes, so each thing is worked out once for a node."""

    @wraps(compute)
    def remembered(node: Node) -> T:
        known = node.known
        if compute not in known:
            known[compute] = compute(node)
        found: T = known[compute]
        return found

    return remembered


def is_page_level(node: Node) -> bool:
    return node.tag in ("html", "body", "main", "frameset") or node.attributes.get("role") == "main"


def below_page_level(node: Node) -> Iterator[Node]:
    """Its lineage, short of the elements that hold a whole page."""
    for at in node.lineage:
        if is_page_level(at):
            return
        yield at


@once
def elements_in(node: Node) -> list[Node]:
    return [each for each in node.subtree if each.tag]


@once
def texts_in(node: Node) -> list[Node]:
    """Those that a person can read."""
    return [each for each in node.subtree if each.shown and not each.tag and not each.facts & Fact.ICON_FONT]


@once
def parts_of(node: Node) -> list[Node]:
    """Its children that are shown, or hold something that is."""
    return [child for child in node.children if child.shown or any(each.shown for each in child.subtree)]


def core_of(node: Node) -> Node:
    """The innermost element that only wrappers lie between."""
    while len(parts := parts_of(node)) == 1 and parts[0].tag:
        node = parts[0]
    return node


def shell_of(node: Node) -> Node:
    """The outermost wrapper around the node alone."""
    while node.parent and not is_page_level(node.parent) and parts_of(node.parent) == [node]:
        node = node.parent
    return node


def wrappings(node: Node) -> Iterator[Node]:
    """The node, and each element that is all there is to see in the one before."""
    yield node
    while len(parts := parts_of(node)) == 1 and parts[0].tag:
        yield (node := parts[0])


def siblings_of(node: Node) -> tuple[list[Node], list[Node]]:
    """Those before it and those after it, in order."""
    siblings = node.parent.children if node.parent else [node]
    at = siblings.index(node)
    return siblings[:at], siblings[at + 1 :]


def branch_of(ancestor: Node, node: Node) -> Node | None:
    """The child of the ancestor that holds the node."""
    return next((at for at in (node, *node.lineage) if at.parent is ancestor), None)


def common_ancestor(one: Node, other: Node) -> Node:
    return next(at for at in one.lineage if at.holds(other))


def outermost(nodes: Iterable[Node]) -> list[Node]:
    kept: list[Node] = []
    for node in sorted(set(nodes), key=lambda each: each.index):
        if not kept or not kept[-1].holds(node):
            kept.append(node)
    return kept


def with_html_id(name: str, near: Node) -> Node | None:
    """Pages repeat ids, and each shadow root has its own. The one that is meant is the nearest."""
    bearers = near.document.by_html_id.get(name, ())
    return max(
        bearers,
        key=lambda each: (common_ancestor(near, each).index, -abs(each.index - near.index), each.index),
        default=None,
    )


def referred_by(node: Node, attribute: str) -> list[Node]:
    return [found for name in node.get(attribute).split() if (found := with_html_id(name, node))]


def in_reading_order(items: Iterable[T], node_of: Callable[[T], Node]) -> list[T]:
    """By line, then along it."""
    lines: list[list[T]] = []
    for item in sorted(items, key=lambda each: node_of(each).box.top):
        box = node_of(item).box
        first = node_of(lines[-1][0]).box if lines else None
        if first and first.shared_height(box) > 0.5 * min(first.height, box.height):
            lines[-1].append(item)
        else:
            lines.append([item])
    ordered = []
    for line in lines:
        texts = texts_in(node_of(line[0])) if len(line) > 1 else []
        backwards = bool(texts) and texts[0].has(Fact.RIGHT_TO_LEFT)
        ordered += sorted(line, key=lambda each: node_of(each).box.left, reverse=backwards)
    return ordered
