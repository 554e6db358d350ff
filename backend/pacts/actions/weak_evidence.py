"""Words that the page shows, and that still prove nothing: because of where they stand, or since when."""

from __future__ import annotations

import re

from pacts.actions import events
from pacts.actions.check_waiting import failed
from pacts.actions.context import ActionContext
from pacts.actions.message_checks import left_over
from pacts.actions.page_checks import passing_messages
from pacts.domain.checks import Check, ElementShown, TextShown, claimed_text
from pacts.domain.element import Control
from pacts.domain.matching import contains, equals
from pacts.domain.plan import Verb
from pacts.domain.problem import Problem
from pacts.domain.target import Reading
from pacts.domain.timeline import Message
from pacts.page.chips import is_a_chip
from pacts.page.collections import row_of
from pacts.page.fields import shown_text, value_of
from pacts.page.layers import is_menu, is_new
from pacts.page.loading import contents_of, has_records
from pacts.page.model import Page
from pacts.page.nodes import Node, texts_in
from pacts.page.regions import is_chrome
from pacts.page.roles import control_of, role_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of, expanded_of
from pacts.page.text import line_of, text_of
from pacts.page.topics import is_a_sideline, sideline_over

_ECHO = re.compile(
    r"(?:\S+ ){0,4}?(?:(?:results?|match(?:es)?|hits?|search(?:ed|ing)?) (?:found )?for\b|search(?: results)?:)", re.I
)
_LISTS_NOTHING = re.compile(r"^no \w+(?: \w+)? (?:found|yet|available|to (?:show|display))\b", re.I | re.M)
_NO_CONTROLS = (None, "text", "section", "header")
_OF_A_MESSAGE = re.compile(r"message|error|alert|banner|toast|notification|warning|dialog|field", re.I)
_WAYS = ("link", "button", "tab", "menuitem")
_ANY_LIST = ("list", "list of items", "item list")


async def only_left_over(context: ActionContext, check: TextShown) -> Problem | None:
    """Words that the page shows prove nothing if they are only those of an earlier action's message."""
    said = (event.text for event in context.page.window.events if event.kind == "message")
    if check.negated or check.target or not any(contains(text, check.value) for text in said):
        return None
    if told := next((each for each in passing_messages(context) if contains(each.text, check.value)), None):
        events.note_as_checked(context, told)
        return None
    holders = [message for message in await context.page.reader.messages() if contains(message.text, check.value)]
    if not holders or not (holders[0].floats or events.refused_saves(context)):
        return None
    if await _is_elsewhere(context, check, holders) or not all(
        [await events.is_left_over(context, each) for each in holders]
    ):
        return None
    return left_over(holders[0])


async def only_mentioned(context: ActionContext, check: TextShown) -> Problem | None:
    """A message about a thing does not list it, and an error that quotes what was typed does not show it."""
    is_typed = any(act.verb is Verb.FILL and check.value in act.said for act in context.notes.acts)
    is_of_a_message = check.target and (check.is_an_error or _OF_A_MESSAGE.search(check.target.text))
    if check.negated or is_of_a_message or check.is_literal or not (check.is_listed or is_typed):
        return None
    if is_typed and not check.target and await _is_only_in_an_editor(context, check):
        return failed(f'"{check.value}" is only in a box for writing, and the page does not show it.', check.value)
    if not check.target and (echo := await _only_an_echo(context, check)):
        return failed(f'"{check.value}" is only in the line that repeats the search: "{echo}".', check.value, echo)
    holders = [
        message
        for message in await context.page.reader.messages()
        if contains(message.text, check.value)
        and not equals(message.text, check.value)
        and ((message.floats and check.is_listed) or (message.error and (message.fresh or check.is_listed)))
    ]
    if not holders or await _is_elsewhere(context, check, holders):
        return None
    return failed(f'Only a message mentions "{check.value}": "{holders[0].text}".', check.value, holders[0].text)


async def _only_an_echo(context: ActionContext, check: TextShown) -> str:
    text = (await context.page.reader.text(check.value)).text
    lines = [line for line in text.split("\n") if contains(line, check.value)]
    echoes = [line for line in lines if (lead := _ECHO.match(line)) and contains(line[lead.end() :], check.value)]
    return echoes[0] if echoes and echoes == lines else ""


async def only_a_hint(context: ActionContext, check: Check) -> Problem | None:
    """An error looks like one, or has just come. The same words may stand at the field all the time."""
    if not check.is_an_error or check.negated:
        return None
    errors = (each.text for each in await context.page.reader.messages() if each.error or each.alert)
    news = (each.text for each in await context.page.reader.remarks(check.value) if each.fresh)
    brought = (event.text for event in context.page.window.events if event.kind == "message")
    now = context.page.reader.last_page()
    earlier = (each for each in context.notes.pages.values() if now and each.root.key == now.root.key)
    has_come = any(not contains(each.text.text, check.value) for each in earlier)
    if has_come or any(contains(text, check.value) for text in (*errors, *news, *brought)):
        return None
    return failed(f'"{check.value}" stood there before the last action, and does not look like an error.', check.value)


async def _is_only_in_an_editor(context: ActionContext, check: TextShown) -> bool:
    """A form that was refused comes back with what was typed."""
    text, page = (await context.page.reader.text(check.value)).text, context.page.reader.last_page()
    editors = [field for field in page.fields if field.has(Fact.EDITABLE) and field.has(Fact.BOXED)] if page else []
    in_editors = "\n".join(shown_text([editor], with_fields=False) for editor in editors)
    shown, held = (sum(contains(line, check.value) for line in each.split("\n")) for each in (text, in_editors))
    return 0 < shown <= held and context.notes.acts[-1].is_command


