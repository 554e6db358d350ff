"""Checks on the value of one element. They take the words as written and never heal."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal

from pacts.actions import page_checks
from pacts.actions.amounts import amount_in, unit_of
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.page_checks import claim_of, text_fits, verdict
from pacts.domain.checks import (
    Bound,
    Comparison,
    TextShown,
    ValueIs,
)
from pacts.domain.dates import same_moment
from pacts.domain.element import Control, Element, Found
from pacts.domain.matching import COMPARISONS, contains, equals, has_shortened, reports
from pacts.domain.plan import Manner
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS
from pacts.domain.target import Reading, Want
from pacts.page.chips import chips_of
from pacts.page.collections import column_title, records_around, row_of
from pacts.page.fields import shown_text
from pacts.page.named_records import is_a_card, record_named, states_of
from pacts.page.nodes import texts_in
from pacts.page.regions import main_headings
from pacts.page.roles import is_heading
from pacts.page.sections import section_of
from pacts.page.statements import stated_text
from pacts.page.text import line_of, raw_text, text_of
from pacts.page.words import CURRENCY, has_words, singular, words_of

# On a button, these say what a press would make of the record.
_MAY_BE_A_STATE = re.compile(
    r"(?:mark .*|\w+ed|complete|open|done|paid|sent|won|lost|(?:un)?read|ready|(?:in)?active|pending|draft|live|public|private)",
    re.I,
)
NO_VALUE = re.compile(
    r"\W*(?:n/?a|none|null|undefined|nan|invalid date|unknown|not (?:\w+ )?(?:available|set|assigned)(?: yet)?)?\W*",
    re.I,
)
_KNOWN_BY_SORT = (
    "heading",
    "list",
    "table",
    "section",
    "sidebar",
    "header",
    "footer",
    "toolbar",
    "navigation",
    "menu",
    "text",
)
_NUMBERED = re.compile(r"\s(?:#\d+|\(\d+\))$")  # after a heading's own words
_HOW_MUCH = re.compile(r"^(?:fully|\d+ (?:hour|day|week|month)s?) ", re.I)
_NOT_YET_SO = re.compile(r"(?:desired|target|requested|previous|next) (?:state|status)", re.I)
_AMOUNT_ALONE = re.compile(rf"[-{CURRENCY}( ]*\d[\d.,' ]*[{CURRENCY}%)]?(?: [A-Z]{{3}})?")


async def subject_of(context: ActionContext) -> Found | Problem:
    assert context.action.target
    outcome = await context.finder.once(context.action.target)
    if isinstance(outcome, Found):
        context.found = outcome
        if outcome.element.type == "password":
            SECRETS.add(outcome.element.value)
            SECRETS.add(context.action.value if context.action.verb.is_check else "")
    return outcome


def native_dialog_text(context: ActionContext) -> str | None:
    """What the browser's own dialog says, where the step is about "the dialog" and there is one."""
    window, target = context.page.window, context.action.target
    if not target or not any(reading.kind in ("dialog", "message") for reading in target.readings):
        return None
    alerts = [event.text for event in window.recent if event.kind == "dialog"]
    return alerts[-1] if alerts and (window.dialog or window.unanswered_alert) else None


