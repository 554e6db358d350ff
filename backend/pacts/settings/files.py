"""Reads pacts.toml and .env."""

from __future__ import annotations

import io
import os
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from pacts.decoding import decode
from pacts.domain.problem import UsageError


def read_toml(file: Path) -> dict[str, Any]:
    try:
        # A variable that is written 19.90 is typed as 19.90.
        return tomllib.loads(_text_of(file), parse_float=Decimal)
    except ValueError as error:
        raise UsageError(f"{file} cannot be read: {error}.") from None


def read_dotenv(folder: Path, environment: str | None) -> dict[str, str]:
    files = [folder / ".env", *([folder / f".env.{environment}"] if environment else [])]
    texts = {file: _text_of(file) for file in files if file.is_file()}
    if not texts:
        return {}
    from dotenv.main import DotEnv

    as_written, unset = _exceptions(texts)
    # As one text, so that .env.NAME can use the values of .env. `${NAME}` is the environment's first, as in a spec.
    values = DotEnv(None, io.StringIO("\n".join(texts.values())), override=False).dict() | as_written
    return {name: value for name, value in values.items() if value is not None and name not in unset}


def _exceptions(texts: dict[Path, str]) -> tuple[dict[str, str], set[str]]:
    """The values in single quotes, which a shell leaves as they are, and the names that rest on a name with no value.

    python-dotenv would expand the first and put nothing in the second, and it passes over a line that it cannot read.
    """
    from dotenv.parser import parse_stream

    known, as_written, unset = set(os.environ), dict[str, str](), set[str]()
    for file, text in texts.items():
        for name, value, (written, line), is_error in parse_stream(io.StringIO(text)):
            if is_error:
                line += written.removesuffix(written.lstrip()).count("\n")
                raise UsageError(f"{file}:{line}: this is not NAME=VALUE.")
            if not name or value is None:
                continue
            as_written.pop(name, None)
            if written.partition("=")[2].lstrip().startswith("'"):
                as_written[name] = value
            elif not known.issuperset(re.findall(r"\$\{([^}:]*)\}", value)):
                unset.add(name)
                continue
            known.add(name)
            unset.discard(name)
    return as_written, unset


def _text_of(file: Path) -> str:
    try:
        decoded = decode(file.read_bytes())
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    # A wrong guess would change a password unseen.
    if not decoded or decoded.guessed:
        raise UsageError(f"{file} cannot be read: save it as UTF-8.")
    return decoded.text
