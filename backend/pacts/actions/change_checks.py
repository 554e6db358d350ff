"""Checks that hold one value against another: what it was before the last action, or the sum of a column."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from pacts.actions.amounts import amount_in, unit_of
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.count_checks import size_of
from pacts.actions.element_checks import NO_VALUE, amount_of, subject_of
from pacts.actions.records import extent_of, one_list, values_of
from pacts.domain.element import Element
from pacts.domain.matching import equals, tidy
from pacts.domain.plan import Action, Verb
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.record_checks import Change, Changed, IsSum
from pacts.domain.target import Want
from pacts.page.nodes import elements_in

# They only finish, or look at, what the action before them began.
_NO_ACTIONS = (Verb.ANSWER, Verb.SCROLL, Verb.FOCUS, Verb.IF)


def is_an_action(action: Action) -> bool:
    return not action.only_reads and action.verb not in _NO_ACTIONS


async def note_before(context: ActionContext, checks: Iterable[Changed]) -> None:
    """Reads what the checks that follow the coming action will compare."""
    context.notes.before.clear()
    for check in checks:
        await context.page.reader.settle("deep", context.deadline.patience)
        try:
            reading = await _reading(replace(context, action=check), check)
        except Stopped as stop:
            reading = stop.problem
        context.notes.before[check.target, check.counts] = reading


async def _reading(context: ActionContext, check: Changed) -> Element | Problem:
    assert check.target
    if check.counts:
        size = await size_of(context, check.target)
        return size if isinstance(size, Problem) else Element("", value=str(size))
    found = await subject_of(context)
    if isinstance(found, Problem) and found.category is Category.MISSING:
        other = await context.finder.once(check.target.wanting(Want.ANY))
        found = other if not isinstance(other, Problem) and other.element.tag == "img" else found
    if isinstance(found, Problem):
        return found
    # A picture has no words, and is known by its file.
    files = (each.get("src") for each in elements_in(context.page.reader.as_found(found.element)) if each.tag == "img")
    ticked = "" if found.element.checked is None else "checked" if found.element.checked else "not checked"
    return replace(found.element, value=ticked or found.element.value or " ".join(files))


def _before(context: ActionContext, check: Changed, now: Element) -> Element:
    if check.than is not None:
        return replace(now, value=check.than)
    before = context.notes.before.get((check.target, check.counts))
    if before is None:
        summary = "The check compares the page with what it was before the last action, and no action comes before it."
        raise Stopped(
            Problem(Category.SPEC, summary, suggestion="put it straight after the action, or remember the value")
        )
    if isinstance(before, Problem):
        summary = f"There is nothing to compare with. Before the last action: {before.summary}"
        raise Stopped(
            Problem(before.category, summary, suggestion="remember the value where it is shown, and compare with that")
        )
    return before


async def changed(context: ActionContext, check: Changed) -> Held | Problem:
    assert check.target
    now = await _reading(context, check)
    if isinstance(now, Problem):
        return now
    before = _before(context, check, now)
    name = f"the number of {check.target.text}" if check.counts else f"the {check.target.text}"
    actual = context.notes.saw = f"{tidy(before.value) or '(nothing)'} → {tidy(now.value) or '(nothing)'}"
    if check.change is Change.ANY and not check.values:
        holds = not equals(now.value, before.value, match_case=True)
        if check.negated and (now.value == "0" if check.counts else not now.value.strip()) and not holds:
            context.unproved = f"PACTS sees nothing in {name}, before or after, so it could not have seen a change."
    elif (difference := _difference(before, now)) is None:
        return failed(
            f"The change in {name} cannot be worked out, since these are not two amounts of one kind: {actual}."
        )
    else:
        holds = _is_such(difference, check, now.language)
    if holds != check.negated:
        return Held.NOW
    expected = f"{'not ' * check.negated}to {check.change.removesuffix('s')}" + (
        f" by {check.value}" if check.values else ""
    )
    return failed(f"Expected {name} {expected}, but it went {actual}.", expected, actual)


def _difference(before: Element, now: Element) -> Decimal | None:
    old, new = amount_of(before), amount_of(now)
    units = {unit_of(before.value), unit_of(now.value)} - {""}
    return None if old is None or new is None or len(units) > 1 else new - old


def _is_such(difference: Decimal, check: Changed, language: str) -> bool:
    along = {Change.UP: difference, Change.DOWN: -difference, Change.ANY: abs(difference)}[check.change]
    if not check.values:
        return along > 0
    if (wanted := amount_in(check.value, language)) is None:
        raise Stopped(Problem(Category.SPEC, f'"{check.value}" is no amount.'))
    return along == wanted


async def is_sum(context: ActionContext, check: IsSum) -> Held | Problem:
    shown, found = await subject_of(context) if check.target else None, await one_list(context, check)
    if isinstance(shown, Problem):
        return shown
    if isinstance(found, Problem):
        return found
    way, listing = found
    total = shown.element if shown else Element("", value=check.value)
    language = listing.records[0].element.language
    if isinstance(values := values_of(way, listing), Problem):
        return values
    values = [total.value, *(each for each in values if each.strip(" -–—") and each.lower() != "free")]
    amounts = [amount_of(total), *(amount_in(each, language) for each in values[1:])]
    if None in amounts or all(map(NO_VALUE.fullmatch, values[1:])):
        odd = values[amounts.index(None)] if None in amounts else ""
        return failed(f'The sum cannot be worked out: "{tidy(odd)}" is no number.')
    if len(units := set(map(unit_of, values)) - {""}) > 1:
        return failed(f"The sum cannot be worked out: the amounts are in {' and '.join(sorted(units))}.")
    added = sum(filter(None, amounts[1:]), Decimal(0))
    context.notes.saw = f"{tidy(total.value)}, and a sum of {added} over {extent_of([listing])}"
    if (amounts[0] == added) != check.negated:
        return Held.NOW
    if not check.target:
        expected = f"{'not ' * check.negated}to be {check.value}"
        return failed(f"Expected the sum {check.details} {expected}, but it is {added}.", check.value, str(added))
    expected = f"{'not ' * check.negated}to be the sum {check.details}, {added}"
    summary = (
        f'Expected the {check.target.text} {expected} (over {extent_of([listing])}), but it is "{tidy(total.value)}".'
    )
    return failed(summary, str(added), tidy(total.value))
