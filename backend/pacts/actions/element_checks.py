"""Checks on one element, or on how many there are. They take the words as written and never heal."""

from __future__ import annotations

from dataclasses import replace

from pacts.actions import page_checks
from pacts.actions.dates import same_moment
from pacts.actions.holding import Held, failed
from pacts.actions.matching import COMPARISONS, contains, equals, number_in
from pacts.actions.page_checks import claim_of, text_fits, verdict
from pacts.actions.turn import Turn
from pacts.model.element import Control, Element, Fit, Found, Grade
from pacts.model.problem import Category, Problem, Stopped
from pacts.model.secrets import SECRETS
from pacts.model.target import Target, Want


async def _subject(turn: Turn) -> Found | Problem:
    assert turn.action.target
    outcome = await turn.finder.once(turn.action.target)
    if isinstance(outcome, Found):
        turn.found = outcome
        if outcome.element.type == "password":
            SECRETS.add(outcome.element.value)
            SECRETS.add(turn.action.value if turn.action.verb.is_check else "")
    return outcome


def _native_dialog_text(turn: Turn) -> str | None:
    """What the browser's own dialog says, where the step is about "the dialog" and there is one."""
    window, target = turn.page.window, turn.action.target
    if not target or not any(reading.kind in ("dialog", "message") for reading in target.readings):
        return None
    alerts = [event.text for event in window.recent if event.kind == "dialog"]
    return alerts[-1] if alerts and (window.dialog or window.unanswered_alert) else None


async def value_is(turn: Turn) -> Held | Problem:
    action, mode = turn.action, turn.action.mode or "contains"
    assert action.target
    if (said := _native_dialog_text(turn)) is not None:
        return verdict(
            turn, text_fits(said, action.value, mode, True), "the dialog", claim_of(mode, action.value), said
        )
    found = await _subject(turn)
    if isinstance(found, Problem):
        return found
    element = found.element
    if mode in COMPARISONS:
        actual, wanted = number_in(element.value), number_in(action.value)
        if actual is None or wanted is None:
            return failed(f'{action.target.text} is "{element.value}", which cannot be compared with "{action.value}".')
        holds = COMPARISONS[mode](actual, wanted)
    else:
        holds = _value_fits(element, action.value, mode, affirmed=not action.negated)
    return verdict(turn, holds, action.target.text, claim_of(mode, action.value), element.value)


def _value_fits(element: Element, wanted: str, mode: str, affirmed: bool) -> bool:
    if text_fits(element.value, wanted, mode, affirmed, match_case=element.control is Control.TEXT):
        return True
    if element.control in (Control.DATE, Control.SEGMENTS) and same_moment(wanted, element.value):
        return True
    if mode == "equals" and element.role in ("row", "listitem", "article"):
        return any(equals(line, wanted) for line in element.value.split("\n"))
    # Under a heading, the value is the first line; the rest is the section.
    is_headed = (
        element.control is Control.NONE and element.source == "caption" and element.role not in ("cell", "gridcell")
    )
    return mode == "equals" and is_headed and equals(element.value.partition("\n")[0], wanted)


async def text_shown(turn: Turn) -> Held | Problem:
    return await (value_is(turn) if turn.action.target else page_checks.text_shown(turn))


async def visible(turn: Turn) -> Held | Problem:
    action = turn.action
    assert action.target
    if _native_dialog_text(turn) is not None and not action.negated:
        return Held.FRESH
    sighting = await turn.page.eyes.look(action.target.readings)

    def counts(element: Element) -> bool:
        assert action.target
        reading = action.target.readings[element.reading]
        is_kind = reading.kind not in ("button", "link") or element.fit > Fit.INERT
        return (
            element.visible
            and is_kind
            and (
                element.grade > Grade.LOOSE
                or element.control is not Control.NONE
                or element.source != "text"
                or not action.negated
            )
        )

    seen = [element for element in sighting.elements if counts(element)]
    if not seen and action.values:
        return await page_checks.text_shown(turn)
    if not action.negated:
        return (
            Held.NOW
            if seen
            else failed(f"The page does not show {_the(action.target)}.", f"{action.target.text} visible")
        )
    if seen:
        return failed(f"The page shows the {seen[0]}, and should not.", f"no {action.target.text}", str(seen[0]))
    if action.target.likeliest.scopes and (missing := sighting.missing_scope or await _unsearched(turn, action.target)):
        return Problem(Category.MISSING, f"The page has no {missing} to look in.", gate="scoped")
    return Held.NOW


