"""`${NAME}` in a step. Values go in after parsing, so data never becomes grammar."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any, TypeVar, cast

VARIABLE = re.compile(r"\$\{([^\W\d][\w.+-]*(?::[^{}\"]{1,40})?)\}")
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


def substitute(value: T, variables: Mapping[str, str]) -> T:
    return map_text(value, lambda text: VARIABLE.sub(lambda found: variables.get(found[1], found[0]), text))


def variable_name(heading: str) -> str:
    """How a column or a parameter is known in a step: "First name" is `first_name`."""
    name = "_".join(re.findall(r"\w+", heading[:200].lower()))
    return f"_{name}" if name[:1].isdigit() else name
