"""Every setting, with its default and its bounds."""

from __future__ import annotations

import os
import re
from decimal import Decimal
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from pacts.domain.addresses import origin_of
from pacts.domain.problem import UsageError
from pacts.domain.secrets import is_secret_name
from pacts.settings.secrets import in_addresses, in_headers, lying_around

DEFAULT_MODEL = "gemini-flash-latest"  # an alias, which outlives the models behind it
_FORMS = {
    "llm": (r"auto|off|gem\S+|\w+:\S+", "auto, off, a Gemini model's name, or PROVIDER:MODEL"),
    "connect": (r"(cdp\+)?(ws|http)s?://\S+", "a ws:// or http:// address"),
    "viewport": (r"[1-9]\d{1,3}x[1-9]\d{1,3}", "WIDTHxHEIGHT, such as 1280x720"),
    "locale": (r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", "a language tag, such as en-GB"),
    "basic_auth": (r"[^:]+:.*", "USER:PASSWORD"),
    "proxy": (
        r"https?://\S+|socks5://[^\s@]+",
        "an http:// or https:// address, or a socks5:// one with no password, which browsers cannot send",
    ),
}
MOST_WORKERS_UNASKED = 8


def as_written(value: object) -> str:
    """A TOML value as its file spells it."""
    return str(value).lower() if isinstance(value, bool) else f"{value:f}" if isinstance(value, Decimal) else str(value)


class App(BaseModel):
    """How to start the application under test, and where it writes its log."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    command: str | None = None
    log: Path | None = None
    url: str | None = None
    timeout: float = Field(60, gt=0)
    reuse: bool = False

    @model_validator(mode="after")
    def _says_something(self) -> App:
        if not self.command and not self.log:
            raise ValueError("it needs a `command`, or a `log`")
        return self


class SuiteEnds(BaseModel):
    """What runs once, before the tests and after them."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    setup_command: str | None = None
    setup: Path | None = None
    cleanup: Path | None = None
    cleanup_command: str | None = None
    timeout: float = Field(default=600, gt=0)


class Mail(BaseModel):
    """Where the application's mail arrives."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    sink: bool = False
    port: int = Field(default=0, ge=0, le=65535)
    mailpit: str | None = Field(default=None, pattern=r"^https?://\S+$")

    @model_validator(mode="after")
    def _is_one_place(self) -> Mail:
        if (self.sink and self.mailpit) or (self.port and not self.sink):
            raise ValueError("it takes `sink = true`, with a `port` or without; or else `mailpit`")
        return self


class Words(BaseModel):
    """Additions to the Healer's lexicon."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    same: list[list[str]] = []
    opposites: list[tuple[str, str]] = []


class Columns(BaseModel):
    """The headings that a team's tables use, beside those that PACTS knows."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    steps: list[str] = []
    expected: list[str] = []
    data: list[str] = []
    id: list[str] = []
    title: list[str] = []
    url: list[str] = []
    tags: list[str] = []
    notes: list[str] = []


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    base_url: str | None = None
    out: Path = Path("pacts-results")
    locators: Path = Path("locators")
    timeout: float = Field(10, gt=0, le=3600)
    workers: int | None = Field(None, ge=1, le=64)
    fail_fast: bool = False
    keep_going: bool = False
    pictures: bool = False
    suite: SuiteEnds = SuiteEnds()
    max_heal_rounds: int = Field(3, ge=0, le=20)
    update_locators: bool = False
    read_only_locators: bool = False
    fail_on_heal: bool = False
    words: Words = Words()
    retries: int = Field(0, ge=0, le=10)
    trace: bool = False
    llm: str = "auto"
    llm_budget: int = Field(100, ge=0)
    llm_timeout: float = Field(30, gt=0)
    llm_page_tokens: int = Field(16000, ge=200)
    llm_pictures: bool = False
    teach: bool = False
    explain: bool = False
    langsmith: bool = False
    headed: bool = False
    slow_mo: int = Field(0, ge=0)
    allow_unverified: bool = False
    browser_path: str | None = None
    browser: Literal["chromium", "firefox", "webkit"] = "chromium"
    connect: str | None = None
    device: str | None = None
    viewport: str | None = None
    locale: str | None = None
    timezone: str | None = None
    headers: dict[str, str] = {}
    basic_auth: str | None = None
    trusted_origins: list[str] = []
    proxy: str | None = None
    ignore_https_errors: bool = False
    steps: list[Path] = []
    python_step_timeout: float = Field(600, gt=0)
    columns: Columns = Columns()
    secrets: list[str] = []
    vars: dict[str, StrictBool | str | StrictInt | Decimal] = {}
    app: App | None = None
    mail: Mail = Mail()
    folder: Path = Field(Path(), exclude=True)  # where pacts.toml is
    dotenv: dict[str, str] = Field({}, exclude=True, repr=False)

    @field_validator(*_FORMS)
    @classmethod
    def _has_form(cls, value: str | None, about: ValidationInfo) -> str | None:
        pattern, form = _FORMS[about.field_name or ""]
        if value is not None and not re.fullmatch(pattern, value):
            raise ValueError(f"it must be {form}")
        return value

    @field_validator("timezone")
    @classmethod
    def _is_zone(cls, value: str | None) -> str | None:
        try:
            return value and ZoneInfo(value).key
        except (KeyError, ValueError, OSError):
            raise ValueError("it must be a time zone's name, such as Europe/Paris") from None

    @field_validator("headers")
    @classmethod
    def _are_headers(cls, value: dict[str, str]) -> dict[str, str]:
        if not all(re.fullmatch(r"[\w-]+:[^\r\n]*", f"{name}:{text}", re.ASCII) for name, text in value.items()):
            raise ValueError("each needs a name with no spaces, and a value on one line")
        return value

    @field_validator("trusted_origins")
    @classmethod
    def _are_origins(cls, value: list[str]) -> list[str]:
        if not all(origin_of(each) and "*" not in each for each in value):
            raise ValueError("each must be a whole origin, such as https://api.example.com")
        return value

    @model_validator(mode="after")
    def _can_confine_headers(self) -> Settings:
        if self.headers and self.browser != "chromium":
            raise UsageError(f"Headers need Chromium: {self.browser} would send them to other sites too.")
        return self

    @field_validator("base_url")
    @classmethod
    def _is_address(cls, value: str | None) -> str | None:
        if value and not value.startswith(("http://", "https://", "file://")):
            raise ValueError("it must begin with http://, https:// or file://")
        return value

    @property
    def uses_vertex(self) -> bool:
        said = os.environ.get("GOOGLE_GENAI_USE_ENTERPRISE") or os.environ.get("GOOGLE_GENAI_USE_VERTEXAI", "")
        return self.llm != "auto" and said.lower() in ("true", "1")

    @property
    def gemini_key(self) -> str | None:
        return os.environ.get("GEMINI_API_KEY", self.dotenv.get("GEMINI_API_KEY")) or None

    @property
    def model(self) -> str | None:
        if self.llm not in ("auto", "off", "gemini"):
            return self.llm
        # Google's other variables are often the application's own, and are no consent to send its pages to a model.
        return DEFAULT_MODEL if self.llm == "gemini" or (self.llm == "auto" and self.gemini_key) else None

    @property
    def model_notice(self) -> str:
        """What a run that may call a model says at its start."""
        why = ", because GEMINI_API_KEY is set" if self.llm == "auto" else ""
        said = (
            f"Where the rules need help, steps and page text go to the model {self.model}{why}. `--llm off` stops that."
        )
        return said if self.model else ""

    @property
    def worker_count(self) -> int:
        """A test keeps about two cores busy, between the browser and the application."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return (
            1 if self.teach else self.workers or (1 if self.headed else min(max(cores // 2, 1), MOST_WORKERS_UNASKED))
        )

    @property
    def runs_side_by_side(self) -> bool:
        return self.worker_count > 1 or int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1)) > 1

    def environment_with(self, **more: str) -> dict[str, str]:
        """For the application's command."""
        return dict(os.environ) | more

    @property
    def variables(self) -> dict[str, str]:
        return self.dotenv | dict(os.environ) | {name: as_written(value) for name, value in self.vars.items()}

    @property
    def secret_variables(self) -> dict[str, str]:
        given = [name for name in self.vars if is_secret_name(name)]
        return lying_around(self.variables, (*self.secrets, *given))

    @property
    def secret_values(self) -> list[str]:
        return [
            *self.secret_variables.values(),
            (self.basic_auth or "").partition(":")[2],
            *in_headers(self.headers),
            *in_addresses(
                self.base_url, self.proxy, self.connect, self.mail.mailpit, self.app.url if self.app else None
            ),
        ]
