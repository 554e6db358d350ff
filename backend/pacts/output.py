"""Where text leaves PACTS, for a terminal or a file. All of it is scrubbed here.

The linter forbids `print` elsewhere, and import-linter keeps other modules from `pacts.files`.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pacts.domain.secrets import SECRETS, Verbatim
from pacts.files import write_whole

T = TypeVar("T")
# CI systems obey lines that begin with "::", and "##[error]" or "##vso[" anywhere.
_CI_COMMAND = re.compile(r"^([^\S\n]*:)(?=:)|(#)(?=#\w*\[)", re.M)


def harmless(text: str) -> str:
    """Text from a page or a spec must not steer a terminal, and XML cannot hold these characters at all."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def for_terminal(text: str) -> str:
    return text if isinstance(text, Verbatim) else _inert(SECRETS.scrub(text))


def path_of(place: str) -> Verbatim:
    """A file's path for the terminal. It is not scrubbed, or a password such as "test" would make it useless."""
    return Verbatim(_inert(place))


def _inert(text: str) -> str:
    return _CI_COMMAND.sub(r"\g<0> ", harmless(text))


def say(text: str, is_error: bool = False, end: str = "\n") -> None:
    # A terminal that has hung up, or a pipe that was closed, is no reason to lose the results.
    with suppress(OSError):
        print(for_terminal(text), file=sys.stderr if is_error else sys.stdout, end=end, flush=True)


def say_json(value: object, indent: int | None = None, is_error: bool = False) -> None:
    text = json.dumps(_with_values_scrubbed(value), indent=indent)
    say(Verbatim(text.replace("##", "#\\u0023")), is_error)


def _with_values_scrubbed(value: object) -> object:
    """The keys are ours, and a secret such as "name" must not change them."""
    if isinstance(value, dict):
        return {key: _with_values_scrubbed(item) for key, item in value.items()}
    return list(map(_with_values_scrubbed, value)) if isinstance(value, list) else SECRETS.scrub(value)


def write_file(file: Path, value: T, render: Callable[[T], str] = str) -> None:
    """The value is scrubbed before `render` makes text of it, so that no secret can damage the file's own syntax."""
    write_whole(file, render(SECRETS.scrub(value)))


def append_to(file: Path, value: T, render: Callable[[T], str] = str) -> None:
    with file.open("a", encoding="utf-8") as stream:
        stream.write(render(SECRETS.scrub(value)))


def write_bytes(file: Path, content: bytes) -> None:
    """For a screenshot or a snapshot, whose secrets were hidden as it was taken, a trace or a file to upload."""
    write_whole(file, content)
