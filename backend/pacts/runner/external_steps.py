"""Steps that a team's Python, or a person, carries out."""

from __future__ import annotations

import asyncio
import inspect
import sys
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from pacts.custom import Custom
from pacts.domain.problem import Category, Problem, Stopped

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ExternalStepRunner:
    steps: Mapping[str, Custom]
    page: Callable[[], object]
    seconds: float  # that a Python step may take
    is_headed: bool
    say: Callable[[str], None]
    asking: asyncio.Lock  # one question at a time, however many tests run

    async def custom(self, phrase: str, arguments: Sequence[str]) -> str | None:
        step = self.steps[phrase]
        given: dict[str, Any] = dict(zip(step.parameters, arguments, strict=True))
        given |= {"page": self.page()} if step.takes_page else {}
        limit = asyncio.timeout(self.seconds)
        try:
            async with limit:
                is_async = inspect.iscoroutinefunction(step.function)
                answer = await (
                    step.function(**given) if is_async else in_thread(partial(_without_exit, step.function, given))
                )
                answer = await answer if inspect.isawaitable(answer) else answer
        except (asyncio.CancelledError, KeyboardInterrupt):
            raise
        except BaseException as error:  # noqa: BLE001 - whatever the user's code raises fails this step; pytest's failures are no Exception
            if limit.expired():
                summary = f"{step.function.__name__} did not return in {self.seconds:g} s."
                raise Stopped(
                    Problem(Category.SPEC, summary, suggestion="raise python_step_timeout in pacts.toml")
                ) from None
            raise Stopped(_problem(step, error)) from None
        if answer is False or inspect.isgenerator(answer) or inspect.isasyncgen(answer):
            what = "returned False" if answer is False else "has a `yield`, so it did not run"
            raise Stopped(Problem(Category.ASSERTION, f"{step.function.__name__} {what}."))
        if step.remembers and answer is None:
            raise Stopped(
                Problem(Category.SPEC, f"{step.function.__name__} returned nothing for ${{{step.remembers}}}.")
            )
        return str(answer) if step.remembers else None

    async def person(self, request: str) -> None:
        if not self.is_headed or not sys.stdin or not sys.stdin.isatty():
            lack = "there is no terminal to ask in" if self.is_headed else "the browser is not shown"
            raise Stopped(Problem(Category.PERSON_NEEDED, f"The step waits for a person, and {lack}."))
        async with self.asking:
            self.say(f"{request}. Press Enter here when it is done.")
            if not await in_thread(sys.stdin.readline):
                raise Stopped(Problem(Category.PERSON_NEEDED, "The terminal was closed before anyone answered."))


async def in_thread(work: Callable[[], T]) -> T:
    """A daemon thread, since the loop's own would keep the process alive after Ctrl-C or a deadline."""
    answer: Future[T] = Future()

    def run() -> None:
        answer.set_running_or_notify_cancel()
        try:
            answer.set_result(work())
        except BaseException as error:  # noqa: BLE001 - it is raised again in the task that waits
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(answer)


def _without_exit(function: Callable[..., Any], given: Mapping[str, Any]) -> Any:
    try:
        return function(**given)
    except SystemExit as error:  # asyncio would end the whole loop with it
        raise RuntimeError(f"it called sys.exit({error.code!r})") from None


def _problem(step: Custom, error: BaseException) -> Problem:
    code = getattr(inspect.unwrap(step.function), "__code__", None)
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if code and frame.filename == code.co_filename]
    place = f" at line {own[-1].lineno}" if own else ""
    said = str(error).partition("\nCall log")[0].strip() or (own[-1].line if own else "")
    if isinstance(error, AssertionError):
        return Problem(Category.ASSERTION, f"{step.function.__name__} failed{place}: {said}")
    return Problem(Category.SPEC, f"{step.function.__name__} raised {type(error).__name__}{place}: {said}")
