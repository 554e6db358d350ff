"""The secrets that can be known before a run, so that even a step that is never reached does not show one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from pacts.model.plan import Plan, Verb
from pacts.model.secrets import PASSWORD_WORD, Secrets, is_secret_name
from pacts.model.variables import VARIABLE, substitute, variable_name
from pacts.settings import MODEL_KEYS, Settings

_CREDENTIALS = re.compile(r"://[^/\s:@]+:([^/\s@]+)@")


def written_in(plan: Plan) -> str:
    return "\n".join(
        (plan.spec.url or "", *(step.text for step in plan.every_step), *(line.text for line in plan.spec.lines))
    )


def known_secrets(plans: Sequence[Plan], settings: Settings, variables: Mapping[str, str]) -> Secrets:
    secrets, user_info = Secrets(), (settings.base_url, settings.proxy, settings.connect)
    written = " ".join((*map(written_in, plans), *filter(None, user_info)))
    used = VARIABLE.findall(written)
    names = {*used, *settings.vars, *settings.secrets, *(MODEL_KEYS if settings.model else ())} & variables.keys()
    values = [variables[name] for name in names if is_secret_name(name, settings.secrets)]
    values += [variables.get(name.removeprefix("totp:"), "") for name in used if name.startswith("totp:")]
    values += map(unquote, _CREDENTIALS.findall(written))
    values += [(settings.basic_auth or "").partition(":")[2]]
    values += [
        value.split()[-1]
        for name, value in settings.headers.items()
        if value.strip() and (is_secret_name(name) or name.lower().endswith(("authorization", "cookie")))
    ]
    declared = [*settings.secrets, *map(variable_name, settings.secrets)]
    for planned in plans:
        spec = planned.spec
        values += [substitute(value, variables) for name, value in spec.data if is_secret_name(name, declared)]
        for action in (step.action for step in planned.every_step):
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
