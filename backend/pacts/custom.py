"""`@pacts.step`: a phrase that Python carries out."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pacts.domain.variables import variable_name

F = TypeVar("F", bound=Callable[..., Any])
MARK = "_pacts_steps"


@dataclass(frozen=True, slots=True)
class Custom:
    phrase: str
    remembers: str
    function: Callable[..., Any]
    parameters: tuple[str, ...]
    takes_page: bool


def step(phrase: str, *, remembers: str = "") -> Callable[[F], F]:
    """Make the function a step. Each `{name}` in the phrase is passed to it as a keyword argument, as text.

    An `async` function with a parameter called `page` is also given the Playwright page. An exception fails the step.
    With `remembers`, what it returns is `${remembers}` in later steps.
    """
    if not isinstance(phrase, str) or not phrase.strip():
        raise TypeError('@step needs a phrase: @step("Seed {count} orders")')

    def mark(function: F) -> F:
        names = tuple(map(variable_name, re.findall(r"\{([^{}]+)\}", phrase)))
        signature = inspect.signature(function)
        takes_page = "page" in signature.parameters and "page" not in names
        if takes_page and not inspect.iscoroutinefunction(function):
            raise TypeError(f"{function.__name__} takes the page, so it must be `async def`")
        try:
            signature.bind(**dict.fromkeys((*names, *["page"] * takes_page)))
        except TypeError as error:
            raise TypeError(f'{function.__name__} does not fit "{phrase}": {error}') from None
        setattr(function, MARK, (*getattr(function, MARK, ()), Custom(phrase, remembers, function, names, takes_page)))
        return function

    return mark