async def value_is(context: ActionContext, action: ValueIs) -> Held | Problem:
    comparison = action.comparison
    assert action.target
    if isinstance(comparison, Comparison) and (said := native_dialog_text(context)) is not None:
        return verdict(
            context,
            text_fits(said, action.value, comparison, True),
            "the dialog",
            claim_of(comparison, action.value),
            said,
        )
    found = await subject_of(context)
    if isinstance(found, Problem):
        return _of_several(context, action, found)
    element = found.element
    if comparison is Comparison.CONTAINS and element.source == "caption":
        element = await _with_what_it_heads(context, element, action)
    if comparison is Comparison.CONTAINS:
        element = with_its_chips(context, element)
    if element.source == "ordinal" and comparison is Comparison.EQUALS and not element.control:
        element = _as_a_record(context, element, action.value)
    if element.source == "caption":
        element = _with_its_record(context, element, found.reading.name or "", action)
    if element.value and not (element.legible or action.negated):
        return failed(f"A person cannot read what the {element} holds: it is transparent or covered.")
    if (holds := value_holds(element, action)) is None:
        return failed(f'{action.target.text} is "{element.value}", which cannot be compared with "{action.value}".')
    if comparison is Comparison.EQUALS and _is_a_whole_column(found.reading):
        cells = [equals(line, action.value) for line in element.value.split("\n")]
        holds = any(cells) if action.negated else holds and (all(cells) or len(cells) == 1)
    if holds and element.tag == "select" and not action.is_literal and _is_another_option(context, element, action):
        return verdict(context, False, action.target.text, f'show the option "{action.value}"', element.value)
    if holds and comparison is Comparison.EQUALS and element.role == "row":
        holds = not _is_another_rows_name(context, element, action.value)
    if holds and action.is_a_mark and not action.negated and not _is_marked(context, element, action.value):
        return verdict(context, False, action.target.text, f'be marked "{action.value}"', element.value)
    outcome = verdict(context, holds, action.target.text, claim_of(comparison, action.value), element.value)
    if comparison is Comparison.CONTAINS and not action.negated and contains(element.value, action.value):
        context.notes.saw = page_checks.line_with(element.value, action.value, not action.is_literal)
        return page_checks.unaffirmed(outcome, action.value) if isinstance(outcome, Problem) else outcome
    return outcome


def _with_its_record(context: ActionContext, element: Element, name: str, check: ValueIs) -> Element:
    """What is said of a record by its name need not stand beside the name. Of two figures, the one beside it is meant."""
    record = record_named(context.page.reader.as_found(element), name)
    if record and check.comparison is Comparison.EQUALS:
        return replace(
            element, value=next((each for each in states_of(record) if equals(each, check.value)), element.value)
        )
    are_figures = _AMOUNT_ALONE.fullmatch(check.value) and _AMOUNT_ALONE.fullmatch(element.value.partition("\n")[0])
    if record and check.comparison is Comparison.CONTAINS and is_a_card(record) and not are_figures:
        return replace(element, value=stated_text(record.roots, with_fields=True, leaving_out=record.texts[:1]))
    return element


def _as_a_record(context: ActionContext, counted: Element, name: str) -> Element:
    """A row is one whatever its markup. Small print may stand over the name of a card, which is then a line in bold."""
    node = context.page.reader.as_found(counted)
    if (row := row_of(node)) and row.node is node and row.collection.header:
        return replace(counted, role="row")
    texts = texts_in(node)
    if len(texts) > 1 and texts[0].text.strip(" .)").isdecimal() and equals(texts[1].text, name):  # its number
        return replace(counted, value=name)
    title = next((each for each in texts if each.font.size > texts[0].font.size), None)
    is_its_name = title and title.font.is_bold and equals(text_of(line_of(title)), name)
    return replace(counted, value=name) if is_its_name else counted


def with_its_chips(context: ActionContext, field: Element) -> Element:
    """A field for several things holds its chips. Those at a search box are its filters, or what was searched before."""
    takes_several = field.typable and not field.value and singular(field.label) != field.label
    chips = chips_of(context.page.reader.as_found(field)) if takes_several else []
    return replace(field, value="\n".join(chips), legible=True) if chips else field


