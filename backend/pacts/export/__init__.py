"""Specs and their page objects as plain pytest-playwright files."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from pacts.browser.program import BROWSERS, SHELLS
from pacts.export.code import Names, imports_for, literal
from pacts.export.page_classes import PageClasses
from pacts.export.tests import TestWriter
from pacts.export.values import Values
from pacts.files import write_whole
from pacts.language import planning
from pacts.model.pages import stored_name
from pacts.model.plan import Plan, Spec, Verb
from pacts.model.problem import UsageError
from pacts.model.variables import VARIABLE
from pacts.pom.store import PageObjects
from pacts.runner.secrets import known_secrets
from pacts.settings import Settings


@dataclass
class Exported:
    files: dict[str, bytes] = field(default_factory=dict)
    gaps: list[str] = field(default_factory=list)  # steps that will fail, each with its place
    variables: set[str] = field(default_factory=set)  # that the environment must have
    unseen: int = 0  # steps with no stored locator, written from their words
    warnings: list[str] = field(default_factory=list)


def export(specs: Sequence[Spec], settings: Settings) -> Exported:
    plans, stored = [planning.plan(spec) for spec in specs], PageObjects(settings.locators)
    values = Values(known_secrets(plans, settings, settings.variables), settings)
    classes, result, modules = PageClasses(stored.everything()), Exported(), Names()
    for action in (step.action for plan in plans for step in plan.every_step):
        if action.verb is Verb.FILL and classes.is_password(stored_name(action)) and not VARIABLE.search(action.value):
            values.secrets.add(action.value)
    by_file: dict[Path, list[Plan]] = defaultdict(list)
    for plan in plans:
        by_file[plan.spec.file].append(plan)
    for file, own in by_file.items():
        writer = TestWriter(classes, values, result.files)
        body = "\n\n\n".join(map(writer.test, own))
        source = f'"""{file.name.replace(chr(92), "").replace(chr(34), "")}"""\n\n{imports_for(body, classes.names)}\n\n{body}\n'
        result.files[f"{modules.new('test_' + file.stem)}.py"] = source.encode()
        result.gaps += writer.gaps
        result.unseen += writer.unseen
    result.files |= {
        "pages.py": classes.source().encode(),
        "support.py": _template("support.py", PATIENCE_SECONDS=settings.timeout).encode(),
        "conftest.py": _conftest(settings, values).encode(),
    }
    result.variables, result.warnings = values.needed, stored.warnings
    return result


def _conftest(settings: Settings, values: Values) -> str:
    size = (
        dict(zip(("width", "height"), map(int, (settings.viewport or "").split("x")), strict=True))
        if settings.viewport
        else None
    )
    context = {"device": settings.device, "viewport": size, "locale": settings.locale, "timezone_id": settings.timezone}
    return _template(
        "conftest.py",
        BASE_URL=settings.base_url if values.secrets.scrub(settings.base_url) == settings.base_url else None,
        TIMEOUT_SECONDS=settings.timeout,
        CONTEXT={
            name: value
            for name, value in (context | {"ignore_https_errors": settings.ignore_https_errors}).items()
            if value
        },
        HEADLESS_SHELLS=SHELLS,
        BROWSERS=BROWSERS,
    )


def _template(name: str, **constants: object) -> str:
    lines = (files("pacts.export") / "templates" / name).read_text("utf-8").split("\n")
    names = [line.partition(" = ")[0] for line in lines]
    return "\n".join(
        f"{name} = {literal(constants[name])}" if name in constants else line
        for name, line in zip(names, lines, strict=True)
    )


def write(exported: Exported, out: Path, overwrite: bool) -> None:
    """Exported files are the user's to edit, so one that differs is replaced only when asked."""
    try:
        changed = [
            name
            for name, content in exported.files.items()
            if os.path.lexists(out / name) and (out / name).read_bytes() != content
        ]
        if changed and not overwrite:
            raise UsageError(f"{out} has other contents in {', '.join(changed[:5])}. Pass --force to replace them.")
        for name, content in exported.files.items():
            write_whole(out / name, content)
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be written: {error.strerror}.") from None
