"""The secrets that can be known before a run, so that even a step that is never reached does not show one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from pacts.language.planning import plan
from pacts.model.plan import Spec, Verb
from pacts.model.secrets import PASSWORD_WORD, Secrets, is_secret_name
from pacts.model.variables import VARIABLE, substitute
from pacts.settings import MODEL_KEYS, Settings

_CREDENTIALS = re.compile(r"://[^/\s:@]+:([^/\s@]+)@")


def known_secrets(specs: Sequence[Spec], settings: Settings, variables: Mapping[str, str]) -> Secrets:
    secrets, written = Secrets(), repr(specs) + (settings.base_url or "")
    names = {
        *VARIABLE.findall(written),
        *settings.vars,
        *settings.secrets,
        *(MODEL_KEYS if settings.model else ()),
    } & variables.keys()
    values = [variables[name] for name in names if is_secret_name(name, settings.secrets)]
    values += map(unquote, _CREDENTIALS.findall(written))
    for spec in (
        spec for spec in specs if PASSWORD_WORD.search(repr(spec)) or re.search(r"(log|sign) ?in", repr(spec), re.I)
    ):
        planned = plan(spec)
        for action in (step.action for step in planned.steps):
            if action.verb is Verb.LOG_IN or (
                action.verb is Verb.FILL and action.target and PASSWORD_WORD.search(action.target.text)
            ):
                values.append(substitute(action.values[-1], variables))
        unread = (line.text for line in spec.lines if any(error.line == line.number for error in planned.errors))
        values += [
            found
            for text in unread
            if PASSWORD_WORD.search(text)
            for found in re.findall(r'"([^"]+)"', text)
            if not PASSWORD_WORD.fullmatch(found)
        ]
    for value in values:
        if not VARIABLE.fullmatch(value):
            secrets.add(value)
    return secrets
