"""The stored page objects as classes, with a property for each element that a test uses."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from pacts.export.code import Names, imports_for, literal
from pacts.export.locating import locator, reading_of
from pacts.model.memory import Memory
from pacts.model.target import Target


@dataclass
class _Class:
    name: str
    names: Names = field(default_factory=Names)
    properties: dict[str, str] = field(default_factory=dict)  # each locator's name


class PageClasses:
    def __init__(self, stored: Mapping[str, Mapping[str, Memory]]) -> None:
        self._stored, self._classes, self._names = stored, dict[str, _Class](), Names()

    @property
    def names(self) -> list[str]:
        return [each.name for each in self._classes.values()]

    def page_for(self, elements: Sequence[str], last: str) -> str | None:
        """Nothing stored says which page a step is on. The likeliest has the step's element and those of the next steps."""

        def fit(page: str) -> tuple[bool, int]:
            return page == last, len(list(takewhile(self._stored[page].__contains__, elements)))

        return max((page for page in self._stored if elements[0] in self._stored[page]), key=fit, default=None)

    def is_password(self, element: str) -> bool:
        seen = (page[element].evidence for page in self._stored.values() if element in page)
        return any(each and each.type == "password" for each in seen)

    def memory(self, page: str, element: str) -> Memory:
        return self._stored[page][element]

    def reference(self, page: str, element: str, target: Target) -> str:
        # The page is a guess, so the locator covers what the same words found on each of the others.
        memories = [self._stored[page][element], *(each[element] for each in self._stored.values() if element in each)]
        ways = list(dict.fromkeys(locator(reading_of(target, each), each, page="self.page") for each in memories))
        code = ways[0] + "".join(f".or_({way})" for way in ways[1:] if way.startswith("self."))
        if page not in self._classes:
            words = re.sub(r"\.\w+$", "", page).replace("{id}", "record").strip("/") or "home"
            self._classes[page] = _Class(self._names.new(f"{words} page", as_class=True))
        own = self._classes[page]
        if code not in own.properties:
            own.properties[code] = own.names.new(element)
        return f"{own.name}(page).{own.properties[code]}"

    def source(self) -> str:
        parts = ["class BasePage:\n    def __init__(self, page: Page) -> None:\n        self.page = page"]
        for page, each in sorted(self._classes.items()):
            properties = (
                f"\n\n    @property\n    def {name}(self) -> Locator:\n        return {code}"
                for code, name in each.properties.items()
            )
            parts.append(f"class {each.name}(BasePage):\n    PATH = {literal(page)}" + "".join(properties))
        body = "\n\n\n".join(parts)
        return f'"""Page objects."""\n\n{imports_for(body)}\n\n{body}\n'