async def _unsearched(turn: Turn, target: Target) -> str | None:
    """The scope, where only a far-fetched reading of it was found and the thing is on the page somewhere."""
    eyes, reading = turn.page.eyes, target.likeliest
    if not (missing := (await eyes.look([reading])).missing_scope):
        return None
    anywhere = await eyes.look([replace(reading, scopes=())])
    return missing if any(element.visible for element in anywhere.elements) else None


def _the(target: Target) -> str:
    return target.text if target.text.startswith('"') and target.text.endswith('"') else f"the {target.text}"


async def state_is(turn: Turn) -> Held | Problem:
    found = await _subject(turn)
    if isinstance(found, Problem):
        return found
    element, mode = found.element, turn.action.mode
    if mode == "checked" and element.control is Control.SELECT:
        element = replace(
            element, checked=any(equals(line, found.reading.name or "") for line in element.value.split("\n"))
        )
    # "Dark mode is enabled" says that it is on, unless the step speaks of the checkbox itself.
    is_setting = element.control is Control.CHECKBOX and found.reading.kind != "checkbox"
    state = {
        "checked": element.checked,
        "enabled": element.enabled and (element.checked or not is_setting)
        if element.control or element.fit is Fit.ASKED or not element.enabled
        else None,
        "empty": not element.value.strip(),
        "focused": element.focused,
        "expanded": element.expanded,
        "readonly": element.readonly or not element.enabled,
        "required": element.required,
    }[mode]
    if state is None:
        return failed(f"The {element} does not say whether it is {mode}.", mode)
    actual = element.value if mode == "empty" and not state else mode if state else f"not {mode}"
    return verdict(turn, bool(state), f"the {element}", f"be {mode}", actual)


async def selected(turn: Turn) -> Held | Problem:
    found = await _subject(turn)
    if isinstance(found, Problem):
        return found
    element, wanted = found.element, turn.action.value
    if found.reading.want is Want.OPTION and element.control is not Control.SELECT:
        if element.checked is None:
            return failed(f"The {element} does not say whether it is selected.", wanted)
        return verdict(
            turn, element.checked, f"the {element}", "be selected", "selected" if element.checked else "not selected"
        )
    chosen = [
        part.strip(" ×✕▾▼")
        for line in element.value.split("\n")
        for part in (line, *([] if element.tag == "select" else line.split(", ")))
    ]
    holds = any(equals(part, wanted) for part in chosen) or (
        element.control is Control.NONE and contains(element.value, f": {wanted}")
    )
    return verdict(turn, holds, f"the {element}", f'have "{wanted}" selected', element.value)


async def count_is(turn: Turn) -> Held | Problem:
    action = turn.action
    assert action.target
    count = await turn.page.eyes.count(action.target.readings)
    if not count.scope_found:
        return Problem(
            Category.MISSING, f"The page has no {action.target.readings[0].scopes[-1].text} to count in.", gate="scoped"
        )
    if len(set(count.sizes)) > 1:
        sizes = " and ".join(map(str, count.sizes))
        return Problem(
            Category.AMBIGUOUS, f"More than one list fits {action.target.text}; they have {sizes}.", gate="unique"
        )
    if count.doubtful:
        return Problem(Category.MISSING, f"The page has lists, but none that says it holds {action.target.text}.")
    size = count.sizes[0] if count.sizes else 0
    claim = f"be {action.value}" if action.mode == "==" else f"be {action.mode} {action.value}"
    return verdict(
        turn, COMPARISONS[action.mode](size, int(action.value)), f"the number of {action.target.text}", claim, str(size)
    )


async def remember(turn: Turn) -> None:
    action, window = turn.action, turn.page.window
    await turn.page.eyes.settle("deep", turn.deadline.patience)
    if not action.target:
        turn.notes.remember(action.value, window.url if action.mode == "url" else await window.title())
        return
    problem = failed(f"{action.target.text} is empty, so there is nothing to remember.")
    async for _ in turn.attempts():
        found = await _subject(turn)
        if isinstance(found, Found) and found.element.value.strip():
            turn.notes.remember(action.value, found.element.value.strip().partition("\n")[0])
            return
        problem = found if isinstance(found, Problem) else problem
    raise Stopped(replace(problem, untouched=False))
