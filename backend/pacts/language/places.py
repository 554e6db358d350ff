"""A place that stood before a command: "In the dialog, click OK". A check takes its place as one of its roles."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Reading, Scope, Target, Want
from pacts.language import entering
from pacts.language.checks.subjects import kind_of
from pacts.language.fields import with_options
from pacts.language.quotes import Atoms
from pacts.language.refusals import Reason, refusal
from pacts.language.targets import TargetReader

_OPEN_A_LAYER = (Verb.CLICK, Verb.RIGHT_CLICK, Verb.EXPAND)
_HOLD_COMMANDS = ("navigation", "sidebar", "header", "toolbar")


def within(actions: list[Action], relation: str, place: str, atoms: Atoms) -> list[Action]:
    """A place is never dropped, so some step must take it."""
    if not any(action.target or action.verb.is_check or action.verb is Verb.ANSWER for action in actions):
        if actions and actions[0].verb is Verb.PRESS and kind_of(place) in ("field", "textarea"):
            return [replace(actions[0], target=TargetReader(atoms).target(place, Want.ANY)), *actions[1:]]
        if actions and kind_of(place) != "dialog":
            raise refusal(Reason.STRAY, atoms.written(place))
    placed = [_placed(action, relation, place, atoms) for action in actions]
    for at, (before, action) in enumerate(pairwise(actions), 1):
        if before.verb in _OPEN_A_LAYER and action.verb is Verb.CLICK:
            placed[at] = _or_in_a_layer(placed[at], action)
    return placed


def _or_in_a_layer(placed: Action, bare: Action) -> Action:
    """What a control of a row opens is seldom drawn within the row."""
    if not placed.target or not bare.target:
        return placed
    layers = (Scope("in", kind, (Reading(kind=kind, want=Want.AREA),)) for kind in ("menu", "dialog"))
    readings = (replace(each.inside(layer), guess=True) for layer in layers for each in bare.target.readings)
    return replace(placed, target=placed.target.otherwise(Target("", tuple(readings))))


def or_in_the_open_menu(last: Action) -> Action:
    """In "File > Export > PDF in the menu bar", the bar is where the path begins."""
    reading = last.target.likeliest if last.target else None
    if not reading or len(reading.scopes) != 1 or not re.search(r"\b(?:menu|nav)", reading.scopes[0].text):
        return last
    return _or_in_a_layer(last, replace(last, target=Target("", (replace(reading, scopes=()),))))


def _placed(action: Action, relation: str, place: str, atoms: Atoms) -> Action:
    if action.verb.is_check or not action.target:
        return action
    reader, target = TargetReader(atoms), action.target
    action = replace(action, parts=tuple(_placed(part, relation, place, atoms) for part in action.parts))
    if target == entering.FOCUSED or (action.verb is Verb.SEARCH and kind_of(place) == "field"):
        return replace(action, target=reader.target(place, Want.FIELD), manner=Manner.PLAIN)
    scoped = replace(target.inside(reader.scope(relation, place)), text=f"{target.text} in {atoms.written(place)}")
    if action.verb is not Verb.SELECT or action.values or kind_of(place) == "page":
        return replace(action, target=scoped)
    if kind_of(place) in _HOLD_COMMANDS:
        return replace(action, verb=Verb.CLICK, target=scoped.wanting(Want.CLICK))
    likeliest = target.likeliest
    option = (likeliest if likeliest.guess or likeliest.kind == "option" else target.readings[0]).name
    if not option or (likeliest.kind in ("radio", "tab") and not likeliest.guess):
        return replace(action, target=scoped)
    # The place may be the dropdown itself.
    field = with_options(reader.target(place, Want.CHOICE), option, reader.scope("near", place))
    inside = Target("", tuple(replace(each, unlikely=True) for each in scoped.readings))
    return replace(action, target=field.otherwise(inside), values=(option,))
