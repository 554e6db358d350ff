"""What the steps have set since the last command. It is read again before the form is sent."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from pacts.domain.element import Control, Element, FieldState, Found
from pacts.domain.matching import contains
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.target import Target
from pacts.page.chips import SURROUNDINGS
from pacts.page.collections import record_of
from pacts.page.fields import outline_of, shown_text, surface_of
from pacts.page.layers import is_behind
from pacts.page.nodes import Node, below_page_level
from pacts.page.regions import is_chrome
from pacts.page.roles import TICKS, form_of
from pacts.page.states import is_disabled
from pacts.widgets.context import Context, node_now, state_of

SETTLING_SECONDS = 0.6


@dataclass(frozen=True, slots=True)
class Entry:
    field: Element
    asked: str
    shown: str  # as it was read back
    holds: Callable[[FieldState], bool]
    target: Target | None = None  # finds the field again, should the page redraw it
    adds: bool = False  # it is one of several choices


def shown_by(field: Element, state: FieldState) -> str:
    return ("on" if state.checked else "off") if field.checked is not None else state.value


class Entries:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self.lists_chosen_in: set[str] = set()

    @property
    def last(self) -> Entry | None:
        return self._entries[-1] if self._entries else None

    def add(
        self,
        context: Context,
        field: Element,
        asked: str,
        state: FieldState,
        holds: Callable[[FieldState], bool],
        adds: bool = False,
    ) -> None:
        """It takes the place of what the field no longer shows, unless it `adds` to a list that takes several."""
        self._entries = [
            each for each in self._entries if (adds and each.adds) or each.field.id != field.id or each.holds(state)
        ]
        self._entries.append(Entry(field, asked, shown_by(field, state), holds, context.action.target, adds))

    def forget(self, field: Element | None = None) -> None:
        """One field, or all."""
        self._entries = [each for each in self._entries if field and each.field.id != field.id]

    async def forget_changed(self, context: Context, test: Callable[[Element], bool]) -> None:
        """For a step that may rightly change other fields, as one radio button clears another."""
        for entry in [each for each in self._entries if test(each.field)]:
            if (state := await state_of(context, entry.field)) is None or not entry.holds(state):
                self._entries.remove(entry)

    async def confirm(self, context: Context, sender: Element | None, held: Mapping[str, str]) -> None:
        """`held` is what plain fields hold just now, which spares reading those that have not changed."""
        for entry in self._entries:
            if held.get(entry.field.id) != entry.shown and not (sender and sender.id == entry.field.id):
                await _confirm(context, entry, sender)

    async def confirm_last(self, context: Context) -> None:
        if self.last:
            await _confirm(context, self.last, None)

    async def confirm_unless_used(self, context: Context) -> None:
        """A page that has used what was entered may empty the field, or put a list of commands back to its prompt."""
        if not self.last or context.page.window.dialog or not (change := await _changed(context, self.last)):
            return
        field, state = change
        options = await context.page.reader.options(field, "") if field.control is Control.SELECT else []
        is_a_value = any(option.label == state.value and not option.blank for option in options)
        if is_a_value or field.control in TICKS:
            await self.confirm_last(context)


async def _confirm(context: Context, entry: Entry, sender: Element | None) -> None:
    if not await _changed(context, entry):
        return
    # A controlled input may show its old value for a moment while it commits the new one.
    await context.page.reader.settle("deep", SETTLING_SECONDS)
    if not (change := await _changed(context, entry)):
        return
    field, state = change
    node = await node_now(context, field)
    if node and _is_in_use(node) and not _became_a_chip(node, entry, state) and _is_sent_by(context, node, sender):
        raise Stopped(_not_kept(entry, shown_by(field, state)))


async def _changed(context: Context, entry: Entry) -> tuple[Element, FieldState] | None:
    field, state = entry.field, await state_of(context, entry.field)
    if not state and (redrawn := await _redrawn(context, entry)):
        field, state = redrawn, await state_of(context, redrawn)
    return (field, state) if state and not entry.holds(state) else None


async def _redrawn(context: Context, entry: Entry) -> Element | None:
    """The field that has taken its place in the same document."""
    if not entry.target or entry.target.likeliest.ordinal or context.page.window.dialog:
        return None

    def identity(field: Element) -> tuple[str, ...]:
        return field.id.partition("-")[0], field.control, field.label, field.where

    found = await context.finder.once(entry.target, lambda each: identity(each) == identity(entry.field))
    return found.element if isinstance(found, Found) else None


def _is_in_use(field: Node) -> bool:
    surface = surface_of(field)
    return bool(surface and not is_behind(surface) and not is_disabled(field))


def _became_a_chip(field: Node, entry: Entry, state: FieldState) -> bool:
    if not entry.field.typable or state.value or not entry.asked:
        return False
    tallest = field.box.height + SURROUNDINGS
    around = [outline_of(field), *takewhile(lambda at: at.box.height <= tallest, below_page_level(field))][-1]
    return contains(shown_text([around], with_fields=False), entry.asked)


def _is_sent_by(context: Context, field: Node, sender: Element | None) -> bool:
    """A button of another form, or of a row or card that the field is no part of, does not send it."""
    if not sender:
        return True
    button = context.page.reader.as_found(sender)
    form, record = form_of(button), record_of(button)
    if is_chrome(field) and not is_chrome(button):  # the site's search box
        return False
    if form and form_of(field):
        return form.key == (form_of(field) or field).key
    return not (record and record.role) or any(each.key == field.key for each in record.elements)


def _not_kept(entry: Entry, held: str) -> Problem:
    field = entry.field
    problem = Problem(Category.INPUT_REJECTED, f"The {field} did not keep what was typed.", elements=(field,))
    if field.type == "password":
        return problem
    if field.typable and not held:
        summary = f'The page dropped what was typed in "{field.label or "the field"}" before it could be used.'
    elif field.control in TICKS:
        summary = f"The {field} was turned {entry.asked}, and the page has since turned it {held}."
    else:
        summary = f'The {field} was given "{entry.asked}", and the page has since changed it to "{held}".'
    return replace(problem, summary=summary, expected=entry.asked, actual=held)
