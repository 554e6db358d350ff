"""The few things that may be done to bring an element into reach. None of them commits the user to anything."""

from __future__ import annotations

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from pacts.discovery.finder import Finder
from pacts.domain.element import Element, Fit, Found
from pacts.domain.problem import Category, Problem
from pacts.domain.target import Reading, Scope, Target, Want
from pacts.ports import LivePage

_MORE = ("More", "More actions", "More options", "Actions", "Options")


@dataclass(frozen=True, slots=True)
class Lead:
    how: str  # decline, open or menu
    element: Element

    def __str__(self) -> str:
        return {"decline": "declined an overlay with", "open": "opened", "menu": "opened the menu"}[
            self.how
        ] + f' "{self.element.label}"'


async def leads(page: LivePage, finder: Finder, target: Target, problem: Problem) -> AsyncIterator[Lead]:
    covered = problem.elements[0] if problem.category is Category.COVERED and problem.elements else None
    if problem.category not in (Category.COVERED, Category.HIDDEN, Category.MISSING):
        return
    if way_out := await page.reader.intruder_exit(covered):
        yield Lead("decline", way_out)
    is_one_hidden = problem.category is Category.HIDDEN and len(problem.elements) == 1
    if is_one_hidden and (summary := await page.reader.closed_details(problem.elements[0])):
        yield Lead("open", summary)
    if not covered and problem.gate != "scoped" and target.readings[0].want in (Want.CLICK, Want.OPTION, Want.TOGGLE):
        menu = await finder.once(_more_button(target), _opens_menu)
        if isinstance(menu, Found):
            yield Lead("menu", menu.element)


def _more_button(target: Target) -> Target:
    scopes = target.likeliest.scopes
    return Target("More", tuple(Reading(name=name, want=Want.CLICK, scopes=scopes) for name in _MORE))


def _opens_menu(element: Element) -> bool:
    """A bare "Options" might do anything; "More" and whatever declares a closed menu only show things."""
    is_plain_more = element.role != "link" and (element.label.lower().startswith("more") or element.source == "icon")
    return (
        element.fit > Fit.INERT
        and not element.veiled
        and (element.expanded is False or (element.expanded is None and is_plain_more))
    )


def also_in_open_menu(target: Target) -> Target:
    """A row's menu is often drawn outside the row."""
    menu = Scope("in", "the menu", (Reading(kind="menu", want=Want.AREA),))
    scoped = tuple(
        replace(reading, scopes=(menu,), guess=True)
        for reading in target.readings
        if reading.scopes == target.likeliest.scopes != ()
    )
    return target.otherwise(Target(target.text, scoped))