async def _is_elsewhere(context: ActionContext, check: TextShown, holders: list[Message]) -> bool:
    text = (await context.page.reader.text(check.value)).text
    lines = (line for line in text.split("\n") if contains(line, check.value))
    return any(not any(contains(each.text, line) or contains(line, each.text) for each in holders) for line in lines)


def _holders(page: Page, words: str) -> list[Node]:
    return [text for text in texts_in(page.root) if contains(text_of(line_of(text)), words)]


def _is_of_any_place(check: Check) -> bool:
    """It asks for words anywhere on the page, and for no control."""
    if isinstance(check, ElementShown) and check.target:
        return not check.negated and not check.target.likeliest.scopes and check.target.likeliest.kind in _NO_CONTROLS
    return isinstance(check, TextShown) and not (check.negated or check.target)


def _doubt_of_the_way(context: ActionContext, check: Check) -> str:
    """The link that was just clicked was there before, and says nothing of where it led."""
    page, acts, words = context.page.reader.last_page(), context.notes.acts, claimed_text(check)
    if not (page and acts and acts[-1].role in _WAYS and equals(acts[-1].name, words) and _is_of_any_place(check)):
        return ""

    def is_the_way(text: Node) -> bool:
        way = text.closest(lambda at: role_of(at) == acts[-1].role)
        return bool(way and equals(text_of(way), words) and not (checked_of(way) or expanded_of(way)))

    holders = [text for text in _holders(page, words) if contains(text.text, words)]
    earlier = [text for each in list(context.notes.pages.values())[-1:] for text in _holders(each, words)]
    was_offered = any(is_menu(at) for text in earlier for at in text.lineage)  # the menu may now show it as chosen
    if not holders or was_offered or passing_messages(context) or not all(map(is_the_way, holders)):
        return ""
    return f'"{words}" is only on the {acts[-1].role} that was just clicked, so the check could not have failed.'


def _doubt_of_the_place(context: ActionContext, check: Check) -> str:
    """A sidebar may name what was opened lately, whether or not the page's own list has it."""
    page, words = context.page.reader.last_page(), claimed_text(check)
    if not (page and check.is_listed and _is_of_any_place(check)):
        return ""
    if not (has_records(page.root) or _LISTS_NOTHING.search(page.text.text)):
        return ""
    holders = _holders(page, words)
    is_added = any(is_new(each) or each.closest(lambda at: at.has(Fact.ADDED)) for each in holders)
    if not holders or is_added or not set(holders).isdisjoint(contents_of(page.root)):
        return ""
    return f'"{words}" is only in the bars around the contents. If one of those is meant, name it in the step.'


def _doubt_of_a_filter(context: ActionContext, check: Check) -> str:
    """A chip or a dropdown over a list says what was asked for, and not what is listed."""
    page, words = context.page.reader.last_page(), claimed_text(check)
    if not (page and check.is_listed and _is_of_any_place(check)):
        return ""

    def chooses(at: Node) -> bool:
        is_a_pill = is_a_chip(at) and at.box.width < at.document.window.width / 4
        return is_a_pill or control_of(at) in (Control.SELECT, Control.COMBO)

    choosers = [text.closest(chooses) for text in _holders(page, words)]
    choosers += [each for each in page.fields if chooses(each) and contains(value_of(each), words)]
    if not choosers or not all(each and not row_of(each) for each in choosers):
        return ""
    lists = (each for each in page.collections if not is_chrome(each.holder))
    is_over_a_list = any(not any(map(chooses, each.records[0].elements)) for each in lists if each.records)
    if not (is_over_a_list or _LISTS_NOTHING.search(page.text.text)):
        return ""
    return f'"{words}" is only on a chip or in a dropdown. If that is meant, name it in the step.'


def _doubt_of_a_sideline(context: ActionContext, check: Check) -> str:
    """What is recommended beside the cart is not in the cart."""
    page, words, target = context.page.reader.last_page(), claimed_text(check), check.target
    is_placed = target and (
        target.likeliest.scopes if isinstance(check, ElementShown) else isinstance(check, TextShown)
    )
    if (
        not (page and words and (is_placed or check.is_listed))
        or check.negated
        or (target and is_a_sideline(target.text))
    ):
        return ""
    titles = [sideline_over(text) for text in _holders(page, words)]
    if not titles or not all(titles):
        return ""
    return f'"{words}" is only under "{titles[0]}". If that is meant, name it in the step.'


def _is_in_any_list(reading: Reading) -> bool:
    return any(scope.text in _ANY_LIST for scope in reading.scopes[:1])


def _doubt_of_the_list(context: ActionContext, check: Check) -> str:
    """ "The list" is whichever one was found. What heads a record of another is not thereby gone."""
    if not (check.negated and check.target and (page := context.page.reader.last_page())):
        return ""
    names = [each.name for each in check.target.readings if each.name and _is_in_any_list(each)]
    names = [check.value] if check.target.text in _ANY_LIST and check.value else names
    contents = set(contents_of(page.root)) if names else set()
    titles = (record.title for each in page.collections if len(each.records) > 1 for record in each.records)
    listed = (title.text for title in titles if title and title in contents)
    if not (name := next((name for text in listed for name in names if equals(text, name)), "")):
        return ""
    return f'Another list on the page has "{name}". Say in the step which list is meant.'


def doubt(context: ActionContext, check: Check) -> str:
    """Why a check that has held is unproved, if it is."""
    reasons = (_doubt_of_the_way, _doubt_of_the_place, _doubt_of_a_filter, _doubt_of_a_sideline, _doubt_of_the_list)
    doubts = (each(context, check) for each in reasons)
    return next(filter(None, doubts), "")
