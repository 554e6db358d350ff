"""`${NAME}` in a step. Values go in after parsing, so data never becomes grammar."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any, TypeVar, cast

VARIABLE = re.compile(r"\$\{([^\W\d][\w.+-]*(?::[^{}\"]{1,40})?)\}")
_JSON_PIECE = re.compile(rf'"(?:[^"\\]|\\.)*"|{VARIABLE.pattern}')
_JSON_LITERAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false|null")
T = TypeVar("T")


def map_text(value: T, change: Callable[[str], str], kept: Container[str] = ()) -> T:
    """A copy of nested dataclasses and containers with every text changed, but for the fields named in `kept`."""
    found: Any = value
    if isinstance(found, str) and not isinstance(found, Enum):
        return cast(T, change(found))
    if isinstance(found, tuple | list):
        return cast(T, type(found)(map_text(item, change, kept) for item in found))
    if isinstance(found, dict):
        return cast(T, {map_text(key, change, kept): map_text(item, change, kept) for key, item in found.items()})
    if is_dataclass(found) and not isinstance(found, type):
        names = (field.name for field in fields(found) if field.name not in kept)
        return cast(T, replace(found, **{name: map_text(getattr(found, name), change, kept) for name in names}))
    return value


class JsonText(str):
    """JSON in a step. A variable's value stays one value in it, whatever it holds."""

    __slots__ = ()

    def filled(self, variables: Mapping[str, str]) -> JsonText:
        if whole := VARIABLE.fullmatch(self):
            return JsonText(variables.get(whole[1], self))

        def in_text(found: re.Match[str]) -> str:
            return json.dumps(variables[found[1]], ensure_ascii=False)[1:-1] if found[1] in variables else found[0]

        def piece(found: re.Match[str]) -> str:
            if not found[1] or found[1] not in variables:
                return VARIABLE.sub(in_text, found[0])
            value = variables[found[1]]
            is_as_it_stands = _JSON_LITERAL.fullmatch(value) or VARIABLE.fullmatch(value)
            return value if is_as_it_stands else json.dumps(value, ensure_ascii=False)

        return JsonText(_JSON_PIECE.sub(piece, self))


def substitute(value: T, variables: Mapping[str, str]) -> T:
    def filled(text: str) -> str:
        if isinstance(text, JsonText):
            return text.filled(variables)
        return VARIABLE.sub(lambda found: variables.get(found[1], found[0]), text)

    return map_text(value, filled)


def variable_name(heading: str) -> str:
    """How a column or a parameter is known in a step: "First name" is `first_name`."""
    name = "_".join(re.findall(r"\w+", heading[:200].lower()))
    return f"_{name}" if name[:1].isdigit() else name
