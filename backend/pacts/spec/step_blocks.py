"""A block of text under a step, as Gherkin's doc string or Markdown's code block: the step's value."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.domain.plan import Line
from pacts.spec import step_data
from pacts.spec.likeness import reads_as_check

_POINTER = re.compile(r"(?: the following(?: \w+)?| (?:this|these)(?: text| lines)?| the \w+ below)?[:.]?$", re.I)


def wants_block(step: str) -> bool:
    """Whether a block straight under it is its value, and not an illustration."""
    pointer = _POINTER.search(step[-100:])
    is_open = reads_as_check(step) and not re.search(r"[\"“$]", step)
    return is_open or (pointer is not None and pointer[0] not in ("", "."))


def with_block(line: Line, value: str) -> list[Line]:
    said = line.text[:-100] + _POINTER.sub("", line.text[-100:], 1) + ' "${value}"'
    typed = None if line.expected else step_data.with_value(line, value)
    return typed or [replace(line, text=said, values=(("value", value),))]
