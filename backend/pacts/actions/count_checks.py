"""Checks that things are so many."""

from __future__ import annotations

import re
from dataclasses import replace

from pacts.actions.check_waiting import Held
from pacts.actions.context import ActionContext
from pacts.actions.element_checks import value_is
from pacts.actions.page_checks import verdict
from pacts.actions.recognition import absent
from pacts.domain.checks import Bound, CountIs, ValueIs
from pacts.domain.element import Found
from pacts.domain.matching import COMPARISONS
from pacts.domain.problem import Category, Problem
from pacts.domain.target import BASKETS, Reading, Target, Want
from pacts.ports import Count

_SO_MANY_LEFT = re.compile(r"\b(\d+) (\w+) (?:left|remaining)\b")


def _counters(things: Target) -> tuple[Reading, ...]:
    """The link to a cart says how much is in it."""
    baskets = (
        each.text for each in things.likeliest.scopes if each.text in BASKETS and things.likeliest.noun == "item"
    )
    return tuple(Reading(name=f"{each} count", want=Want.VALUE) for each in baskets)


async def _doubt_of_its_counter(context: ActionContext, check: CountIs) -> str:
    """The lines of a cart and the figure on its link are both how many items it has."""
    assert check.target
    counters = _counters(check.target)
    found = await context.finder.once(Target("", counters)) if counters else None
    figure = found.element.value if isinstance(found, Found) else ""
    if not figure.isdecimal() or COMPARISONS[check.bound](int(figure), int(check.value)) != check.negated:
        return ""
    return f"The list bears that out, but its counter says {figure}. Check its rows, or its count, by that word."


async def _as_a_figure(context: ActionContext, check: CountIs, has_its_place: bool) -> ValueIs | None:
    """With nothing to count, the page may state how many there are: in a Requests column, or as Number of guests."""
    assert check.target
    named = [replace(each, want=Want.VALUE) for each in check.target.readings if each.name and not each.kind]
    forms = ("number of {}", "{}", *(("number of {}s", "{}s") if check.value == "1" else ()))
    readings = tuple(replace(each, name=form.format(each.name)) for each in named for form in forms)
    target = Target(f"the number of {check.target.text}", readings if has_its_place else _counters(check.target))
    found = await context.finder.once(target) if target.readings and not check.is_absence else None
    if not isinstance(found, Found) or not found.element.value.isdecimal():
        return None
    return ValueIs(target, check.values, comparison=check.bound)


def _uncountable(things: Target, count: Count) -> Problem | None:
    if not count.scope_found:
        return Problem(
            Category.MISSING, f"The page has no {things.readings[0].scopes[-1].text} to count in.", gate="scoped"
        )
    if len(set(count.sizes)) > 1:
        sizes = " and ".join(map(str, count.sizes))
        return Problem(Category.AMBIGUOUS, f"More than one list fits {things.text}; they have {sizes}.", gate="unique")
    if count.doubtful:
        return Problem(Category.MISSING, f"The page has lists, but none that says it holds {things.text}.")
    return None


async def size_of(context: ActionContext, things: Target) -> int | Problem:
    count = await context.page.reader.count(things.readings)
    return _uncountable(things, count) or max(count.sizes, default=0)


async def count_is(context: ActionContext, action: CountIs) -> Held | Problem:
    assert action.target
    count = await context.page.reader.count(action.target.readings)
    # A figure under that caption outranks a list that is only guessed at, and the caption itself.
    is_of_one_record = any(scope.is_owner or "'s " in scope.text for scope in action.target.likeliest.scopes)
    is_unsure = (action.is_stated or is_of_one_record) and (count.sizes == (1,) or count.is_guessed)
    has_none = not any(count.sizes) or is_unsure
    if has_none and action.value != "0" and (stated := await _as_a_figure(context, action, count.scope_found)):
        return await value_is(replace(context, action=stated), stated)
    if problem := _uncountable(action.target, count):
        return problem
    size = count.sizes[0] if count.sizes else 0
    if action.is_remainder and (left := _SO_MANY_LEFT.search((await context.page.reader.text()).text)):
        size = int(left[1]) if left[2].lower().rstrip("s") in action.target.text.lower() else size
    claim = f"be {action.value}" if action.bound is Bound.EXACTLY else f"be {action.bound} {action.value}"
    outcome = verdict(
        context,
        COMPARISONS[action.bound](size, int(action.value)),
        f"the number of {action.target.text}",
        claim,
        str(size),
    )
    # Any list would have at least one.
    if count.is_guessed and action.bound is Bound.AT_LEAST and action.value == "1":
        context.unproved = f"The page has a list, but nothing says that it holds {action.target.text}."
    if isinstance(outcome, Problem):
        return outcome
    context.unproved = context.unproved or await _doubt_of_its_counter(context, action)
    if count.sizes:
        return outcome
    return await absent(context, action.target, action.is_described)
