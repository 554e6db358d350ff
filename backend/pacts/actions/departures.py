"""Whether a thing that cannot be found has gone, or is still there and was never recognised."""

from __future__ import annotations

import re
from collections import Counter

from pacts.actions.context import ActionContext
from pacts.domain.checks import ElementShown
from pacts.domain.element import Element
from pacts.domain.matching import contains
from pacts.domain.plan import Verb
from pacts.domain.target import Target
from pacts.page.model import Page
from pacts.page.nodes import texts_in
from pacts.page.roles import is_control, is_picture

_NEVER_SEEN = "PACTS has not recognised {} at any step, and the last action took nothing off the page."
_WHOSE = re.compile(r"[a-z]+ (?:from|by) ([A-Z][a-z]+(?: [A-Z][a-z]+)?)")
_PUTS_AWAY = re.compile(r"(close|dismiss|hide|collapse|escape)\b.*|[×✕✖x]", re.I)


def presumes_it_was_there(context: ActionContext, check: ElementShown) -> bool:
    """By its own words, such as "no longer" and "closed", or because the last step was one that puts things away."""
    assert check.target
    acts, reading = context.notes.acts, check.target.likeliest
    is_known_by_its_words = reading.name and not (check.is_described or check.has_closed)
    if not check.negated or not acts or reading.kind == "spinner" or is_known_by_its_words:
        return False
    if acts[-1].verb in (Verb.RELOAD, Verb.GO_TO):  # it went earlier, and has not come back
        return False
    is_put_away = acts[-1].verb in (Verb.CLOSE, Verb.COLLAPSE) or bool(_PUTS_AWAY.fullmatch(acts[-1].name))
    return check.eventually or check.has_closed or is_put_away


def only_opened_it(context: ActionContext, check: ElementShown, element: Element) -> bool:
    """The button that an earlier step pressed for a preview is not the preview."""
    assert check.target
    was_pressed = any(act.name == element.label and act.is_command for act in context.notes.acts)
    return element.role == "button" and was_pressed and check.target.likeliest.kind not in ("button", "icon")


def went_with_its_owner(context: ActionContext, thing: Target) -> bool:
    """With "the note from Bo" his name has gone, so there is no place left to look in."""
    owner, now = _WHOSE.fullmatch(thing.text), context.page.reader.last_page()
    earlier = list(context.notes.pages.values())[-1:]
    if not (owner and now and earlier) or now.is_folded or earlier[0].root.key != now.root.key:
        return False
    return contains(earlier[0].text.text, owner[1]) and not contains(now.text.text, owner[1])


def _parts(page: Page) -> Counter[tuple[str, bool]]:
    """What a person would miss, and whether it is on a control."""
    wordless = (each for each in page.elements if each.shown and is_picture(each))
    shown = (*texts_in(page.root), *page.fields, *wordless)
    return Counter((each.tag or each.text, bool(each.closest(is_control))) for each in shown)


def _has_lost_something(before: Page, now: Page) -> bool:
    """One button that has changed its label is no loss."""
    lost = _parts(before) - _parts(now)
    return lost.total() > 1 or any(not is_on_a_control for _, is_on_a_control in lost)


def doubt_of_a_message(context: ActionContext, called: str) -> str:
    """For one that should have gone, where PACTS has seen none come."""
    earlier, now = list(context.notes.pages.values()), context.page.reader.last_page()
    has_come = any(event.kind in ("message", "dialog", "invalid") for event in context.page.window.events)
    if has_come or not earlier or not now or earlier[-1].messages or _has_lost_something(earlier[-1], now):
        return ""
    return _NEVER_SEEN.format(called)


def doubt_of_its_going(context: ActionContext, check: ElementShown) -> str:
    assert check.target
    earlier, now = list(context.notes.pages.values()), context.page.reader.last_page()
    was_announced = any(event.kind in ("message", "dialog") for event in context.page.window.recent)
    if not earlier or not now or _has_lost_something(earlier[-1], now):
        return ""
    if was_announced and check.target.likeliest.kind in ("message", "dialog") and not now.messages:
        return ""
    if any(context.finder.sees(page, check.target) for page in reversed(earlier)):
        return ""
    return _NEVER_SEEN.format(check.target.text)
