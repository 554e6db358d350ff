"""The stored page objects as classes, with a property for each element that a test uses."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pacts.domain.memory import Memory
from pacts.domain.target import Target
from pacts.export.code import Names, UnexportableError, imports_for, literal
from pacts.export.locating import locator, reading_of
from pacts.export.values import Values

# Past this, the words mean something else on each page, and a locator for all of them would say nothing.
MOST_OTHER_WAYS = 8
Stored = Mapping[str, Mapping[str, Memory]]


@dataclass
class _Class:
    name: str
    names: Names = field(default_factory=lambda: Names("page", "property"))
    properties: dict[str, str] = field(default_factory=dict)  # each locator's name


def password_fields(stored: Stored) -> set[str]:
    """The elements that were a password field on some page."""
    memories = (each for elements in stored.values() for each in elements.items())
    return {name for name, memory in memories if memory.evidence and memory.evidence.type == "password"}


class PageClasses:
    def __init__(self, stored: Stored, values: Values) -> None:
        self._stored, self._values = stored, values
        self._classes, self._names = dict[str, _Class](), Names("BasePage")
        self.names: set[str] = set()
        self._pages_with: dict[str, dict[str, None]] = defaultdict(dict)
        for page, elements in stored.items():
            for element in elements:
                self._pages_with[element][page] = None
        self._pages_with_all: dict[tuple[str, ...], dict[str, None]] = {}
        self._ways: dict[tuple[str, Target], list[str]] = {}

    def page_for(self, elements: Sequence[str], last: str) -> str | None:
        """Nothing stored says which page a step is on. The likeliest has the step's element and those of the next steps."""
        pages = self._pages_with[elements[0]]
        if last in pages:
            return last
        for count in range(2, len(elements) + 1):
            if (run := tuple(elements[:count])) not in self._pages_with_all:
                fewer, more = sorted((pages, self._pages_with[run[-1]]), key=len)
                self._pages_with_all[run] = {page: None for page in fewer if page in more}
            if not self._pages_with_all[run]:
                break
            pages = self._pages_with_all[run]
        return next(iter(pages), None)

    def memory(self, page: str, element: str) -> Memory:
        return self._stored[page][element]

    def reference(self, page: str, element: str, target: Target) -> str:
        scrub, own_way = self._values.secrets.scrub, self._way(page, element, target)
        # The page is a guess, so the locator covers what the same words found on each of the others.
        code = own_way + "".join(f".or_({way})" for way in self._all_ways(element, target) if way != own_way)
        if page not in self._classes:
            words = re.sub(r"\.\w+$", "", scrub(page)).replace("{id}", "record").strip("/") or "home"
            self._classes[page] = _Class(self._names.new_class(words))
            self.names.add(self._classes[page].name)
        own = self._classes[page]
        if code not in own.properties:
            own.properties[code] = own.names.new(scrub(element))
        return f"{own.name}(page).{own.properties[code]}"

    def _way(self, page: str, element: str, target: Target) -> str:
        memory = self._stored[page][element]
        return locator(reading_of(target, memory), memory, self._values.constant, page="self.page")

    def _all_ways(self, element: str, target: Target) -> list[str]:
        if (element, target) not in self._ways:
            ways: dict[str, None] = {}
            for page in self._pages_with[element]:
                with suppress(UnexportableError):  # it matters only if a step is taken to be on that page
                    ways[self._way(page, element, target)] = None
            lazy = [way for way in ways if way.startswith("self.")]
            self._ways[element, target] = lazy if len(lazy) <= MOST_OTHER_WAYS else []
        return self._ways[element, target]

    def source(self) -> str:
        parts = ["class BasePage:\n    def __init__(self, page: Page) -> None:\n        self.page = page"]
        for page, each in sorted(self._classes.items()):
            properties = (
                f"\n\n    @property\n    def {name}(self) -> Locator:\n        return {code}"
                for code, name in each.properties.items()
            )
            path = literal(self._values.secrets.scrub(page))
            parts.append(f"class {each.name}(BasePage):\n    PATH = {path}" + "".join(properties))
        body = "\n\n\n".join(parts)
        return f'"""Page objects."""\n\n{imports_for(body)}\n\n{body}\n'
