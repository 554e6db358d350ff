"""Checks that things are there, or are not. They take the words as written and never heal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from pacts.actions import departures, page_checks
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.count_checks import count_is
from pacts.actions.element_checks import NO_VALUE, native_dialog_text
from pacts.actions.lookalikes import searched_text
from pacts.actions.page_checks import verdict
from pacts.actions.recognition import absent
from pacts.actions.state_checks import is_dropped_down
from pacts.domain.checks import ElementShown
from pacts.domain.element import Control, Element, Fit, Found, Grade
from pacts.domain.matching import contains, equals
from pacts.domain.problem import Category, Problem
from pacts.domain.target import Reading, Target, Want
from pacts.page.controls import is_a_passing_note
from pacts.page.empty_parts import in_place_of_contents
from pacts.page.icons import LARGEST_ICON
from pacts.page.layers import has_come_up
from pacts.page.messages import bad_news_in
from pacts.page.nodes import texts_in
from pacts.page.roles import is_control
from pacts.page.states import expanded_of
from pacts.page.text import text_of
from pacts.page.words import has_words, singular, words_of

WORDS_BEFORE_A_NAME = 3
_OF_A_LACK = re.compile(r"\b(empty|no|loading|title|header|label|text)\b")
_LISTS = ("table", "list")
_IN_THE_BARS = ("in the navigation", "in the header", "in the footer", "in the sidebar")
_VIEWS = (" view", " dashboard", " report", " module")


def _counts(element: Element, check: ElementShown) -> bool:
    assert check.target
    reading = check.target.readings[element.reading]
    is_kind = reading.kind not in ("button", "link") or element.fit > Fit.INERT
    is_lookalike = element.grade <= Grade.LOOSE and element.control is Control.NONE and element.source == "text"
    # A link to the dashboard is not the dashboard.
    is_around_one = reading.want is Want.AREA and element.fit is Fit.INERT
    is_a_shut_button = (
        element.role == "button" and element.source != "icon" and not element.expanded and not reading.kind
    )
    is_a_way = element.role in ("link", "menuitem", "tab") or is_around_one or is_a_shut_button
    only_leads_there = check.is_described and bool(check.values) and is_a_way
    is_there = element.visible and (check.negated or (element.discernible and not element.broken))
    return is_there and is_kind and not (is_lookalike if check.negated else only_leads_there)


def _is_masked(check: ElementShown, element: Element) -> bool:
    """ "The password is visible" is about its letters, and not about its box."""
    assert check.target
    is_of_the_box = not check.is_described or any(each.kind for each in check.target.readings)
    return element.type == "password" and bool(element.value) and not is_of_the_box


def _has_opened(context: ActionContext, element: Element) -> bool:
    node = context.page.reader.as_found(element)
    if element.control or element.expanded is not None:
        return bool(element.expanded or is_dropped_down(context, element) or (element.typable and has_come_up(node)))
    return has_come_up(node)


def _is_about_the_browsers(context: ActionContext, dialog: Target) -> bool:
    """A dialog of the page's own may well be gone after an alert."""
    return bool(context.page.window.dialog) or dialog.text.lower().startswith(("alert", "browser"))


def _is_shut(context: ActionContext, check: ElementShown, element: Element) -> bool:
    """It is only the button that opens a part of the page, or that part folded up under its title."""
    assert check.target
    if not check.target.likeliest.kind or check.target.likeliest.kind == "tab":
        return False
    if element.role in ("button", "menuitem"):
        return not (element.expanded or is_dropped_down(context, element))
    name, node = check.target.readings[element.reading].name, context.page.reader.as_found(element)
    title = next((text.closest(is_control) for text in texts_in(node)), None)
    return bool(name and title and contains(text_of(title), name) and expanded_of(title) is False)


def _only_suggests_it(check: ElementShown, element: Element) -> bool:
    """An eye on a button is not the preview, nor is an entry of the site's menu a row or a view of that name."""
    assert check.target
    kind = check.target.readings[element.reading].kind
    if kind == "text" and check.may_be_prose and element.typable:  # a prompt in a box is no message
        return True
    is_in_a_bar = element.where in _IN_THE_BARS and not check.target.likeliest.scopes
    is_a_way = (element.role in ("link", "menuitem") and is_in_a_bar) or (
        element.role == "button" and not element.checked
    )
    if f" {check.target.text.lower()}".endswith(_VIEWS) and is_a_way and not element.checked:
        return True
    is_only_words = element.role == "link" or (element.source == "text" and equals(element.value, check.target.text))
    is_a_way_to_it = (
        is_only_words and check.is_described and check.target.likeliest.kind in (*_LISTS, "section", "form")
    )
    if is_in_a_bar and (is_a_way_to_it or (kind in ("row", "card") and element.where != "in the sidebar")):
        return True
    is_small = not element.value and element.box[3] <= LARGEST_ICON
    is_wordless = element.grade is Grade.LOOSE and (element.source == "label" or element.role == "button" or is_small)
    is_a_command = element.source == "icon" or element.control is Control.CHECKBOX or is_wordless
    return check.is_described and is_a_command and element.grade <= Grade.PART and not kind


