"""Settings from the command line, the environment and pacts.toml, in that order. Only this package reads the environment."""

from __future__ import annotations

import difflib
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pacts.domain.addresses import origin_of
from pacts.domain.problem import UsageError
from pacts.domain.secrets import SECRETS
from pacts.domain.variables import VARIABLE, map_text, substitute
from pacts.settings.files import read_dotenv, read_toml
from pacts.settings.schema import App, Settings, as_written

__all__ = ["FILE_NAME", "Settings", "has_screen", "load", "on_github"]

FILE_NAME = "pacts.toml"
_FROM_ENVIRONMENT = {"browser_path": "PACTS_BROWSER_PATH", "update_locators": "AUTO_UPDATE_LOCATORS"}
_ADDED_UP = ("vars", "headers", "secrets", "steps", "trusted_origins")
_TAKE_VARIABLES = ("base_url", "connect", "headers", "basic_auth", "proxy", "trusted_origins")
_THIS_MACHINE = re.compile(r"//(localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)(?=:|$)")
_ALSO_READS = {
    "BEDROCK": ("AWS",),
    "HUGGINGFACE": ("HF", "HUGGINGFACEHUB"),
    "IBM": ("WATSONX",),
    "MISTRALAI": ("MISTRAL",),
}


def load(given: Mapping[str, Any], file: Path | None = None, search: bool = True) -> Settings:
    """`given` holds the command line's options, None where one was not used. `env` among them names an environment."""
    file = file or (_nearest_file() if search else None)
    chosen = {key: value for key, value in given.items() if value is not None}
    name = chosen.pop("env", None) or (os.environ.get("PACTS_ENV") if search else None)
    document = read_toml(file) if file else {}
    stored = _chosen_from(document, file, name) if file else {}
    if name and not file:
        raise UsageError(f"There is no {FILE_NAME} to define the environment `{name}`.")
    dotenv = read_dotenv(file.parent if file else Path(), name) if search or file else {}
    known = dotenv | dict(os.environ)
    inherited = {key: known[variable] for key, variable in _FROM_ENVIRONMENT.items() if known.get(variable)}
    merged = _over(stored | inherited, chosen)
    if isinstance(merged.get("vars"), dict):
        known |= {key: as_written(value) for key, value in merged["vars"].items()}
    for key in stored.keys() & _TAKE_VARIABLES:
        merged[key] = _filled(merged[key], known, f"{file}: `{key}`")
    try:
        settings = Settings.model_validate(merged | {"dotenv": dotenv})
    except ValidationError as error:
        raise UsageError(_explain(error, file, given, inherited)) from None
    SECRETS.add(*settings.secret_values)
    if settings.model:
        _pass_on(dotenv, settings.model)
    own = document.get("env", {}).get(name, {})
    table = own if "app" in own and "base_url" in own else document
    written_for = substitute(str(table.get("base_url") or table.get("base-url") or ""), known)
    if settings.app and not settings.app.url and _is_elsewhere(settings.base_url or "", written_for):
        return settings.model_copy(update={"app": settings.app.model_copy(update={"reuse": True})})
    return settings


def _is_elsewhere(url: str, written_for: str) -> bool:
    """Whether the user has pointed the run at another server than the one that [app] starts."""
    mine, its = (_THIS_MACHINE.sub("//localhost", origin_of(each)) for each in (url, written_for))
    return mine != its if its else "//localhost" not in mine


def _over(lower: Mapping[str, Any], upper: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**lower, **upper}
    for key in lower.keys() & upper.keys() & set(_ADDED_UP):
        if isinstance(lower[key], dict) and isinstance(upper[key], dict):
            merged[key] = lower[key] | upper[key]
        else:  # a value of the wrong type is kept, to be reported
            merged[key] = (
                [*lower[key], *upper[key]]
                if isinstance(lower[key], list) and isinstance(upper[key], list)
                else lower[key]
            )
    return merged


def _filled(value: Any, known: Mapping[str, str], place: str) -> Any:
    def lookup(found: re.Match[str]) -> str:
        if found[1] not in known:
            raise UsageError(f"{place}: {found[0]} has no value. Set it in .env or the environment.")
        return known[found[1]]

    return map_text(value, lambda text: VARIABLE.sub(lookup, text))


def _pass_on(dotenv: Mapping[str, str], model: str) -> None:
    """The model libraries read their keys from the environment themselves."""
    provider = model.partition(":")[0].upper().split("_") if ":" in model else ["GEMINI", "GOOGLE"]
    owners = {*provider, *(owner for word in provider for owner in _ALSO_READS.get(word, ())), "LANGSMITH"}
    for name, value in dotenv.items():
        if name.partition("_")[0] in owners:
            os.environ.setdefault(name, value)


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def on_github() -> tuple[bool, Path | None]:
    """Whether this is a GitHub Actions job, and the file that its summary is appended to."""
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    return os.environ.get("GITHUB_ACTIONS") == "true", Path(summary) if summary else None


def _nearest_file() -> Path | None:
    here = Path.cwd()
    found = next((folder / FILE_NAME for folder in (here, *here.parents) if (folder / FILE_NAME).is_file()), None)
    return Path(os.path.relpath(found)) if found else None


def _chosen_from(document: Mapping[str, Any], file: Path, environment: str | None) -> dict[str, Any]:
    stored = dict(document)
    environments = stored.pop("env", {})
    if not isinstance(environments, dict) or not all(isinstance(each, dict) for each in environments.values()):
        raise UsageError(f"{file}: an environment is a table with a name, such as [env.staging].")
    if environment and environment not in environments:
        raise UsageError(f"{file} has no [env.{environment}]. It has: {', '.join(environments) or 'none'}.")
    tables = (stored, environments.get(environment, {}))
    stored = _over(*({key.replace("-", "_"): value for key, value in table.items()} for table in tables))
    for key in ("out", "locators"):
        value = stored.get(key, str(Settings.model_fields[key].default))
        stored[key] = file.parent / value if isinstance(value, str) else value
    if isinstance(stored.get("steps"), list):
        stored["steps"] = [file.parent / each if isinstance(each, str) else each for each in stored["steps"]]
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
