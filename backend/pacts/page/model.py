"""The page as a person sees it. Each part is worked out when it is first asked for."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from pacts.domain.timeline import Message, PageText
from pacts.page.collections import collections_in
from pacts.page.controls import is_offered
from pacts.page.fields import fields_in, shown_text
from pacts.page.messages import LONGEST_MESSAGE, messages_in
from pacts.page.nodes import Document, Node, elements_in, outermost
from pacts.page.records import Collection
from pacts.page.snapshot import Fact, Snapshot
from pacts.page.statements import stated_by_page
from pacts.page.text import is_short, text_of
from pacts.page.words import letters_of

BREAK = "\n\0\n"  # no phrase runs across it


class Page:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.nodes: list[Node] = []
        self.document = Document(snapshot, self.nodes)
        self.root = self.document.root

    @cached_property
    def documents(self) -> list[Document]:
        def with_inner(document: Document) -> Iterator[Document]:
            yield document
            for inner in document.inner:
                yield from with_inner(inner)

        return list(with_inner(self.document))

    def node(self, key: str) -> Node | None:
        document, _, number = key.partition("-")
        return next((each.by_id.get(int(number)) for each in self.documents if each.id == document), None)

    def listed(self, fact: str) -> set[str]:
        """The names for which a shortlist is "cut", or "tied"."""
        return {name for document in self.documents for name in document.facts.get(fact, ())}

    @property
    def has_drawings(self) -> bool:
        return any(document.facts.get("drawings") for document in self.documents)

    @property
    def is_folded(self) -> bool:
        return any(document.facts.get("folded") for document in self.documents)

    @property
    def elements(self) -> list[Node]:
        return elements_in(self.root)

    @property
    def fields(self) -> list[Node]:
        return fields_in(self.root)

    @cached_property
    def controls(self) -> list[Node]:
        return [node for node in self.elements if is_offered(node)]

    @property
    def collections(self) -> list[Collection]:
        return collections_in(self.root)

    @cached_property
    def messages(self) -> list[Message]:
        return messages_in(self.root)

    @cached_property
    def heading(self) -> str:
        return next((text_of(node) for node in self.elements if node.tag in ("h1", "h2") and node.shown), "")

    @cached_property
    def text(self) -> PageText:
        styled = [words for node in self.nodes if (words := node.extras.get("styled"))]
        whole = "\n".join((shown_text([self.root], with_fields=False), *styled))
        stated = whole if (own := stated_by_page(self.root)) is None else "\n".join((own, *styled))
        if not self.document.acted:
            return PageText(whole, stated, whole)
        touched = (node for node in self.nodes if node.facts & Fact.TOUCHED and node.document.acted)
        news = outermost(node.element for node in touched if node.has(Fact.ADDED) or is_short(node, LONGEST_MESSAGE))
        return PageText(whole, stated, BREAK.join(shown_text([node], False) for node in news))

    @cached_property
    def _letters(self) -> tuple[list[Node], list[int], str]:
        texts = [node for node in self.nodes if not node.tag]
        pieces = [letters_of(node.text) for node in texts]
        return texts, list(accumulate(map(len, pieces))), "".join(pieces)

    def texts_with(self, needles: Sequence[str]) -> list[Node]:
        """The texts, hidden or not, in which the rarest of these runs of letters begins."""
        texts, ends, letters = self._letters
        needle, found = min(needles, key=letters.count), []
        at = letters.find(needle)
        while at >= 0:
            index = bisect_right(ends, at)
            found.append(texts[index])
            at = letters.find(needle, ends[index])
        return found
