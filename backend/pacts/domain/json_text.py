"""JSON that a step spells out or reads."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from pacts.domain.secrets import PASSWORD_WORD, SHORTEST_KEY, is_secret_name

_PATH_PART = re.compile(r"[^.\[\]]+")


class NoSuchFieldError(Exception):
    """Its message says what is there instead."""


def field_of(data: object, path: str) -> object:
    """`items.0.name` or `items[0].name`. A key that holds a dot is found too."""
    if isinstance(data, dict) and path in data:
        return data[path]
    passed: list[str] = []
    for part in _PATH_PART.findall(path.removeprefix("$.")):
        if isinstance(data, dict) and part in data:
            data = data[part]
        elif isinstance(data, list) and re.fullmatch(r"-?\d{1,9}", part) and -len(data) <= int(part) < len(data):
            data = data[int(part)]
        else:
            holder = f'"{".".join(passed)}"' if passed else "It"
            raise NoSuchFieldError(f"{holder} {_contents(data)}.")
        passed.append(part)
    return data


def _contents(data: object) -> str:
    if isinstance(data, dict):
        return f"has the fields {', '.join(list(data)[:20])}" if data else "has no fields"
    return f"is a list of {len(data)}" if isinstance(data, list) else f"is {as_text(data)[:100]}"


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def secrets_in(data: object) -> Iterator[str]:
    """The texts that stand under a key such as "token"."""
    pending: list[tuple[str, object]] = [("", data)]
    while pending:
        name, value = pending.pop()
        if isinstance(value, dict):
            pending += value.items()
        elif isinstance(value, list):
            pending += ((name, each) for each in value)
        elif isinstance(value, str) and (PASSWORD_WORD.search(name) or _is_a_token(name, value)):
            yield value


def _is_a_token(name: str, value: str) -> bool:
    is_named = is_secret_name(name) or name.lower() in ("jwt", "access", "refresh", "session", "authorization")
    return is_named and len(value) >= SHORTEST_KEY and not value.isalpha()
