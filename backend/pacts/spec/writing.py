"""Steps as the text of a spec."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Mapping, Sequence

from pacts.model.secrets import is_secret_name


def spec_text(name: str, url: str, steps: Sequence[str], secrets: Collection[str], variables: Mapping[str, str]) -> str:
    """A secret is written as the variable that holds it, or else as a new one."""
    names = {value: key for key, value in variables.items() if value in secrets and is_secret_name(key)}
    lines = list(steps)
    for secret in sorted(secrets, key=lambda each: (-len(each), each)):
        quoted, bare = rf"(?<=[\"“']){re.escape(secret)}(?=[\"”'])", rf"(?<!\S){re.escape(secret)}(?!\S)"
        for at, line in enumerate(lines):
            pattern = quoted if re.search(quoted, line) else bare
            if re.search(pattern, line):
                count = sum(key.startswith("PASSWORD") for key in names.values())
                variable = names.setdefault(secret, f"PASSWORD_{count + 1}" if count else "PASSWORD")
                lines[at] = re.sub(pattern, f"${{{variable}}}", line, count=int(pattern == bare))
    title = re.sub(r"[-_]+", " ", name).strip()
    numbers = itertools.count(1)
    numbered = "".join(f"{line}\n" if line.startswith("#") else f"{next(numbers)}. {line}\n" for line in lines)
    return f"Test: {title[:1].upper()}{title[1:]}\nURL: {url}\n\nSteps:\n{numbered}"
