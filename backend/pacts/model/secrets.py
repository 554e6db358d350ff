"""Values that must never be written down."""

from __future__ import annotations

import base64
import html
import json
import re
from collections.abc import Collection
from typing import TypeVar
from urllib.parse import quote, quote_plus

from pacts.model.variables import map_text

MASK = "•••"
# Hiding every "1" or "no" would make a report unreadable, so a value this short is hidden only as a whole word.
SHORTEST_ANYWHERE = 4
SHORTEST_KEY = 8
PASSWORD_WORD = re.compile(
    r"pass(?:wor[dt]|phrase|code)|kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|пароль|密码|パスワード",
    re.I,
)
T = TypeVar("T")


def is_secret_name(name: str, declared: Collection[str] = ()) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).upper()
    return name in declared or bool({"PASSWORD", "SECRET", "TOKEN", "KEY"}.intersection(re.split(r"[^A-Z]+", words)))


def _disguises(secret: str) -> set[str]:
    encoded = base64.b64encode(secret.encode()).decode().rstrip("=")
    return {
        secret,
        " ".join(secret.split()),
        quote(secret),
        quote(secret, safe=""),
        quote(secret, safe="!'()*"),
        quote_plus(secret),
        quote_plus(secret, safe="*").replace("~", "%7E"),
        html.escape(secret),
        html.escape(secret, quote=False),
        html.escape(secret).replace("&#x27;", "&#39;"),
        json.dumps(secret)[1:-1],
        json.dumps(secret, ensure_ascii=False)[1:-1],
        *([encoded] if len(secret) >= SHORTEST_ANYWHERE else []),
    } - {""}


class Secrets:
    def __init__(self) -> None:
        self.values: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def add(self, secret: str) -> None:
        if not secret.strip() or secret in self.values:
            return
        self.values.add(secret)
        forms = sorted({form for value in self.values for form in _disguises(value)}, key=len, reverse=True)
        parts = (
            re.escape(form) if len(form) >= SHORTEST_ANYWHERE else rf"(?<!\w){re.escape(form)}(?!\w)" for form in forms
        )
        # Long texts are shortened for reports, which may cut a secret short.
        cut = (
            f"{re.escape(value[:size])}(?=…)"
            for value in self.values
            for size in range(min(len(value), 200) - 1, SHORTEST_ANYWHERE - 1, -1)
        )
        self._pattern = re.compile("|".join([*parts, *cut]), re.IGNORECASE)

    def scrub(self, value: T) -> T:
        pattern = self._pattern
        return map_text(value, lambda text: pattern.sub(MASK, text)) if pattern else value