async def _with_what_it_heads(context: ActionContext, element: Element, check: ValueIs) -> Element:
    """ "Shelf: Maps" as the main heading, and "Loans 3" over a list, are titles. What the thing shows is under them."""
    node = context.page.reader.as_found(element)
    # "Status: Open" may be the main heading too, so the address must say that the page is about one such thing.
    sort = re.escape(singular(element.label.partition(":")[0].lower()))
    is_its_page = re.search(rf"/{sort}(?:e?s)?/\w", node.document.facts["url"])
    if is_its_page and is_heading(node) and node in main_headings(node.document.tree):
        return replace(element, value=shown_text(section_of(node), with_fields=False))
    if check.target and element.value.isdecimal() and has_words(check.value):
        titled = await context.finder.once(check.target.wanting(Want.AREA))
        return titled.element if isinstance(titled, Found) else element
    return element


def _is_another_rows_name(context: ActionContext, row: Element, name: str) -> bool:
    """The row that has Bo as its manager is not Bo's."""
    own = next(records_around(context.page.reader.as_found(row)), None)
    named = [each for each in own.collection.records if each.title and equals(each.title.text, name)] if own else []
    return bool(named) and own not in named


def _is_marked(context: ActionContext, record: Element, mark: str) -> bool:
    """A cell or a badge opens with it. "Deposit paid" and "2 completed" are about something else."""
    own = texts_in(context.page.reader.as_found(record))
    texts = [each.text for each in own if not _NOT_YET_SO.match(column_title(each))]
    if len(texts) == len(own):  # otherwise the whole would bring back what was left out
        texts.append(record.value)
    pieces = (piece for text in texts for piece in re.split(r"\n|[:,(|·•]| [-–—] ", text))
    words = words_of(mark)
    return not words or any(words_of(_HOW_MUCH.sub("", piece.strip()))[: len(words)] == words for piece in pieces)


def _is_a_whole_column(reading: Reading) -> bool:
    """Its first cell does not speak for the rest."""
    kinds = ({each.kind for each in scope.readings} for scope in reading.scopes)
    return reading.kind == "column" and bool(reading.name) and all(each & {"table", "list"} for each in kinds)


def _is_another_option(context: ActionContext, dropdown: Element, check: ValueIs) -> bool:
    """One that shows "Open and closed" does not show its option "Open"."""
    if check.comparison is not Comparison.CONTAINS or check.negated:
        return False
    options = (raw_text(each) for each in context.page.reader.as_found(dropdown).subtree if each.tag == "option")
    is_chosen = any(equals(line, check.value) for line in dropdown.value.split("\n"))
    return not is_chosen and any(equals(option, check.value) for option in options)


def value_holds(element: Element, check: ValueIs) -> bool | None:
    """Before the check's negation. None where the two cannot be compared."""
    if isinstance(check.comparison, Bound):
        actual, wanted = amount_of(element), amount_in(check.value)
        units = {unit_of(element.value), unit_of(check.value)} - {""}
        return (
            None
            if actual is None or wanted is None or len(units) > 1
            else bool(COMPARISONS[check.comparison](actual, wanted))
        )
    holds = _value_fits(element, check.value, check.comparison, affirmed=not (check.negated or check.is_literal))
    return holds or (check.negated and has_shortened(element.value, check.value))


def amount_of(element: Element) -> Decimal | None:
    """A number field reports its value in one format, whatever it shows."""
    return amount_in(element.value, "" if element.type in ("number", "range") else element.language)


def _of_several(context: ActionContext, check: ValueIs, problem: Problem) -> Held | Problem:
    """Where several places fit the words, what is in none of them is not in the one that is meant.

    And "the heading" or "the ticket list" says only what sort of place it is, so any one of that sort may answer.
    """
    if problem.category is not Category.AMBIGUOUS or not check.target:
        return problem
    if check.negated:
        is_absent = not any(contains(each.value, check.value) for each in problem.elements)
        return Held.NOW if is_absent and check.comparison is Comparison.CONTAINS else problem
    for element in problem.elements:
        reading = check.target.readings[element.reading]
        is_a_sort = reading.kind in _KNOWN_BY_SORT and not reading.ordinal and (reading.name or "a").islower()
        if is_a_sort and value_holds(element, check):
            context.notes.saw = page_checks.line_with(element.value, check.value, not check.is_literal)
            return Held.NOW
    return problem