async def visible(context: ActionContext, check: ElementShown) -> Held | Problem:
    assert check.target
    if check.as_count:
        counted = await count_is(counting := replace(context, action=check.as_count), check.as_count)
        context.unproved = counting.unproved
        if isinstance(counted, Problem) or not check.values:
            return counted
    if (said := native_dialog_text(context)) is not None and not check.negated:
        context.notes.saw = said
        return Held.FRESH
    if said is not None and not check.eventually and _is_about_the_browsers(context, check.target):
        return failed(f'The browser showed a dialog, and should not have: "{said}".', f"no {check.target.text}", said)
    sighting = await context.page.reader.look(check.target.readings)
    seen = [element for element in sighting.elements if _counts(element, check)]
    if any(_is_masked(check, element) for element in seen):
        return verdict(context, False, _the(check.target), "be shown", "masked")
    if departures.presumes_it_was_there(context, check):
        context.unproved = context.unproved or departures.doubt_of_its_going(context, check)
        if seen and all(departures.only_opened_it(context, check, each) for each in seen):
            return Held.NOW
    if check.target.likeliest.kind == "spinner" and not seen and (outcome := _by_loading_marks(context, check)):
        return outcome
    if check.is_of_opening and seen and all(_is_shut(context, check, element) for element in seen):
        context.notes.saw = f"the {seen[0]}, shut"
        shut = failed(f"The {seen[0]} is there, and is not open.", f"{check.target.text} open")
        return Held.NOW if check.negated else shut
    if check.negated:
        return await _is_absent(context, check, seen, sighting.missing_scope)
    context.notes.saw = _place_of(check.target)
    return await _is_present(context, check, seen) if seen else await _not_seen(context, check, sighting.elements)


async def _is_present(context: ActionContext, check: ElementShown, seen: list[Element]) -> Held | Problem:
    assert check.target
    if check.has_opened and not (seen := [each for each in seen if _has_opened(context, each)]):
        return failed(f"The last action did not open {_the(check.target)}.", f"{check.target.text} open")
    context.notes.saw = str(seen[0])
    if all(_only_suggests_it(check, each) for each in seen):
        context.unproved = f"The page shows the {seen[0]}, and PACTS cannot tell whether that is {_the(check.target)}."
    if not check.is_described:
        return Held.NOW
    context.unproved = context.unproved or _only_its_title(context, check.target, seen)
    return await _only_its_caption(context, check.target, seen) or Held.NOW


async def _is_absent(
    context: ActionContext, check: ElementShown, seen: list[Element], missing_scope: str | None
) -> Held | Problem:
    assert check.target
    target, reader = check.target, context.page.reader
    if check.eventually and target.likeliest.kind == "dialog":
        seen = [each for each in seen if not (each.layered and is_a_passing_note(reader.as_found(each)))]
    if seen:
        return failed(f"The page shows the {seen[0]}, and should not.", f"no {target.text}", str(seen[0]))
    context.notes.saw = _place_of(target)
    if check.values and isinstance(outcome := await page_checks.text_shown(context, check), Problem):
        return outcome
    if line := await _written_in_its_place(context, target):
        return failed(f'The page shows "{line}" in {_place_of(target)}, and should not.', f"no {target.text}", line)
    if await _is_in_a_shut_dropdown(context, target):
        context.unproved = f"The options of {_place_of(target)} are not on the page until it is opened."
    if departures.went_with_its_owner(context, target):
        return Held.NOW
    if target.likeliest.scopes and not check.values and (missing := await _unsearched(context, target, missing_scope)):
        return Problem(Category.MISSING, f"The page has no {missing} to look in.", gate="scoped")
    return await absent(context, target, check.is_described and not check.as_count)


async def _is_in_a_shut_dropdown(context: ActionContext, option: Target) -> bool:
    """The browser's own has its options at all times. A drawn one may make them when it opens."""
    reading = option.likeliest
    if reading.want is not Want.OPTION or not reading.scopes:
        return False
    found = await context.finder.once(Target("", reading.scopes[0].readings).wanting(Want.CHOICE))
    if not isinstance(found, Found) or found.element.control is not Control.COMBO:
        return False
    return not (found.element.expanded or is_dropped_down(context, found.element))


