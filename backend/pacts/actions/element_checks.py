"""Checks on one element, or on how many there are. They take the words as written and never heal."""

from __future__ import annotations

from dataclasses import replace

from pacts.actions import page_checks
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.dates import same_moment
from pacts.actions.matching import COMPARISONS, contains, equals, number_in
from pacts.actions.page_checks import claim_of, text_fits, verdict
from pacts.domain.element import Control, Element, Fit, Found, Grade
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS
from pacts.domain.target import Target, Want


async def _subject(context: ActionContext) -> Found | Problem:
    assert context.action.target
    outcome = await context.finder.once(context.action.target)
    if isinstance(outcome, Found):
        context.found = outcome
        if outcome.element.type == "password":
            SECRETS.add(outcome.element.value)
            SECRETS.add(context.action.value if context.action.verb.is_check else "")
    return outcome


def _native_dialog_text(context: ActionContext) -> str | None:
    """What the browser's own dialog says, where the step is about "the dialog" and there is one."""
    window, target = context.page.window, context.action.target
    if not target or not any(reading.kind in ("dialog", "message") for reading in target.readings):
        return None
    alerts = [event.text for event in window.recent if event.kind == "dialog"]
    return alerts[-1] if alerts and (window.dialog or window.unanswered_alert) else None


async def value_is(context: ActionContext) -> Held | Problem:
    action, mode = context.action, context.action.mode or "contains"
    assert action.target
    if (said := _native_dialog_text(context)) is not None:
        return verdict(
            context, text_fits(said, action.value, mode, True), "the dialog", claim_of(mode, action.value), said
        )
    found = await _subject(context)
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
    return verdict(context, holds, action.target.text, claim_of(mode, action.value), element.value)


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


async def text_shown(context: ActionContext) -> Held | Problem:
    return await (value_is(context) if context.action.target else page_checks.text_shown(context))


async def visible(context: ActionContext) -> Held | Problem:
    action = context.action
    assert action.target
    if _native_dialog_text(context) is not None and not action.negated:
        return Held.FRESH
    sighting = await context.page.reader.look(action.target.readings)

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
        return await page_checks.text_shown(context)
    if not action.negated:
        return (
            Held.NOW
            if seen
            else failed(f"The page does not show {_the(action.target)}.", f"{action.target.text} visible")
        )
    if seen:
        return failed(f"The page shows the {seen[0]}, and should not.", f"no {action.target.text}", str(seen[0]))
    if action.target.likeliest.scopes and (
        missing := sighting.missing_scope or await _unsearched(context, action.target)
    ):
        return Problem(Category.MISSING, f"The page has no {missing} to look in.", gate="scoped")
    return Held.NOW


async def _unsearched(context: ActionContext, target: Target) -> str | None:
    """The scope, where only a far-fetched reading of it was found and the thing is on the page somewhere."""
    reader, reading = context.page.reader, target.likeliest
    if not (missing := (await reader.look([reading])).missing_scope):
        return None
    anywhere = await reader.look([replace(reading, scopes=())])
    return missing if any(element.visible for element in anywhere.elements) else None


def _the(target: Target) -> str:
    return target.text if target.text.startswith('"') and target.text.endswith('"') else f"the {target.text}"


async def state_is(context: ActionContext) -> Held | Problem:
    found = await _subject(context)
    if isinstance(found, Problem):
        return found
    element, mode = found.element, context.action.mode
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
    return verdict(context, bool(state), f"the {element}", f"be {mode}", actual)


async def selected(context: ActionContext) -> Held | Problem:
    found = await _subject(context)
    if isinstance(found, Problem):
        return found
    element, wanted = found.element, context.action.value
    if found.reading.want is Want.OPTION and element.control is not Control.SELECT:
        if element.checked is None:
            return failed(f"The {element} does not say whether it is selected.", wanted)
        return verdict(
            context, element.checked, f"the {element}", "be selected", "selected" if element.checked else "not selected"
        )
    chosen = [
        part.strip(" ×✕▾▼")
        for line in element.value.split("\n")
        for part in (line, *([] if element.tag == "select" else line.split(", ")))
    ]
    holds = any(equals(part, wanted) for part in chosen) or (
        element.control is Control.NONE and contains(element.value, f": {wanted}")
    )
    return verdict(context, holds, f"the {element}", f'have "{wanted}" selected', element.value)


async def count_is(context: ActionContext) -> Held | Problem:
    action = context.action
    assert action.target
    count = await context.page.reader.count(action.target.readings)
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
        context,
        COMPARISONS[action.mode](size, int(action.value)),
        f"the number of {action.target.text}",
        claim,
        str(size),
    )


async def remember(context: ActionContext) -> None:
    action, window = context.action, context.page.window
    await context.page.reader.settle("deep", context.deadline.patience)
    if not action.target:
        context.notes.remember(action.value, window.url if action.mode == "url" else await window.title())
        return
    problem = failed(f"{action.target.text} is empty, so there is nothing to remember.")
    async for _ in context.attempts():
        found = await _subject(context)
        if isinstance(found, Found) and found.element.value.strip():
            context.notes.remember(action.value, found.element.value.strip().partition("\n")[0])
            return
        problem = found if isinstance(found, Problem) else problem
    raise Stopped(replace(problem, untouched=False))
