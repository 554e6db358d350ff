"""What keeps an absence from being proved. To be there, a thing must match well; to be absent, nothing may come close."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pacts.actions.context import ActionContext
from pacts.domain.checks import Check, ElementShown, MessageShown, TextShown, ValueIs, claimed_text
from pacts.domain.element import Element, Found, Grade
from pacts.domain.matching import contains
from pacts.domain.target import Reading, Target, Want
from pacts.page.collections import records_around
from pacts.page.model import Page
from pacts.page.nodes import texts_in
from pacts.page.records import Record
from pacts.page.regions import is_chrome
from pacts.page.roles import is_control, is_heading
from pacts.page.snapshot import Fact
from pacts.page.words import one_line, singular, words_of

_PERSON = re.compile(r"([A-Z][a-z]+) ([A-Z][a-z]+)")
_NAME = re.compile(r"[$£€#]?\d[\d,.]*\b|[A-Z][\w-]*(?: [A-Z][\w-]*)*")
_SAYS_NONE = re.compile(r"\b(no|none|nothing|caught up)\b", re.I)
_DESCRIBED_ERRORS = re.compile(r"(?:[a-z-]+ )+error(?:s| messages?)")
_INFORMATION = re.compile(r"(?!No )([A-Z].*) (?:information|info|data|content)")
SHORTEST_NUMBER = 3  # digits
_CALLED_INFORMALLY = ("button", "link", "tab")


async def searched_text(context: ActionContext, reading: Reading) -> str | None:
    """What the place says in which a thing was looked for. None where that is no one place."""
    if len(reading.scopes) != 1 or reading.scopes[0].relation not in ("in", "under"):
        return None
    found = await context.finder.once(Target("", reading.scopes[0].readings).wanting(Want.AREA))
    places = [found.element] if isinstance(found, Found) else found.elements
    return "\n".join(place.value for place in places if place.visible)


def _plain(text: str) -> str:
    """Figures with no grouping and no noughts before them."""
    return re.sub(r"(?<=\d),(?=\d{3})|(?<![\d.,:])0+(?=[1-9]\d{2})", "", text)


def _in_another_form(name: str, text: str) -> str:
    """With the surname first, with an initial, or over two cells."""
    if not (person := _PERSON.fullmatch(name)):
        return ""
    first, last = person.groups()
    found = re.search(rf"\b(?:{last}, {first}|{first} [A-Z]\.? {last}|(?<![^\n]){first}\n{last}(?![^\n]))\b", text)
    return found[0] if found else ""


def _records(page: Page, text: str) -> Iterator[Record]:
    lists = (each for each in page.collections if not is_chrome(each.holder) and len(each.records) > 1)
    return (record for each in lists for record in each.records if record.text.partition("\n")[0] in text)


def _gives(line: str, name: str) -> bool:
    """A name leads its line or ends a route. A short figure may be anything but what follows a #."""
    if name.isdecimal() and len(name) < SHORTEST_NUMBER:
        return contains(line, f"#{name}")
    return contains(line, name) and (not name[0].isalpha() or line.startswith(name) or f"→ {name}" in line)


def _told_of(words: str, page: Page, text: str) -> str:
    """No page says "Bo's comment". The names in such words are what it would show."""
    names = _NAME.findall(words)
    for record in _records(page, text) if names else ():
        lines = [_plain(each.text.strip()) for each in record.texts if not each.inside("button")]
        if all(any(_gives(line, _plain(name)) for line in lines) for name in names):
            return record.text
    return ""


def _in_running_text(noun: str, page: Page, text: str) -> str:
    """ "Peanut oil" has peanuts in it. A title or a link only names them."""
    lines = (each for each in texts_in(page.root) if not each.closest(lambda at: is_heading(at) or is_control(at)))
    return next((each.text for each in lines if each.text in text and contains(each.text, singular(noun), True)), "")


