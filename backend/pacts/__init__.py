"""PACTS runs browser tests written in plain English. What `__all__` lists is its Python API; all else is internal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pacts.api import AsyncSteps, Outcome, Result, StepError, Steps, UsageError, async_steps, run, step, steps

__version__ = "0.1.0"
__all__ = ["AsyncSteps", "Outcome", "Result", "StepError", "Steps", "UsageError", "async_steps", "run", "step", "steps"]


def __getattr__(name: str) -> object:
    """The command and the pytest plugin import this package too, and must not pay for the API."""
    if name not in __all__:
        raise AttributeError(f"module 'pacts' has no attribute {name!r}")
    from pacts import api

    return getattr(api, name)
