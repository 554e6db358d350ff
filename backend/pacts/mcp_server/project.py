"""The commands that work on the project's files. Each runs as its own process, so its output is what a user would get."""

from __future__ import annotations

import asyncio
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

from pacts import settings
from pacts.domain.problem import UsageError
from pacts.domain.results import Status, TestResult
from pacts.domain.secrets import SECRETS
from pacts.output import write_file
from pacts.report.markdown import rca_markdown
from pacts.report.results_file import read_results
from pacts.settings import Settings

STEP_SECONDS = 5  # an agent's wrong guess should not cost it the whole of a run's patience
_OF_A_CAUSE = ("category", "line", "summary", "expected", "actual", "suggestions", "near_misses", "next_step")


def in_short(result: TestResult) -> dict[str, Any]:
    steps = (step for step in result.steps if step.status is not Status.SKIPPED)
    return {
        "verdict": result.verdict,
        "steps": [{"text": step.text, "status": step.status, "on": step.saw or step.element} for step in steps],
        "cause": result.rca and {name: value for name in _OF_A_CAUSE if (value := getattr(result.rca, name))},
    }


def _inside(path: str) -> Path:
    if not Path(path).resolve().is_relative_to(Path.cwd().resolve()):
        raise UsageError(f"{path} is outside the folder in which the server was started.")
    return Path(path)


@dataclass(frozen=True, slots=True)
class Project:
    config: Path | None
    env: str | None
    is_headed: bool

    def settings(self) -> Settings:
        """Afresh each time, since the agent may be writing them."""
        given = {"env": self.env, "headed": self.is_headed or None, "llm": "off", "teach": False}
        chosen = settings.load(given, self.config)
        return chosen if "timeout" in chosen.model_fields_set else chosen.model_copy(update={"timeout": STEP_SECONDS})

    async def _command(self, name: str, *options: str, paths: Sequence[str] = ()) -> tuple[str, str]:
        """Its output and its errors."""
        config = [f"--config={self.config}"] if self.config else []
        given = ["--", *(str(_inside(path)) for path in paths)] if paths else []
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",
            "-m",
            "pacts",
            name,
            *options,
            *config,
            *given,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=PIPE,
        )
        try:
            said, errors = await process.communicate()
        finally:
            if process.returncode is None:
                process.terminate()
        if process.returncode and not said:
            raise UsageError(errors.decode(errors="replace").strip().removeprefix("pacts: "))
        return said.decode(errors="replace"), errors.decode(errors="replace")

    async def plan(self, paths: Sequence[str]) -> dict[str, Any]:
        found: dict[str, Any] = json.loads((await self._command("plan", "--json", paths=paths or ["."]))[0])
        return found

    async def run(self, paths: Sequence[str]) -> dict[str, Any]:
        env = [f"--env={self.env}"] if self.env else []
        _, errors = await self._command("run", "--llm=off", *env, paths=paths or ["."])
        run = read_results(self.settings().out)
        tests = [{"name": test.name, "file": test.file, **in_short(test)} for test in run.tests]
        return {"is_green": not run.exit_status, "tests": tests, "warnings": [*run.warnings, *errors.splitlines()]}

    async def heal(self, *options: str) -> str:
        return (await self._command("heal", *options))[0]

    def failure(self, name: str) -> str:
        failed = [test for test in read_results(self.settings().out).tests if test.rca and name in ("", test.name)]
        if not failed:
            raise UsageError(f"The last run has no failure{f' of {name}' if name else ''}.")
        return rca_markdown(failed[0])

    def save(self, file: str, text: str) -> str:
        path = _inside(file)
        if path.suffix != ".txt":
            raise UsageError(f"{file} must end in .txt.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            write_file(path, text)
        except OSError as error:
            raise UsageError(f"{file} was not written: {error.strerror}.") from None
        return SECRETS.scrub(text)