async def _of_its_kind(context: ActionContext, reading: Reading) -> Element | None:
    """ "The admin link" may say "Site admin", and the Salary column "Yearly salary"."""
    name = reading.name or ""
    if reading.kind != "column" and not (reading.kind in _CALLED_INFORMALLY and name.islower()):
        return None
    kind = "columnheader" if reading.kind == "column" else reading.kind
    seen = (await context.page.reader.look([replace(reading, name=None, kind=kind, want=Want.ANY)])).elements
    words = set(words_of(name))
    return next((each for each in seen if words and each.visible and words <= set(words_of(each.label))), None)


async def _of_no_stated_sort(context: ActionContext, target: Target) -> Element | None:
    """What has the name in "the Retry event", where the page does not say what sort of thing it is."""
    bare = [replace(each, about="") for each in target.readings if each.about and not (each.name or "").islower()]
    if told := _INFORMATION.fullmatch(target.likeliest.name or ""):
        bare.append(replace(target.likeliest, name=told[1]))
    seen = (await context.page.reader.look(bare)).elements if bare else ()
    return next(
        (each for each in seen if each.visible and each.grade >= Grade.DECORATED and each.role != "button"), None
    )


async def _any_error(context: ActionContext, check: ElementShown) -> str:
    """An error does not say of itself that it is "unexpected" or "internal"."""
    if not (check.target and _DESCRIBED_ERRORS.fullmatch(check.target.text)):
        return ""
    return next((each.text for each in await context.page.reader.messages() if each.error), "")


def _further_down_its_card(context: ActionContext, check: TextShown | ValueIs) -> str:
    """A name at the top of a drawn box may be the name of all of it, though its lines look like a list."""
    place = context.found
    if not place or place.reading.kind not in ("row", "card") or place.reading.ordinal:
        return ""
    node = context.page.reader.as_found(place.element)
    box, own = node.closest(lambda at: at.has(Fact.BOXED)), texts_in(node)
    if not box or len(own) > 2 or texts_in(box)[:1] != own[:1] or any(each.role for each in records_around(node)):
        return ""
    return next((text.text for text in texts_in(box) if contains(text.text, check.value)), "")


async def _titled(context: ActionContext, plural: str) -> Element | None:
    """What stands under the title Notifications need not look like one."""
    titles = [Reading(name=plural, kind="heading", want=Want.AREA)] if singular(plural) != plural else []
    parts = (await context.page.reader.look(titles)).elements if titles else ()
    filled = (each for each in parts if each.grade is Grade.EXACT and "\n" in each.value)
    return next((each for each in filled if not _SAYS_NONE.search(each.value)), None)


async def _in_words(context: ActionContext, check: Check, reading: Reading) -> str:
    page = context.page.reader.last_page()
    text = await searched_text(context, reading) if reading.scopes else page and page.text.text
    if not page or not text:
        return ""
    words = claimed_text(check)
    if isinstance(check, ElementShown) and check.is_told_of:
        return _told_of(words, page, text)
    if check.is_literal and reading.scopes and words.isalpha() and words.islower():
        return _in_running_text(words, page, text)
    return _in_another_form(words, text)


async def lookalike(context: ActionContext, check: Check) -> str:
    """Why an absence that has held is unproved, if it is."""
    found: Element | str | None = None
    if isinstance(check, TextShown) and check.negated:
        area = await context.finder.once(check.target) if check.target else None
        text = (
            area.element.value if isinstance(area, Found) else "" if area else (await context.page.reader.text()).text
        )
        found = _in_another_form(check.value, text)
    elif isinstance(check, ElementShown) and check.negated and (target := check.target):
        reading = target.likeliest
        found = (
            await _of_no_stated_sort(context, target)
            or await context.finder.synonym(target)
            or await _of_its_kind(context, reading)
            or await _any_error(context, check)
            or (await _in_words(context, check, reading) if not reading.kind else "")
        )
    elif isinstance(check, MessageShown) and check.negated and not (check.values or check.target):
        found = await _titled(context, check.called)
    if not found and isinstance(check, TextShown | ValueIs) and check.negated:
        found = _further_down_its_card(context, check)
    if not found:
        return ""
    said = f'"{one_line(found)}"' if isinstance(found, str) else f"the {found}"
    return f"The page shows {said}, and PACTS cannot tell whether that is what should not be there."
