"""A row of the tables that put other ways of writing into ours."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pacts.language.quotes import Atoms

Rewrite = str | Callable[[re.Match[str], Atoms], str]


@dataclass(frozen=True)
class Dialect:
    name: str
    pattern: str  # over the sentence with its quotations masked, in any case
    rewrite: Rewrite
    example: str
    meaning: str

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        """There are more rows than `re` keeps patterns."""
        return re.compile(self.pattern, re.I)

    def applied_to(self, masked: str, atoms: Atoms) -> str:
        rewrite = self.rewrite
        return self.compiled.sub(rewrite if isinstance(rewrite, str) else lambda found: rewrite(found, atoms), masked)


def all_quoted(atoms: Atoms, with_commas: str, last: str) -> str:
    return " and ".join(map(atoms.quoted, [*with_commas.rstrip(", ").split(", "), last]))
