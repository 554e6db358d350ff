"""Small pieces of Python source."""

from __future__ import annotations

import ast
import json
import keyword
import re
import unicodedata
from collections.abc import Collection

HELPERS = frozenset(
    "answering area set_expanded by_role choose control double_click expect_value field log_in named near put row rows set_checked settle text title value_of words".split()
)
_MODULES = ("os", "re", "time", "uuid")
_TAKEN = {*HELPERS, *_MODULES, "page", "expect", "pytest", "pyotp", "download", "today"}


class UnexportableError(Exception):
    """Why plain Playwright cannot do the step as PACTS does."""


def literal(value: object) -> str:
    if isinstance(value, str):
        has_quotes = '"' in value and "'" not in value
        return repr(value) if has_quotes or not value.isprintable() else json.dumps(value, ensure_ascii=False)
    if isinstance(value, tuple):
        return "(\n" + "".join(f"    {literal(each)},\n" for each in value) + ")"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(each)}" for key, each in value.items()) + "}"
    return f"{value:g}" if isinstance(value, float) else repr(value)


def comment(text: str) -> str:
    return "# " + " ".join("".join(each if each.isprintable() else " " for each in text).split())


class Names:
    """Identifiers that differ from each other."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def new(self, words: str, as_class: bool = False) -> str:
        parts = re.findall(
            r"[a-z0-9]+", unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
        )[:12]
        base = "".join(map(str.title, parts)) if as_class else "_".join(parts)
        if not base or base[0].isdigit() or keyword.iskeyword(base) or base in _TAKEN:
            base = f"The{base}" if as_class else f"the_{base}".rstrip("_")
        name = next(
            each
            for count in range(1, 10**6)
            if (each := f"{base}{'' if as_class else '_'}{count}" if count > 1 else base) not in self._given
        )
        self._given.add(name)
        return name


def imports_for(body: str, classes: Collection[str] = ()) -> str:
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}

    def taken(module: str, names: Collection[str]) -> list[str]:
        found = sorted(used.intersection(names), key=lambda name: (name.islower(), name.lower()))
        line = f"from {module} import {', '.join(found)}"
        return [
            line if len(line) <= 88 else f"from {module} import (\n" + "".join(f"    {name},\n" for name in found) + ")"
        ] * bool(found)

    standard = [
        *(f"import {name}" for name in _MODULES if name in used),
        *taken("datetime", ("datetime", "timedelta")),
        *taken("pathlib", ("Path",)),
    ]
    installed = [
        *(f"import {name}" for name in ("pyotp", "pytest") if name in used),
        *taken("playwright.sync_api", ("Locator", "Page", "expect")),
    ]
    own = [*taken("pages", classes), *taken("support", HELPERS)]
    # A linter cannot tell from every folder that these two modules are local.
    groups = (standard, installed, ["# isort: split", *own] if own else [])
    return "\n\n".join("\n".join(group) for group in groups if group) + "\n"
