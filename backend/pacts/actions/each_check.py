"""The check that something holds of every record, or of none."""

from __future__ import annotations

import re

from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.element_checks import NO_VALUE, value_holds
from pacts.actions.page_checks import claim_of
from pacts.actions.records import called, extent_of, lists_of
from pacts.domain.checks import Check, Comparison, ElementShown, State, StateIs, ValueIs
from pacts.domain.element import Element, Fit
from pacts.domain.listing import Listed, Listing
from pacts.domain.matching import contains, equals
from pacts.domain.problem import Problem
from pacts.domain.record_checks import OfEach, Records
from pacts.page.words import one_line


async def of_each(context: ActionContext, check: OfEach) -> Held | Problem:
    if await _holds_of_samples(context, check):
        return Held.NOW
    found = await lists_of(context, check)
    if isinstance(found, Problem):
        return found
    (way, lists), claim = found, check.claim
    if _names_the_records(check, way, lists):
        way = Records(way.things)
        rows = await context.page.reader.listings(way)
        own = {each.records[0].element.id for each in lists}
        lists = [each for each in rows if each.records and each.records[0].element.id in own] or lists
    judged = [(each, at, _holds(claim, way, record)) for each in lists for at, record in enumerate(each.records)]
    unfit = [(each, at) for each, at, holds in judged if not holds]
    asked = f"{'none' if claim.negated else 'each'} of the {way.things.text} to {_asked(claim, way)}"
    if not unfit:
        context.notes.saw = f"all {extent_of(lists)}, such as {_actual(way, lists[0].records[0])}"
        if isinstance(claim, ElementShown) and claim.negated and claim.is_described and way.part:
            context.unproved = f"PACTS could not have recognised {way.part.text}, so not finding it proves nothing."
        return (
            failed(f"Did not expect {asked}, but that is so of all {extent_of(lists)}.") if check.negated else Held.NOW
        )
    listing, at = unfit[0]
    name, actual = called(listing.records[at], at, listing), _actual(way, listing.records[at])
    context.notes.saw = f"{name} has {actual}"
    # To lack the part altogether is not to have another value in it.
    if check.negated and (not way.part or any(record.parts for each in lists for record in each.records)):
        return Held.NOW
    others = f" {len(unfit)} of them fail in all." if unfit[1:] else ""
    return failed(f"Expected {asked}, but {name} has {actual}.{others}", asked, actual)


def _names_the_records(check: OfEach, way: Records, lists: list[Listing]) -> bool:
    """ "No invoice is Overdue" is about whole rows, though a column is called Invoice. "Every supplier is Acme" may not be."""
    if not way.part or check.ways[-1].part:
        return False
    names = [part.value for each in lists for record in each.records for part in record.parts]
    return check.claim.negated or len(set(names)) == len(names)


async def _holds_of_samples(context: ActionContext, check: OfEach) -> bool:
    """A quick way to a pass on a huge page. A failure needs all the records, to name the one at fault."""
    claim, way = check.claim, check.ways[0]
    is_of_words = (
        isinstance(claim, ValueIs) and isinstance(claim.comparison, Comparison) and re.search(r"[^\W\d]", claim.value)
    )
    if not is_of_words or check.negated or (way.part and not check.ways[-1].part):
        return False
    lists = await context.page.reader.sampled_listings(way, claim.value) or []
    records = [record for each in lists for record in each.records]
    if not records or not all(_holds(claim, way, record) for record in records):
        return False
    others = "; the list has other pages" * any(each.has_other_pages for each in lists)
    context.notes.saw = f"all on this page{others}, such as {_actual(way, records[0])}"
    return True


def _holds(claim: Check, way: Records, record: Listed) -> bool:
    parts = record.parts if way.part else (record.element,)
    if isinstance(claim, ValueIs) and claim.comparison is Comparison.EQUALS and not way.part:
        is_so = any(equals(each, claim.value) for each in (record.element.value, *record.labels))
        return (is_so or (claim.negated and contains(record.element.value, claim.value, True))) != claim.negated
    if isinstance(claim, ValueIs):
        outcomes = [value_holds(part, claim) for part in parts]
        return bool(outcomes) and None not in outcomes and any(outcomes) != claim.negated
    if isinstance(claim, StateIs):
        states = [_state_of(part, claim.state) for part in parts]
        return bool(states) and all(state is not None and state != claim.negated for state in states)
    is_written = bool(claim.values) and contains(record.element.value, claim.value, not claim.negated)
    return (is_written or any(_is_there(part, claim.negated) for part in parts)) != claim.negated


def _is_there(part: Element, is_unwanted: bool) -> bool:
    is_a_value = part.source == "caption" and not part.control
    if (
        re.search(r"[^\W\d]", part.value)
        and NO_VALUE.fullmatch(part.value)
        and part.role not in ("button", "link")
        and not part.control
    ):
        return False
    is_only_a_caption = part.fit is Fit.INERT and not is_a_value
    return not (is_a_value and NO_VALUE.fullmatch(part.value)) and (
        is_unwanted or not (part.broken or is_only_a_caption)
    )


def _state_of(part: Element, state: State) -> bool | None:
    return {State.CHECKED: part.checked, State.ENABLED: part.enabled, State.EMPTY: not part.value.strip()}.get(state)


def _asked(claim: Check, way: Records) -> str:
    part = way.part.text if way.part else ""
    if isinstance(claim, ElementShown):
        return f"have {'a ' * (claim.is_described and part.islower())}{part}"
    said = claim_of(claim.comparison, claim.value) if isinstance(claim, ValueIs) else f"be {claim.mode}"
    return f"{said} in its {part}" if part else said


def _actual(way: Records, record: Listed) -> str:
    if not way.part:
        return f'"{one_line(record.element.value, 120)}"'
    return ", ".join(f'"{one_line(part.value, 60)}"' for part in record.parts[:3]) or f"no {way.part.text}"
