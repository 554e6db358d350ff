"""The name of a page, whatever its host, port or record."""

from __future__ import annotations

import re
from urllib.parse import unquote

from pacts.domain.plan import Action
from pacts.domain.secrets import split_safely
from pacts.domain.variables import VARIABLE

# 17, SO-1001, a UUID, a hash, a date; but not "v2" or "step-3".
_RECORD = re.compile(r"\d+|.*\d{3}.*|[0-9a-f]{8,}|[0-9a-f-]{32,}|(?=.*\d.*\d)(?=.*[a-z])[a-z0-9]{10,}|.+@.+", re.I)


def page_pattern(url: str) -> str:
    parts = split_safely(url)
    path = parts.path.rpartition("/")[2] if parts.scheme == "file" else parts.path
    route = (
        "#" + _without_records(parts.fragment.lstrip("!").partition("?")[0])
        if parts.fragment.lstrip("!").startswith("/")
        else ""
    )
    return _without_records(path) + route.removesuffix("#/")


def _without_records(path: str) -> str:
    steps = (unquote(step).partition(";")[0] for step in path.split("/") if step)
    return "/" + "/".join(
        "{id}"
        if _RECORD.fullmatch(step) and not re.fullmatch(r"([a-z]+-)+[a-z]*\d+[a-z]*(-[a-z]+)+|([a-z]+-){2,}\d+", step)
        else step
        for step in steps
    )


def stored_name(action: Action) -> str:
    """Empty for what is never remembered: a check's subject, and an element whose name is data."""
    if not action.target or action.only_reads or VARIABLE.search(action.target.likeliest.name or ""):
        return ""
    # Page objects know "My account" as "account", as they know "the account".
    return re.sub(r'^"([^"]*)"$', r"\1", re.sub(r"^(My|Its|That) ", "", action.target.text))