def _value_fits(element: Element, wanted: str, comparison: Comparison, affirmed: bool) -> bool:
    if affirmed and comparison is Comparison.CONTAINS and element.commands:
        names_a_command = any(equals(label, wanted) for label in element.commands) and not _MAY_BE_A_STATE.fullmatch(
            wanted
        )
        return names_a_command or contains(element.without_commands, wanted, affirmed)
    if comparison is Comparison.EQUALS and (_is_that_amount(element, wanted) or element.value == f'"{wanted}"'):
        return True
    is_a_sentence = element.control is Control.NONE and " " in wanted  # no one quotes its full stop
    if comparison is Comparison.EQUALS and is_a_sentence and equals(element.value, f"{wanted}."):
        return True
    if (
        comparison is Comparison.EQUALS
        and element.role == "heading"
        and equals(_NUMBERED.sub("", element.value), wanted)
    ):
        return True
    if text_fits(element.value, wanted, comparison, affirmed, match_case=element.control is Control.TEXT):
        return True
    if element.control in (Control.DATE, Control.SEGMENTS) and same_moment(wanted, element.value):
        return True
    if comparison is Comparison.EQUALS and element.role in ("row", "listitem", "article"):
        lines = element.value.split("\n")
        return any(equals(line, wanted) for line in (*lines, re.split(r", (?=\d)| [-–—·] (?=\d)", lines[0])[0]))
    # Under a heading or on a card, the value is the first line; the rest is the section. In a cell, the rest is a note.
    is_headed = element.control is Control.NONE and element.source in ("caption", "ordinal")
    return comparison is Comparison.EQUALS and is_headed and equals(element.value.partition("\n")[0], wanted)


def _is_that_amount(element: Element, wanted: str) -> bool:
    """A bare number says nothing of currency or grouping: "1250" is "$1,250.00"."""
    is_bare = re.fullmatch(r"-?(?:0|[1-9]\d*)(?:\.\d+)?", wanted) and element.control is Control.NONE
    return bool(is_bare and _AMOUNT_ALONE.fullmatch(element.value)) and amount_of(element) == Decimal(wanted)


async def text_shown(context: ActionContext, check: TextShown) -> Held | Problem:
    if check.is_reported:
        return await _reported(context, check)
    if not check.target:
        return await page_checks.text_shown(context, check)
    return await value_is(
        context,
        ValueIs(
            check.target,
            check.values,
            negated=check.negated,
            is_literal=check.is_literal,
            comparison=Comparison.CONTAINS,
        ),
    )


async def _reported(context: ActionContext, check: TextShown) -> Held | Problem:
    """The page may say it in other words, so not to find these proves nothing."""
    if (text := native_dialog_text(context)) is None and check.target:
        found = await subject_of(context)
        if isinstance(found, Problem):
            return found
        text = found.element.value
    elif text is None:
        text = (await context.page.reader.text()).stated
    sentences = re.split(r"(?<=[.!?]) |\n(?!and |or )", text)
    context.notes.saw = next((each for each in sentences if reports(each, check.value)), "")
    context.unproved = "" if context.notes.saw else f"Nothing says in those words that {check.value}."
    return Held.NOW


async def remember(context: ActionContext) -> None:
    action, window = context.action, context.page.window
    await context.page.reader.settle("deep", context.deadline.patience)
    if not action.target:
        context.notes.remember(action.value, window.url if action.manner is Manner.URL else await window.title())
        return
    problem = failed(f"{action.target.text} is empty, so there is nothing to remember.")
    async for _ in context.attempts():
        found = await subject_of(context)
        if isinstance(found, Found) and found.element.value.strip():
            context.notes.remember(action.value, found.element.value.strip().partition("\n")[0])
            return
        problem = found if isinstance(found, Problem) else problem
    raise Stopped(replace(problem, untouched=False))
