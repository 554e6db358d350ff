"""The secrets that can be known before a run, so that even a step that is never reached does not show one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from pacts.language.planning import plan
from pacts.model.plan import Spec, Verb
from pacts.model.secrets import Secrets, is_secret_name
from pacts.model.variables import VARIABLE, substitute
from pacts.settings import Settings

_PASSWORD = re.compile(r"pass(word|phrase|code)", re.I)
_CREDENTIALS = re.compile(r"://[^/\s:@]+:([^/\s@]+)@")


def known_secrets(specs: Sequence[Spec], settings: Settings, variables: Mapping[str, str]) -> Secrets:
    secrets, written = Secrets(), repr(specs) + (settings.base_url or "")
    names = {*VARIABLE.findall(written), *settings.vars, *settings.secrets} & variables.keys()
    values = [variables[name] for name in names if is_secret_name(name, settings.secrets)]
    values += map(unquote, _CREDENTIALS.findall(written))
    for spec in (
        spec for spec in specs if _PASSWORD.search(repr(spec)) or re.search(r"(log|sign) ?in", repr(spec), re.I)
    ):
        planned = plan(spec)
        for action in (step.action for step in planned.steps):
            if action.verb is Verb.LOG_IN or (
                action.verb is Verb.FILL and action.target and _PASSWORD.search(action.target.text)
            ):
                values.append(substitute(action.values[-1], variables))
        unread = (line.text for line in spec.lines if any(error.line == line.number for error in planned.errors))
        values += [
            found
            for text in unread
            if _PASSWORD.search(text)
            for found in re.findall(r'"([^"]+)"', text)
            if not _PASSWORD.fullmatch(found)
        ]
    for value in values:
        if not VARIABLE.fullmatch(value):
            secrets.add(value)
    return secrets
