"""Which shared steps a test may use, judged by their words alone.

Only the grammar knows for certain, and it is too slow to ask before a file that is too large can be refused.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from pacts.domain.plan import Line, Shared
from pacts.domain.variables import VARIABLE
from pacts.spec.data import column_name, texts_of

# The planner refuses a test beyond these by itself, and says more exactly why.
_LARGEST, _DEEPEST = 10_001, 21
_CHARACTERS_PER_STEP = 2_000  # a long text is copied for each row, so it counts as several
_LEADS = frozenset("given when then and but now i we you he she they the a user customer visitor admin".split())
_JOINT = re.compile(r" (?:and|then) |[,;] ")
_VALUE = re.compile(r"\{[^{}]*\}")


@lru_cache(maxsize=4096)  # every file of a suite has the same phrases
def _first_words(phrase: str) -> frozenset[str]:
    return next(filter(None, _clauses(phrase)), frozenset())


def _clauses(text: str) -> Iterator[frozenset[str]]:
    for clause in _JOINT.split(_VALUE.sub(" ", text[:2000].lower())):
        words = (word for word in re.findall(r"\w+", clause) if word not in _LEADS)
        yield frozenset(re.sub(r"(?<=\w\w)(?:e?s|ed|e)$", "", word) for word in words)


class Usage:
    def __init__(self, shared: Sequence[Shared]) -> None:
        self.shared = tuple(shared)
        self._sizes: dict[int, int] = {}

    @cached_property
    def variables(self) -> set[str]:
        """As the shared steps spell them, less their own parameters."""
        return {
            name
            for each in self.shared
            for name in VARIABLE.findall("\n".join(texts_of(each.lines)))
            if name not in map(column_name, _VALUE.findall(each.phrase))
        }

    @cached_property
    def column_names(self) -> set[str]:
        return set(map(column_name, self.variables))

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[frozenset[str], Shared]]]:
        """Each under its rarest word."""
        phrases = [(_first_words(each.phrase), each) for each in self.shared]
        counts = Counter(word for words, _ in phrases for word in words)
        index = defaultdict(list)
        for words, each in phrases:
            index[min(sorted(words), key=counts.__getitem__, default="")].append((words, each))
        return index

    def used_by(self, line: Line) -> Iterator[Shared]:
        """For each clause, the longest phrase whose words it has."""
        for clause in _clauses(line.text) if self.shared else ():
            near = (phrase for word in sorted(clause) for phrase in self._by_word.get(word, ()))
            if fitting := [(words, each) for words, each in near if words <= clause]:
                yield max(fitting, key=lambda phrase: len(phrase[0]))[1]

    def reached_from(self, lines: Iterable[Line]) -> list[Shared]:
        """Those that the lines use, and those that these use in turn."""
        reached: dict[int, Shared] = {}
        waiting = list(lines)
        while waiting:
            for each in self.used_by(waiting.pop()):
                waiting += each.lines if id(each) not in reached else ()
                reached[id(each)] = each
        return list(reached.values())

    def size(self, lines: Iterable[Line], depth: int = 0) -> int:
        """How many steps they come to, with the shared steps written out."""
        size = 0
        for line in lines:
            size += sum(self._size_of(each, depth) for each in self.used_by(line)) or 1
            size += len(line.bullets) + sum(map(len, texts_of([line]))) // _CHARACTERS_PER_STEP
        return min(size, _LARGEST)

    def _size_of(self, shared: Shared, depth: int) -> int:
        if id(shared) not in self._sizes and depth < _DEEPEST:
            self._sizes[id(shared)] = 0  # for as long as it is being counted, which ends a cycle
            self._sizes[id(shared)] = self.size(shared.lines, depth + 1)
        return self._sizes.get(id(shared), 0)
