"""The secrets among the settings and the environment."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import unquote

from pacts.domain.addresses import passwords_in
from pacts.domain.secrets import SHORTEST_KEY, is_secret_name

LONGEST_WORD = 11
_NAMES_A_PLACE = re.compile(r"(OLD)?PWD|.*_(FILE|PATH|DIR|URL|URI)")
_SECRET_HEADER = re.compile(r"auth|cookie|session|bypass|signature|jwt", re.I)


def lying_around(variables: Mapping[str, str], declared: Collection[str]) -> dict[str, str]:
    """The secret variables that no spec need use: the application may print them.

    A short value or a plain word is left out. The environment has many that are no secret, and hiding "postgres"
    or "password" everywhere would spoil the reports.
    """
    return {
        name: value
        for name, value in variables.items()
        if name in declared
        or (
            is_secret_name(name)
            and not _NAMES_A_PLACE.fullmatch(name)
            and len(value) >= SHORTEST_KEY
            and not (value.isalpha() and len(value) <= LONGEST_WORD)
        )
    }


def in_headers(headers: Mapping[str, str]) -> Iterator[str]:
    for name, value in headers.items():
        if name.lower() == "cookie":
            yield value
            # A cookie such as theme=dark is a preference.
            cookies = (each.strip().partition("=") for each in value.split(";"))
            yield from (text for key, _, text in cookies if len(text) >= SHORTEST_KEY or _is_telling(key))
        elif _is_telling(name):
            yield re.sub(r"(?i)^(basic|bearer|token|digest) +", "", value)


def _is_telling(name: str) -> bool:
    return is_secret_name(name) or bool(_SECRET_HEADER.search(name)) or name.lower().endswith("sid")


def in_addresses(*urls: str | None) -> Iterator[str]:
    return (unquote(found["password"]) for url in urls for found in passwords_in(url or ""))
