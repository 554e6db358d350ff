"""Steps and checks on what the browser keeps for a site, and on its console."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import StrEnum

from pacts.domain.checks import Check, Comparison
from pacts.domain.plan import Action, Verb
from pacts.domain.secrets import SHORTEST_KEY, is_secret_name

_SIGNS_IN = re.compile("sess|sid|auth|jwt|csrf|xsrf|remember|login", re.I)


class Storage(StrEnum):
    COOKIE = "cookie"
    LOCAL = "local storage"
    SESSION = "session storage"


@dataclass(frozen=True, slots=True)
class OnStorage(Action):
    """Its values are a name and what it is set to. With no name, it is about all that is stored."""

    storage: Storage = Storage.COOKIE

    @property
    def mode(self) -> str:
        return self.storage

    @property
    def needs_a_page(self) -> bool:
        return not (self.storage is Storage.COOKIE and self.verb is Verb.STORE)


@dataclass(frozen=True, slots=True)
class RememberStored(Action):
    verb: Verb = field(default=Verb.REMEMBER, kw_only=True)
    storage: Storage = Storage.COOKIE
    key: str = ""

    @property
    def mode(self) -> str:
        return self.storage

    @property
    def details(self) -> str:
        return self.key


@dataclass(frozen=True, slots=True)
class StoredIs(Check):
    """Its values are a name, and what it holds if the step says. With no name, something is stored."""

    verb: Verb = field(default=Verb.CHECK_STORED, kw_only=True)
    storage: Storage = Storage.COOKIE
    comparison: Comparison = Comparison.EQUALS

    @property
    def mode(self) -> str:
        return self.storage


@dataclass(frozen=True, slots=True)
class ConsoleError(Check):
    """The console has an error: with the value in it, if there is one."""

    verb: Verb = field(default=Verb.CHECK_CONSOLE, kw_only=True)
    is_of_scripts: bool = False  # so a request that failed is none

    @property
    def mode(self) -> str:
        return "script" if self.is_of_scripts else "any"


def keeps_a_login(name: str, value: str) -> bool:
    """Whether a stored value is a secret, though its name may not say so."""
    return len(value) >= SHORTEST_KEY and (is_secret_name(name) or bool(_SIGNS_IN.search(name)))


@dataclass(frozen=True, slots=True)
class ReloadKey(Action):
    """The page hears the key first, and may have a use of its own for it."""

    verb: Verb = field(default=Verb.RELOAD, kw_only=True)
