"""Requests that a test sends itself, and those that its page makes."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

from pacts.domain.checks import Bound, Check, Comparison
from pacts.domain.plan import Action, Verb

LARGEST_RESPONSE = 10_000_000


@dataclass(frozen=True, slots=True)
class Send(Action):
    """Its value is the address."""

    verb: Verb = field(default=Verb.SEND, kw_only=True)
    method: str = "GET"
    body: str = ""  # JSON
    is_form: bool = False  # the body's fields go as a form's do
    headers: tuple[tuple[str, str], ...] = ()
    may_be_refused: bool = False  # a later step checks its status

    @property
    def mode(self) -> str:
        return self.method

    @property
    def details(self) -> str:
        return " ".join((*["form"] * self.is_form, self.body, *(name for name, _ in self.headers))).strip()


@dataclass(frozen=True, slots=True)
class Stub(Action):
    """Its value is the address. A status of 0 is no answer at all."""

    verb: Verb = field(default=Verb.STUB, kw_only=True)
    method: str = ""
    status: int = 0
    body: str = ""
    may_go_unused: bool = False  # to block something is not to say that the page asks for it

    @property
    def mode(self) -> str:
        return str(self.status or "fail")

    @property
    def details(self) -> str:
        return f"{self.method} {self.body}".strip()


@dataclass(frozen=True, slots=True)
class RememberField(Action):
    """Of the response."""

    verb: Verb = field(default=Verb.REMEMBER, kw_only=True)
    path: str = ""

    @property
    def mode(self) -> str:
        return "response"

    @property
    def details(self) -> str:
        return self.path

    @property
    def needs_a_page(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class StatusIs(Check):
    """Its value is a status, or a pattern such as 2xx."""

    verb: Verb = field(default=Verb.CHECK_RESPONSE, kw_only=True)

    @property
    def mode(self) -> str:
        return "status"


@dataclass(frozen=True, slots=True)
class FieldIs(Check):
    """Of the response, or of a downloaded file. With no value the field is there; with no path it is the whole text."""

    verb: Verb = field(default=Verb.CHECK_RESPONSE, kw_only=True)
    path: str = ""
    comparison: Comparison | Bound = Comparison.EQUALS
    counts: bool = False  # it is about the length of a list

    @property
    def mode(self) -> str:
        return "field" if self.path else "body"

    @property
    def details(self) -> str:
        return " ".join(filter(None, (self.path, "length" * self.counts, self.comparison * bool(self.values))))


@dataclass(frozen=True, slots=True)
class RequestsSent(Check):
    """Its value is the address."""

    verb: Verb = field(default=Verb.CHECK_REQUESTS, kw_only=True)
    method: str = ""
    bound: Bound = Bound.AT_LEAST
    number: int = 1

    @property
    def mode(self) -> str:
        return f"{self.bound}{self.number}"

    @property
    def details(self) -> str:
        return self.method

    @property
    def is_absence(self) -> bool:
        """One more may yet be sent."""
        return self.negated or self.bound not in (Bound.AT_LEAST, Bound.MORE_THAN)


@dataclass(frozen=True, slots=True)
class Response:
    request: str  # its method and address
    status: int
    text: str
    step: int = -1  # its place among the test's acts
    is_expected: bool = False  # the test checks its status


@dataclass(frozen=True, slots=True)
class PageRequest:
    step: int
    method: str
    url: str


def is_addressed_to(url: str, address: str) -> bool:
    """Whole parts at the end of the path. `*` stands for any part, and a query counts only where the step gives one."""
    wanted, parts = urlsplit(address), urlsplit(url)
    if wanted.netloc and wanted.netloc != parts.netloc:
        return False
    path = re.escape(unquote(wanted.path).removeprefix("./").strip("/")).replace(r"\*", ".*")
    is_there = re.fullmatch(f"{'/?' if wanted.netloc or not path else '.*/'}{path}/?", unquote(parts.path))
    return bool(is_there) and set(parse_qsl(wanted.query)) <= set(parse_qsl(parts.query))
