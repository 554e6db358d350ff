"""Whether anything bears out what a model made, while no person has accepted it."""

from __future__ import annotations

from dataclasses import dataclass, field

from pacts.agents.still_page import is_beyond_one_page, judged
from pacts.discovery.query.shortlist import with_inner
from pacts.domain.checks import Check
from pacts.domain.plan import Action, SpecError, Step, Verb
from pacts.domain.problem import Problem
from pacts.page.model import Page
from pacts.ports import PageReader

_EVENTS = (Verb.CHECK_DOWNLOAD, Verb.CHECK_MAIL, Verb.CHECK_CHANGE, Verb.CHECK_REQUESTS)
_REVIEW = "or accept it with `pacts heal`"


async def did_not_hold(check: Action, before: Page) -> bool:
    """True only where that is certain. An event answers for one action, so it had not happened."""
    if is_beyond_one_page(check):
        return (check.verb in _EVENTS or check.in_mail) and not check.negated and not check.is_absence
    readings = (each for reading in (check.target.readings if check.target else ()) for each in with_inner(reading))
    if not isinstance(check, Check) or any(each.selector for each in readings):  # only a live page answers a selector
        return False
    return isinstance(await judged(before, check), Problem)


@dataclass(slots=True)
class Confirmations:
    """By the line of the spec."""

    needs_start: bool = False  # a model's checks are held against the page on which the test began
    start: Page | None = None
    _acted: dict[int, Page] = field(default_factory=dict)  # as it was before the model's steps
    _checked: dict[int, bool] = field(default_factory=dict)  # whether one of the model's checks could have failed

    async def before(self, step: Step, reader: PageReader) -> None:
        if step.needs_confirming and not step.action.only_reads and step.line not in self._acted:
            self._acted[step.line] = await reader.whole_page()

    async def held(self, step: Step, check: Action) -> None:
        if not step.needs_confirming:
            self._acted = {line: page for line, page in self._acted.items() if not await did_not_hold(check, page)}
        elif step.line not in self._acted and not self._checked.get(step.line):
            self._checked[step.line] = bool(self.start and await did_not_hold(check, self.start))

    @property
    def lacking(self) -> list[SpecError]:
        acted = "A model helped with this step, and no later check of yours shows that it did the right thing."
        checked = "A model wrote the checks for this line, and they may have held before the test began."
        return [
            *(SpecError(line, acted, f"add a check that holds only after it, {_REVIEW}") for line in self._acted),
            *(
                SpecError(line, checked, f"write the check yourself, {_REVIEW}")
                for line, can_fail in self._checked.items()
                if not can_fail
            ),
        ]
