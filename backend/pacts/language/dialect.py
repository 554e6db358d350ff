"""A row of the tables that put other ways of writing into ours."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from pacts.language.quotes import Atoms

Rewrite = str | Callable[[re.Match[str], Atoms], str]


@dataclass(frozen=True, slots=True)
class Dialect:
    name: str
    pattern: str  # over the sentence with its quotations masked, in any case
    rewrite: Rewrite
    example: str
    meaning: str


def all_quoted(atoms: Atoms, with_commas: str, last: str) -> str:
    return " and ".join(map(atoms.quoted, [*with_commas.rstrip(", ").split(", "), last]))
