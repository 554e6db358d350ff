"""Steps as the text of a spec."""

from __future__ import annotations

import itertools
import re
from collections.abc import Mapping, Sequence

from pacts.domain.secrets import PASSWORD_WORD, Verbatim
from pacts.domain.variables import VARIABLE


def spec_text(name: str, url: str, steps: Sequence[str], hidden: Mapping[str, str]) -> Verbatim:
    """`hidden` gives each secret the name of the variable that is written in its place, since a mask would not run."""
    url, *lines = (_without_secrets(line, hidden) for line in (url, *steps))
    title, numbers = re.sub(r"[-_]+", " ", name).strip(), itertools.count(1)
    numbered = "".join(f"{line}\n" if line.startswith("#") else f"{next(numbers)}. {line}\n" for line in lines)
    return Verbatim(f"Test: {title[:1].upper()}{title[1:]}\nURL: {url}\n\nSteps:\n{numbered}")


def password_name(count: int) -> str:
    """For a password that comes after `count` others."""
    return f"PASSWORD_{count + 1}" if count else "PASSWORD"


def _without_secrets(line: str, hidden: Mapping[str, str]) -> str:
    for secret in sorted(hidden, key=len, reverse=True):
        written = "|".join(map(re.escape, {secret, secret.replace('"', '\\"')}))
        places = [
            found
            for found in re.finditer(rf"{VARIABLE.pattern}|(?<![^\W_])(?P<own>{written})(?![^\W_])", line)
            if found["own"]
        ]
        # A password such as "password" is a word of the sentence too, and the value comes last.
        for found in reversed(places[-1:] if PASSWORD_WORD.fullmatch(secret) else places):
            line = f"{line[: found.start()]}${{{hidden[secret]}}}{line[found.end() :]}"
    return line
