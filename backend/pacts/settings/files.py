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
from pacts.model.problem import UsageError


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

    _check(texts)
    # As one text, so that .env.NAME can use the values of .env. `${NAME}` is the environment's first, as in a spec.
    values = DotEnv(None, io.StringIO("\n".join(texts.values())), override=False).dict()
    return {name: value for name, value in values.items() if value is not None}


def _check(texts: dict[Path, str]) -> None:
    """python-dotenv passes over a line that it cannot read, and puts nothing in place of a name that it does not know."""
    from dotenv.parser import parse_stream

    known = set(os.environ)
    for file, text in texts.items():
        for binding in parse_stream(io.StringIO(text)):
            written = binding.original.string
            line = binding.original.line + written.removesuffix(written.lstrip()).count("\n")
            if binding.error:
                raise UsageError(f"{file}:{line}: this is not NAME=VALUE.")
            if not known.issuperset(re.findall(r"\$\{([^}:]*)\}", binding.value or "")):
                raise UsageError(
                    f"{file}:{line}: {binding.key} uses a ${{NAME}} that has no value yet. Set that above it, or give "
                    "it a default with ${NAME:-default}. For a plain dollar sign before a brace, write ${:-$}."
                )
            known.add(binding.key or "")


def _text_of(file: Path) -> str:
    try:
        decoded = decode(file.read_bytes())
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    # A wrong guess would change a password unseen.
    if not decoded or decoded.guessed:
        raise UsageError(f"{file} cannot be read: save it as UTF-8.")
    return decoded.text
