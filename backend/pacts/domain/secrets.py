"""Values that must never be written down, and the one scrubber that hides them."""

from __future__ import annotations

import re
import zlib
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import TypeVar
from urllib.parse import SplitResult, unquote, urlsplit

from pacts.domain import addresses
from pacts.domain.secret_search import SHORTEST_ANYWHERE as SHORTEST_ANYWHERE
from pacts.domain.secret_search import SecretSearch, Span
from pacts.domain.variables import map_text

MASK = "•••"
SHORTEST_KEY = 8
PASSWORD_WORD = re.compile(
    r"pass(?:wor[dt]|phrase|code)|kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|пароль|密码|パスワード",
    re.I,
)
# Over the name's words, in capitals and with spaces between. Words are often run together: APIKEY, PGPASSWORD.
_SECRET_NAME = re.compile(
    r"(PASSWD|PWD|SECRET|TOKEN|CREDENTIAL)S?\b|\b(API|ACCESS|APP|AUTH|LICEN[CS]E|MASTER|PRIVATE|SECRET|SIGNING|SSH)?KEY\b"
    r"|\b(ADMIN|DB|MAIL|ROOT|SMTP|SSH|TEST|USER)?(PASS|PW)$"
)
# As passwords, these are also words of pages and addresses. Hiding them there would damage what is stored, and give them away.
_COMMON = frozenset("admin changeme demo guest login name pass password root secret test testing user".split())
# After an article or before a noun, such a word is the tester's prose: "Leave the password field blank".
_NOT_AFTER = "".join(rf"(?<!\b{word} )" for word in "the The a your my".split())
_NOT_BEFORE = r"(?!\?| (?:field|box|input|page|reset|form|is|does|do|must|should)\b)"
# PACTS's own words and paths. A password such as "test" must not cut the results off from their files.
_OWN_FIELDS = frozenset(
    "file row_id rca_file screenshot trace snapshot started timestamp suite action status strategy want tag role type control pixels look history".split()
)
T = TypeVar("T")


class Verbatim(str):
    """Text that is PACTS's own, such as a verdict or the path of a report. It is not scrubbed."""

    __slots__ = ()


def is_secret_name(name: str, declared: Collection[str] = ()) -> bool:
    words = " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    return name in declared or bool(_SECRET_NAME.search(words.upper()) or PASSWORD_WORD.search(words))


@lru_cache(maxsize=4096)
def without_tokens(text: str) -> str:
    """A token leaves four digits of its checksum, so that two links can still be told apart."""
    if not re.search("[/=]", text):
        return text
    text = _masked(text, (found.span("password") for found in addresses.passwords_in(text)))
    return _masked(text, addresses.token_spans(text), with_checksum=True)


def _masked(text: str, spans: Iterable[Span], with_checksum: bool = False) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            checksum = f"{zlib.crc32(text[start:end].encode(errors='replace')) % 10_000:04}" if with_checksum else ""
            pieces += [text[done:start], MASK, checksum]
        done = max(done, end)
    return "".join(pieces) + text[done:]


class Secrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self.forget()
        self.add(*values)

    def forget(self) -> None:
        self.values: set[str] = set()
        self._search = SecretSearch()

    def add(self, *secrets: str) -> None:
        for secret in secrets:
            if secret.strip() and secret not in self.values:
                self.values.add(secret)
                if secret not in _COMMON:
                    self._search.add(secret)

    def add_from(self, url: str) -> None:
        """What a page's address calls a token is one wherever else the page shows it."""
        values = (unquote(found["value"]) for found in addresses.named_tokens(url))
        self.add(*(value for value in values if len(value) >= SHORTEST_KEY and not value.isalpha()))

    def is_in(self, text: str) -> bool:
        """Whether the text holds a value that was added, however it is written."""
        return any(self._search.spans(text))

    def scrub(self, value: T, spares_common: bool = False) -> T:
        """A copy of the text, or of nested dataclasses and containers, with every secret and token hidden.

        A password that is a common word is hidden only where it stands alone, and not at all in what is to find elements.
        """
        common = "" if spares_common else "|".join(sorted(_COMMON & self.values))

        def scrubbed(text: str) -> str:
            if isinstance(text, Verbatim):
                return text
            text = without_tokens(_masked(text, self._search.spans(text)))
            alone = rf"(?<![\w/#.\[-]){_NOT_AFTER}(?:{common})(?![\w/=-]){_NOT_BEFORE}"
            return re.sub(alone, MASK, text) if common else text

        return map_text(value, scrubbed, _OWN_FIELDS)


# One for the process. A secret stays one whichever run, thread or server writes next, and no writer can be handed an empty list.
SECRETS = Secrets()


def split_safely(url: str) -> SplitResult:
    """Scrubbed before it is taken apart: a secret may hold a slash or a question mark, and its pieces are known to nobody."""
    site = re.match(r"\w+://[^/?#]*", url)
    end = site.end() if site else 0
    return urlsplit(url[:end] + SECRETS.scrub(url[end:], spares_common=True))
