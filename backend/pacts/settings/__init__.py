"""Settings from the command line, the environment and pacts.toml, in that order. Only this package reads the environment."""

from __future__ import annotations

import difflib
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from pacts.model.problem import UsageError

FILE_NAME = "pacts.toml"
DEFAULT_MODEL = "gemini-flash-latest"  # an alias, which outlives the models behind it
MODEL_KEYS = ("GEMINI_API_KEY", "GOOGLE_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY")
_FROM_ENVIRONMENT = {"browser_path": "PACTS_BROWSER_PATH", "update_locators": "AUTO_UPDATE_LOCATORS"}


class App(BaseModel):
    """How to start the application under test."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    command: str
    url: str | None = None
    timeout: float = Field(60, gt=0)


class Words(BaseModel):
    """Additions to the Healer's lexicon."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    same: list[list[str]] = []
    opposites: list[tuple[str, str]] = []


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    base_url: str | None = None
    out: Path = Path("pacts-results")
    locators: Path = Path("locators")
    timeout: float = Field(10, gt=0, le=3600)
    workers: int = Field(1, ge=1, le=64)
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
    llm_page_tokens: int = Field(6000, ge=200)
    explain: bool = False
    langsmith: bool = False
    headed: bool = False
    slow_mo: int = Field(0, ge=0)
    allow_unverified: bool = False
    browser_path: str | None = None
    secrets: list[str] = []
    vars: dict[str, str | int | float] = {}
    app: App | None = None
    folder: Path = Field(Path(), exclude=True)  # where pacts.toml is

    @field_validator("base_url")
    @classmethod
    def _is_address(cls, value: str | None) -> str | None:
        if value and not value.startswith(("http://", "https://", "file://")):
            raise ValueError("it must begin with http://, https:// or file://")
        return value

    @field_validator("llm")
    @classmethod
    def _is_model(cls, value: str) -> str:
        if not re.fullmatch(r"auto|off|gem\S+|\w+:\S+", value):
            raise ValueError("it must be auto, off, a Gemini model's name, or PROVIDER:MODEL")
        return value

    @property
    def uses_vertex(self) -> bool:
        said = os.environ.get("GOOGLE_GENAI_USE_ENTERPRISE") or os.environ.get("GOOGLE_GENAI_USE_VERTEXAI", "")
        return said.lower() in ("true", "1")

    @property
    def model(self) -> str | None:
        if self.llm not in ("auto", "off", "gemini"):
            return self.llm
        is_set_up = self.uses_vertex or any(map(os.environ.get, MODEL_KEYS[:2]))
        return DEFAULT_MODEL if self.llm == "gemini" or (self.llm == "auto" and is_set_up) else None

    @property
    def variables(self) -> dict[str, str]:
        return dict(os.environ) | {name: str(value) for name, value in self.vars.items()}


def load(given: Mapping[str, Any], file: Path | None = None, search: bool = True) -> Settings:
    """`given` holds the command line's options, None where one was not used."""
    file = file or (_nearest_file() if search else None)
    stored = _read(file) if file else {}
    inherited = {key: os.environ[name] for key, name in _FROM_ENVIRONMENT.items() if os.environ.get(name)}
    chosen = {key: value for key, value in given.items() if value is not None}
    if isinstance(stored.get("vars", {}), dict) and isinstance(stored.get("secrets", []), list):
        chosen["vars"] = stored.get("vars", {}) | chosen.get("vars", {})
        chosen["secrets"] = stored.get("secrets", []) + chosen.get("secrets", [])
    try:
        return Settings.model_validate(stored | inherited | chosen)
    except ValidationError as error:
        raise UsageError(_explain(error, file, given, inherited)) from None


def on_github() -> tuple[bool, Path | None]:
    """Whether this is a GitHub Actions job, and the file that its summary is appended to."""
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    return os.environ.get("GITHUB_ACTIONS") == "true", Path(summary) if summary else None


def _nearest_file() -> Path | None:
    here = Path.cwd()
    found = next((folder / FILE_NAME for folder in (here, *here.parents) if (folder / FILE_NAME).is_file()), None)
    return Path(os.path.relpath(found)) if found else None


def _read(file: Path) -> dict[str, Any]:
    try:
        stored = tomllib.loads(file.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"{file} cannot be read: {error.strerror if isinstance(error, OSError) else error}.") from None
    stored = {key.replace("-", "_"): value for key, value in stored.items()}
    for key in ("out", "locators"):
        value = stored.get(key, str(Settings.model_fields[key].default))
        stored[key] = file.parent / value if isinstance(value, str) else value
    return stored | {"folder": file.parent}


def _explain(error: ValidationError, file: Path | None, given: Mapping[str, Any], inherited: Mapping[str, str]) -> str:
    first = error.errors()[0]
    key, name = str(first["loc"][0]), ".".join(map(str, first["loc"][:2]))
    if first["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(first["loc"][-1]), [*Settings.model_fields, *App.model_fields], n=1)
        return f"{file}: there is no setting `{name}`." + (f" Did you mean `{close[0]}`?" if close else "")
    place = (
        f"--{key.replace('_', '-')}"
        if given.get(key) not in (None, {}, [])
        else _FROM_ENVIRONMENT[key]
        if key in inherited
        else f"{file}: `{name}`"
    )
    return f"{place}: {first['msg'].removeprefix('Value error, ').replace('Input', 'it')}."
