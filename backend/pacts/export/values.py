"""Text with variables in it, as Python expressions. Secrets come from the environment."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from urllib.parse import quote

from pacts.domain.secrets import MASK, Secrets, is_secret_name
from pacts.domain.variables import VARIABLE
from pacts.export.code import UnexportableError, call, literal
from pacts.runner.variables import DAY, strftime_form
from pacts.settings import Settings
from pacts.spec.writing import password_name

# The local variable that holds each for the length of a test, and how it is made.
_MADE = {"timestamp": ("timestamp", "str(time.time_ns() // 1_000_000)"), "uuid": ("unique", "str(uuid.uuid4())")}
# The ways in which a text may hold a secret, each with the source that makes it from the secret itself.
_FORMS: dict[str, Callable[[str], str]] = {
    "{}": str,
    'quote({}, safe="")': lambda secret: quote(secret, safe=""),
    "{}.capitalize()": str.capitalize,
    "{}.upper()": str.upper,
    "{}.lower()": str.lower,
}


class Values:
    def __init__(self, secrets: Secrets, settings: Settings, used: Collection[str]) -> None:
        """`used` are the variables that the specs name."""
        self.secrets, self._timezone = secrets, settings.timezone
        self.needed: dict[str, str] = {}  # each variable, and for one that the export made up, where its secret is
        self.place = ""  # of the step that is being written
        given = settings.variables
        self._fixed = {
            name: given[name]
            for name in settings.vars
            if not is_secret_name(name, settings.secrets) and not secrets.is_in(given[name])
        }
        self._names = {given[name]: name for name in sorted(used) if given.get(name) in secrets.values}
        self._forms = {
            make(secret): (form, secret) for form, make in reversed(_FORMS.items()) for secret in sorted(secrets.values)
        }
        self._made_up = 0
        self.begin_test()

    def begin_test(self) -> None:
        self._preamble: dict[str, None] = {}
        self._required: set[str] = set()
        self._remembered: set[str] = set()

    @property
    def preamble(self) -> list[str]:
        required = [call("require", *map(literal, sorted(self._required)))] if self._required else []
        return [*required, *self._preamble]

    def remember(self, name: str) -> str:
        """Where a remembered value is kept. Its name is a key, so it cannot meet a name of the program's."""
        self._remembered.add(name)
        self._preamble["remembered = {}"] = None
        return f"remembered[{self.constant(name)}]"

    def require_all_in(self, text: str) -> None:
        for name in VARIABLE.findall(text):
            if name not in _MADE and not DAY.fullmatch(name):
                self._variable(name)

    def of(self, text: str) -> str:
        parts = VARIABLE.split(text)
        sources = [self._variable(part) if at % 2 else self.constant(part) for at, part in enumerate(parts) if part]
        return " + ".join(sources) or '""'

    def constant(self, text: str) -> str:
        """The text as it stands, but for its secrets."""
        scrubbed = self.secrets.scrub(text, spares_common=text not in self.secrets.values)
        if scrubbed == text:
            return literal(text)
        # The mask of an address's token is followed by a checksum.
        for kept in (scrubbed.split(MASK), re.split(rf"{MASK}(?:\d{{4}})?", scrubbed)):
            if found := re.fullmatch("(.+?)".join(map(re.escape, kept)), text, re.DOTALL):
                break
        else:
            return self._secret(text)
        sources = [literal(kept[0])]
        for hidden, after in zip(found.groups(), kept[1:], strict=True):
            sources += [literal(MASK) if hidden == MASK else self._secret(hidden), literal(after)]
        return " + ".join(source for source in sources if source != '""')

    def _secret(self, written: str) -> str:
        form, secret = self._forms.get(written, ("{}", written))
        if secret not in self._names:
            self._names[secret] = "SPEC_" + password_name(self._made_up)
            self._made_up += 1
            self.needed[self._names[secret]] = self.place
        return form.format(self._outside(self._names[secret]))

    def _outside(self, name: str) -> str:
        if name in self._fixed:
            return self.constant(self._fixed[name])
        self.needed.setdefault(name, "")
        self._required.add(name)
        return f"os.environ[{literal(name)}]"

    def _variable(self, name: str) -> str:
        if name in self._remembered:
            return self.remember(name)
        if name.startswith("totp:"):
            return call("one_time_code", self._outside(name.removeprefix("totp:")))
        if name in _MADE and name not in self._fixed:
            local, source = _MADE[name]
            self._preamble[f"{local} = {source}"] = None
            return local
        found = DAY.fullmatch(name)
        return self._day(found) if found and name not in self._fixed else self._outside(name)

    def _day(self, found: re.Match[str]) -> str:
        days = {"tomorrow": 1, "yesterday": -1}.get(found[1], 0) + int(found[2] or 0) * (7 if found[3] == "w" else 1)
        form = strftime_form(found[4])
        if found[3] in ("m", "y") or not form or "%-" in form:
            raise UnexportableError(f"${{{found[0]}}} has no short form in Python")
        self._preamble[f"today = now({literal(self._timezone) if self._timezone else ''})"] = None
        return f"{f'(today + timedelta({days}))' if days else 'today'}.strftime({literal(form)})"
