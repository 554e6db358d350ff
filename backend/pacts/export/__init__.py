"""Specs and their page objects as plain pytest-playwright files."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pacts.domain.pages import stored_name
from pacts.domain.plan import Plan, Spec, Verb
from pacts.domain.problem import UsageError
from pacts.domain.variables import VARIABLE
from pacts.export import support
from pacts.export.code import Names, imports_for, literal
from pacts.export.page_classes import PageClasses, Stored, password_fields
from pacts.export.tests import TestWriter
from pacts.export.uploads import Uploads
from pacts.export.values import Values
from pacts.files import write_whole
from pacts.language import planning
from pacts.pom.store import PageObjects
from pacts.runner.secrets import known_secrets
from pacts.settings import Settings


@dataclass
class Exported:
    files: dict[str, bytes] = field(default_factory=dict)
    gaps: list[str] = field(default_factory=list)  # steps that will fail, each with its place
    # Those that the environment must have. One that stands for a spelt-out secret has the place of that.
    variables: dict[str, str] = field(default_factory=dict)
    has_base_url: bool = False
    unseen: int = 0  # steps with no stored locator, written from their words
    warnings: list[str] = field(default_factory=list)


def export(specs: Sequence[Spec], settings: Settings) -> Exported:
    plans, result = [planning.plan(spec) for spec in specs], Exported()
    page_objects = PageObjects(settings.locators)
    stored, result.warnings = page_objects.everything(), page_objects.warnings
    values = _values(plans, stored, settings)
    classes, uploads, modules = PageClasses(stored, values), Uploads(values.secrets), Names()
    by_file: dict[Path, list[Plan]] = defaultdict(list)
    for plan in plans:
        by_file[plan.spec.file].append(plan)
    if tied := [spec for spec in specs if spec.needs or spec.known_failure]:
        result.warnings.append(f"`Needs:` and `Known failure:` are not exported, as in {tied[0].file}:{tied[0].line}.")
    sources = {}
    for file, own in by_file.items():
        writer, name = TestWriter(classes, values, uploads), Path(values.secrets.scrub(file.name))
        body = "\n\n\n".join(map(writer.test, own))
        head = f"{_docstring(name.name)}\n\n{imports_for(body, classes.names)}"
        sources[f"{modules.new(name.stem, 'test_')}.py"] = f"{head}\n\n{body}\n"
        result.gaps += writer.gaps
        result.unseen += writer.unseen
    sources |= {"pages.py": classes.source(), "conftest.py": support.conftest(settings, values.secrets)}
    result.files = uploads.files | {
        name: source.encode() for name, source in (sources | support.support_files()).items()
    }
    result.variables, result.has_base_url = values.needed, bool(support.base_url(settings, values.secrets))
    return result


def _docstring(text: str) -> str:
    quoted = literal(text)
    return f'""{quoted}""' if quoted.startswith('"') else quoted


def _values(plans: Sequence[Plan], stored: Stored, settings: Settings) -> Values:
    secrets, passwords = known_secrets(plans, settings, settings.variables), password_fields(stored)
    steps = [step for plan in plans for step in plan.every_step]
    for action in (step.action for step in steps):
        if action.verb is Verb.FILL and stored_name(action) in passwords and not VARIABLE.search(action.value):
            secrets.add(action.value)
    return Values(secrets, settings, {name for step in steps for name in VARIABLE.findall(step.text)})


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
        raise UsageError(f"{out} cannot be written: {error.strerror}.") from None
