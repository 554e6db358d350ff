"""Text with variables in it, as Python expressions. Secrets come from the environment."""

from __future__ import annotations

import re

from pacts.export.code import Names, UnexportableError, literal
from pacts.model.secrets import SHORTEST_ANYWHERE, Secrets, is_secret_name
from pacts.model.variables import VARIABLE
from pacts.runner.variables import DAY, strftime_form
from pacts.settings import Settings
from pacts.spec.writing import password_name

_MADE = {"timestamp": "str(time.time_ns() // 1_000_000)", "uuid": "str(uuid.uuid4())"}


class Values:
    def __init__(self, secrets: Secrets, settings: Settings) -> None:
        self.secrets, self.needed = secrets, set[str]()
        self._defaults = {
            name: str(value) for name, value in settings.vars.items() if not is_secret_name(name, settings.secrets)
        }
        self._spelt_out: dict[str, str] = {}
        self.begin_test()

    def begin_test(self) -> None:
        self.preamble: list[str] = []
        self._locals: dict[str, str] = {}
        self._names = Names()

    def local(self, name: str) -> str:
        """The Python variable that holds a remembered value."""
        if name not in self._locals:
            self._locals[name] = self._names.new(name)
        return self._locals[name]

    def of(self, text: str) -> str:
        secrets = [each for each in self.secrets.values if each == text or len(each) >= SHORTEST_ANYWHERE]
        hidden = {each: self._name_of(each) for each in sorted(secrets) if each in VARIABLE.sub("", text)}
        for secret in sorted(hidden, key=len, reverse=True):
            pattern = f"{VARIABLE.pattern}|(?P<own>{re.escape(secret)})"
            text = re.sub(pattern, lambda found: f"${{{hidden[found['own']]}}}" if found["own"] else found[0], text)
        parts = VARIABLE.split(text)
        return (
            " + ".join(self._variable(part) if at % 2 else literal(part) for at, part in enumerate(parts) if part)
            or '""'
        )

    def _name_of(self, secret: str) -> str:
        return self._spelt_out.setdefault(secret, "SPEC_" + password_name(len(self._spelt_out)))

    def _outside(self, name: str) -> str:
        if name in self._defaults:
            return f"os.environ.get({literal(name)}, {literal(self._defaults[name])})"
        self.needed.add(name)
        return f"os.environ[{literal(name)}]"

    def _variable(self, name: str) -> str:
        if name in _MADE and name not in self._locals and name not in self._defaults:
            self.preamble.append(f"{self.local(name)} = {_MADE[name]}")
        if name in self._locals:
            return self._locals[name]
        if name.startswith("totp:"):
            return f"pyotp.TOTP({self._outside(name.removeprefix('totp:'))}).now()"
        return (
            self._day(found) if (found := DAY.fullmatch(name)) and name not in self._defaults else self._outside(name)
        )

    def _day(self, found: re.Match[str]) -> str:
        days = {"tomorrow": 1, "yesterday": -1}.get(found[1], 0) + int(found[2] or 0) * (7 if found[3] == "w" else 1)
        form = strftime_form(found[4])
        if found[3] in ("m", "y") or not form or "%-" in form:
            raise UnexportableError(f"${{{found[0]}}} has no short form in Python")
        if (line := "today = datetime.now().astimezone()") not in self.preamble:
            self.preamble.append(line)
        return f"{f'(today + timedelta({days}))' if days else 'today'}.strftime({literal(form)})"
