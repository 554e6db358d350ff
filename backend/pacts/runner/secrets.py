"""The secrets that can be known before a run, so that even a step that is never reached does not show one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from urllib.parse import unquote

from pacts.domain.addresses import passwords_in
from pacts.domain.browser_steps import OnStorage, StoredIs, keeps_a_login
from pacts.domain.checks import Comparison, ValueIs
from pacts.domain.json_text import secrets_in
from pacts.domain.plan import Action, Plan, Verb
from pacts.domain.requests import Send
from pacts.domain.secrets import PASSWORD_WORD, SECRETS, Secrets, is_secret_name
from pacts.domain.target import Want
from pacts.domain.variables import VARIABLE, substitute, variable_name
from pacts.settings import Settings
from pacts.settings.secrets import in_headers

# Labels of fields that are usually masked, though they do not say "password".
_MASKED_FIELD = re.compile(
    r"\b(pin|pwd|cv[cv]|secret|token|(access|api|licen[cs]e|private|recovery|security) (code|key))\b", re.I
)


_USER_FIELD = re.compile(r"user ?name|\buser\b|log ?in", re.I)
_LIKE_A_PASSWORD = re.compile(r"(?=.*[^\W\d])(?=.*[\d!#%*])[^/{]{6,}")


def written_in(plan: Plan) -> str:
    return "\n".join(
        (plan.spec.url or "", *(step.text for step in plan.every_step), *(line.text for line in plan.spec.lines))
    )


def known_secrets(plans: Sequence[Plan], settings: Settings, variables: Mapping[str, str]) -> Secrets:
    """Adds them to the process's scrubber, and returns that."""
    written = "\n".join(map(written_in, plans))
    used = set(VARIABLE.findall(written))
    values = [variables[name] for name in used & variables.keys() if is_secret_name(name, settings.secrets)]
    values += [variables.get(name.removeprefix("totp:"), "") for name in used if name.startswith("totp:")]
    values += [unquote(found["password"]) for found in passwords_in(substitute(written, variables))]
    SECRETS.add_from(written)
    declared = [*settings.secrets, *map(variable_name, settings.secrets)]
    for plan in plans:
        values += [substitute(value, variables) for value in _spelt_out(plan, declared)]
    SECRETS.add(*settings.secret_values, *(value for value in values if not VARIABLE.fullmatch(value)))
    return SECRETS


def _spelt_out(plan: Plan, declared: Sequence[str]) -> Iterator[str]:
    spec, actions = plan.spec, [step.action for step in plan.every_step]
    yield from (value for name, value in spec.data if is_secret_name(name, declared))
    yield from (action.values[-1] for action in actions if _takes_a_secret(action))
    yield from _typed_blind(actions)
    yield from (secret for action in actions for secret in _sent_or_stored(action))
    refused = {error.line for error in plan.errors}
    for line in (*spec.lines, *spec.after, *spec.notes):
        for part in (line, *line.bullets):
            yield from _beside_a_password(substitute(part.text, dict(part.values)), line.number not in refused)


def _sent_or_stored(action: Action) -> Iterator[str]:
    if isinstance(action, Send):
        yield from in_headers(dict(action.headers))
        with suppress(ValueError, RecursionError):  # its step will say that it is not JSON
            yield from secrets_in(json.loads(action.body))
    if isinstance(action, OnStorage | StoredIs) and len(action.values) == 2 and keeps_a_login(*action.values):
        yield action.values[1]


def _typed_blind(actions: Sequence[Action]) -> Iterator[str]:
    """What goes into the focused field after a click on a password field, or a Tab from the user's name."""
    label, is_in_password = "", False
    for action in actions:
        if action.target and action.target.likeliest.want is not Want.FOCUSED:
            label = action.target.text
            is_in_password = PASSWORD_WORD.search(label) is not None
        elif action.verb is Verb.PRESS:
            is_in_password, label = action.value == "Tab" and _USER_FIELD.search(label) is not None, ""
        elif action.verb is Verb.FILL and is_in_password:
            yield action.value


def _takes_a_secret(action: Action) -> bool:
    if action.verb not in (Verb.FILL, Verb.CHECK_VALUE) or not action.target or not action.values:
        return action.verb is Verb.LOG_IN
    label = action.target.text
    if isinstance(action, ValueIs):
        is_password = PASSWORD_WORD.fullmatch(action.target.likeliest.name or "") is not None
        return is_password and action.comparison is Comparison.EQUALS
    return bool(PASSWORD_WORD.search(label) or _MASKED_FIELD.search(label))


def _beside_a_password(text: str, is_understood: bool) -> Iterator[str]:
    """Where the grammar does not say which word is the password, each likely one is taken."""
    if not PASSWORD_WORD.search(text):
        return
    after = re.findall(rf"(?:{PASSWORD_WORD.pattern})(?: is)? ?[:= ] ?(\S+)", text, re.I)
    words = (word.strip("\"“”'.,;()") for word in (after if is_understood else text.split()))
    yield from (word for word in words if _LIKE_A_PASSWORD.fullmatch(word))
    quoted = () if is_understood else re.findall(r'["“]([^"“”]+)["”]', text)
    yield from (value for value in quoted if not PASSWORD_WORD.fullmatch(value))
