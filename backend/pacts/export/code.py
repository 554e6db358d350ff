"""Small pieces of Python source."""

from __future__ import annotations

import ast
import json
import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files

LONGEST_NAME = 80
_DIRECTIVE = re.compile(r"(^|#\s*)(noqa\b|(?:ruff|flake8|fmt|isort|type|pylint|pragma)(?=:))", re.I)
_MODULES = ("os", "time", "uuid")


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
    """One line that no tool takes for an order, as it would "# noqa" or "# fmt: off"."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return "# " + _DIRECTIVE.sub(r"\1(\2)", line)


class Names:
    """Identifiers that differ from each other, and from those that are `taken`."""

    def __init__(self, *taken: str) -> None:
        self._given, self._counts = set(taken), Counter[str]()

    def new(self, words: str, prefix: str = "") -> str:
        """With a prefix such as "test_", which pytest looks for, and which words in other scripts leave alone."""
        base = "_".join(_ascii_words(words))[:LONGEST_NAME].rstrip("_") or "unnamed"
        if not prefix and (base[0].isdigit() or keyword.iskeyword(base)):
            prefix = "the_"
        return self._unused(prefix + base, "_")

    def new_class(self, words: str) -> str:
        base = "".join(map(str.title, _ascii_words(words)))[:LONGEST_NAME] or "Unnamed"
        # pytest would take a class whose name begins with "Test" for tests.
        return self._unused(f"The{base}Page" if re.match(r"\d|Test", base) else f"{base}Page", "")

    def _unused(self, base: str, separator: str) -> str:
        name = base
        while name in self._given:
            self._counts[base] += 1
            name = f"{base}{separator}{self._counts[base] + 1}"
        self._given.add(name)
        return name


def _ascii_words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z0-9]+", plain.lower())[:12]


def call(function: str, *arguments: str, **options: object) -> str:
    """The arguments are source. An option is a value, or source if it is a string, and is left out where it is None."""
    named = (f"{name}={value}" for name, value in options.items() if value is not None)
    return f"{function}({', '.join((*arguments, *named))})"


def indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]


@cache
def _helpers() -> frozenset[str]:
    source = (files("pacts.export") / "templates/support/__init__.py").read_text("utf-8")
    return frozenset(node.name for node in ast.walk(ast.parse(source)) if isinstance(node, ast.alias))


def _import_of(module: str, names: Collection[str]) -> list[str]:
    found = sorted(names, key=lambda name: (name.islower(), _in_natural_order(name)))
    line = f"from {module} import {', '.join(found)}"
    if len(line) > 88:
        line = f"from {module} import (\n" + "".join(f"    {name},\n" for name in found) + ")"
    return [line] if found else []


def _in_natural_order(name: str) -> str:
    """As a linter sorts imports: "Page2" before "Page10"."""
    return re.sub(r"\d+", lambda digits: digits[0] if digits[0][0] == "0" else f"1{digits[0]:0>80}", name.lower())


def imports_for(body: str, classes: Collection[str] = ()) -> str:
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    standard = [
        *(f"import {name}" for name in _MODULES if name in used),
        *_import_of("datetime", used & {"timedelta"}),
        *_import_of("pathlib", used & {"Path"}),
        *_import_of("urllib.parse", used & {"quote"}),
    ]
    installed = [
        *(["import pytest"] if "pytest" in used else []),
        *_import_of("playwright.sync_api", used & {"Locator", "Page"}),
    ]
    own = [*_import_of("pages", [name for name in used if name in classes]), *_import_of("support", used & _helpers())]
    # A linter cannot tell from every folder that these two modules are local.
    groups = (standard, installed, ["# isort: split", *own] if own else [])
    return "\n\n".join("\n".join(group) for group in groups if group) + "\n"
