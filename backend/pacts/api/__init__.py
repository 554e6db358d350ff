"""The Python API. Heavy imports wait for a call, so that a file of custom steps loads at once."""

from pacts.api.on_page import AsyncSteps, StepError, Steps, async_steps, steps
from pacts.api.run_specs import Outcome, Result, run
from pacts.custom import step
from pacts.domain.problem import UsageError

__all__ = ["AsyncSteps", "Outcome", "Result", "StepError", "Steps", "UsageError", "async_steps", "run", "step", "steps"]