def _only_its_title(context: ActionContext, target: Target, seen: list[Element]) -> str:
    """A title over "Could not load" is not the chart. One thing may be all title, but not several."""
    if (
        target.likeliest.kind in ("message", "dialog", "section")
        or bad_news_in(target.text)
        or _OF_A_LACK.search(target.text)
    ):
        return ""
    own = [each for each in seen if each.where not in _IN_THE_BARS and each.role not in ("link", "button")]
    if target.likeliest.kind == "table" and own and all(each.role == "heading" for each in own):
        return f"The page has a title for {_the(target)}, and no table under it."
    instead = [in_place_of_contents(context.page.reader.as_found(each)) for each in own]
    are_several = any(singular(word) != word for word in words_of(target.text)) or target.likeliest.kind in _LISTS
    if not own or None in instead or not (are_several or any(instead)):
        return ""
    note = next((f' but "{each}"' for each in instead if each), "")
    return f"The page has a title for {_the(target)}, and nothing under it{note}."


def _by_loading_marks(context: ActionContext, check: ElementShown) -> Held | Problem | None:
    """Whatever turns or says "Loading" is a spinner, though nothing calls it so."""
    assert check.target
    is_any = not (check.target.likeliest.name or check.target.likeliest.scopes)
    marks = context.page.reader.loading_marks(only_brought=False) if is_any else []
    return verdict(context, True, "a sign of loading", "be shown", marks[0].name) if marks else None


async def _written_in_its_place(context: ActionContext, target: Target) -> str | None:
    """A bare name is there also where it is part of a longer line, as a quoted one would be."""
    reading = target.likeliest
    if not reading.name or reading.name.islower() or reading.kind:
        return None
    lines = (await searched_text(context, reading) or "").split("\n")
    return next((line for line in lines if contains(line, reading.name)), None)


async def _only_its_caption(context: ActionContext, target: Target, seen: Sequence[Element]) -> Problem | None:
    """ "A tracking number is shown" asks for the number, and not for those words."""
    if any(each.fit > Fit.INERT and each.source != "text" for each in seen):
        return None
    found = await context.finder.once(target.wanting(Want.VALUE))
    if isinstance(found, Found) and found.element.source == "caption" and NO_VALUE.fullmatch(found.element.value):
        return failed(
            f'The page has a caption for {_the(target)}, with "{found.element.value}" beside it.',
            f"{target.text} visible",
        )
    return None


def _place_of(target: Target) -> str:
    scopes = target.likeliest.scopes
    return f"the {scopes[0].text}" if scopes else "the whole page"


async def _not_seen(context: ActionContext, check: ElementShown, others: Sequence[Element]) -> Held | Problem:
    assert check.target
    outcome: Held | Problem = failed(f"The page does not show {_the(check.target)}.", f"{check.target.text} visible")
    if any(element.broken for element in others):
        return failed(f"The picture for {_the(check.target)} did not load.", f"{check.target.text} visible")
    if any(not element.discernible for element in others):
        summary = (
            f"A person cannot make out {_the(check.target)}: it is transparent, covered, or the colour of its ground."
        )
        return failed(summary, f"{check.target.text} visible")
    line = await _written_in_its_place(context, check.target) or ""
    if line and not has_words(line.lower().replace((check.target.likeliest.name or "").lower(), "")):
        context.notes.saw = line  # figures beside a name make no other name of it
        return Held.NOW
    if check.values and not any(element.visible for element in others):
        outcome = await page_checks.text_shown(context, check)
        before = context.notes.saw.lower().partition(check.value.lower())[0].split()
        is_mentioned = len(before) > WORDS_BEFORE_A_NAME or not {"for", "to", "of"}.isdisjoint(before)
        if isinstance(outcome, Held) and check.is_described and is_mentioned:
            context.unproved = f'The page only speaks of {_the(check.target)}: "{context.notes.saw}".'
    if isinstance(outcome, Problem) and check.may_be_prose:
        context.unproved = f"Nothing on the page is called {check.target.text}, so those words may only describe it."
        return Held.NOW
    return outcome


async def _unsearched(context: ActionContext, target: Target, missing: str | None) -> str | None:
    """The scope, if it is missing. Where it is only in doubt, a thing that is nowhere on the page is not in it either."""
    reader, reading = context.page.reader, target.likeliest
    # "The list of bills" may be a table that has no caption.
    is_a_list_of = any(each.kind == "list" and each.scopes for scope in reading.scopes for each in scope.readings)
    if missing and not (is_a_list_of and (await reader.look([Reading(kind="table", want=Want.AREA)])).elements):
        return missing
    if not (missing := (await reader.look([reading])).missing_scope):
        return None
    anywhere = await reader.look([replace(reading, scopes=())])
    return missing if any(element.visible for element in anywhere.elements) else None


def _the(target: Target) -> str:
    return target.text if target.text.startswith('"') and target.text.endswith('"') else f"the {target.text}"
