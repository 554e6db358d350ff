"""`Needs:`: which tests a test needs, and the order in which that puts them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TypeVar

from pacts.domain.plan import Line, Spec, SpecError, Verb
from pacts.language import planning
from pacts.runner.row_ids import title_of
from pacts.spec.files import NoSpecsError

Needs = Mapping[int, tuple[int, ...]]  # for a test's number, those of the tests that it names
_Place = tuple[Path, int, str]
T = TypeVar("T")


def _key(name: str) -> str:
    return " ".join(name.strip(" \"“”'.").casefold().split())


def _place(spec: Spec) -> _Place:
    return spec.file.resolve(), spec.line, spec.name


class Catalogue:
    """The tests that can be needed: those that were read, and else those in the folders above a spec."""

    def __init__(self, known: Iterable[Spec], root: Path, read: Callable[[Path], Sequence[Spec]]) -> None:
        self._root, self._read, self._searched = root.resolve(), read, set[Path]()
        self._by_name: dict[str, dict[_Place, Spec]] = defaultdict(dict)
        self._add(known)

    def _add(self, specs: Iterable[Spec]) -> None:
        for spec in specs:
            self._by_name[_key(title_of(spec.name))].setdefault(_place(spec), spec)

    def _named(self, name: str, asker: Spec) -> list[Spec]:
        """All the rows of a test with data."""
        here = asker.file.resolve().parent
        for folder in (here, *(each for each in here.parents if each.is_relative_to(self._root))):
            if self._by_name[_key(name)]:
                break
            if folder not in self._searched:
                self._searched.add(folder)
                try:
                    self._add(self._read(folder))
                except NoSpecsError:
                    continue
        found = list(self._by_name[_key(name)].values())
        return [each for each in found if each.file.resolve() == asker.file.resolve()] or found

    def needed(self, line: Line, asker: Spec) -> list[Spec] | SpecError:
        names = [line.text] if self._named(line.text, asker) else re.split("[,;]", line.text)
        needed = []
        for name in names:
            found = self._named(name, asker)
            places = list(dict.fromkeys(f"{each.file}:{each.line}" for each in found))
            if len(places) != 1:
                has = f"is the name of several: {', '.join(places[:3])}" if places else "is no test's name"
                return SpecError(
                    line.number, f'The test needs "{name.strip()}", which {has}.', "give the title of one test"
                )
            needed += found
        return needed


def with_what_they_need(chosen: Sequence[Spec], catalogue: Callable[[], Catalogue]) -> tuple[list[Spec], Needs]:
    """Each comes after those that it needs, and otherwise keeps its place. They are numbered from 1."""
    if not any(spec.needs for spec in chosen):
        return list(chosen), {}
    tests, specs = catalogue(), {_place(spec): spec for spec in chosen}
    named: dict[_Place, list[_Place]] = {}
    waiting = list(specs)
    while waiting:
        place = waiting.pop()
        found = [tests.needed(line, specs[place]) for line in specs[place].needs]
        specs[place] = _with_errors(specs[place], [each for each in found if isinstance(each, SpecError)])
        needed = {_place(spec): spec for each in found if isinstance(each, list) for spec in each}
        waiting += (each for each in needed if each not in specs)
        specs, named[place] = specs | {at: spec for at, spec in needed.items() if at not in specs}, list(needed)
    _break_cycles(specs, named)
    order = list(dict.fromkeys(each for place in specs for each in in_order(place, named)))
    numbers = {place: number for number, place in enumerate(order, 1)}
    hands_on: dict[_Place, tuple[str, ...]] = {}
    for place in order:
        for each in named[place]:
            hands_on[each] = hands_on.get(each) or (*specs[each].inherits, *_remembered_by(specs[each]))
        inherits = tuple(dict.fromkeys(name for each in named[place] for name in hands_on[each]))
        specs[place] = replace(specs[place], inherits=inherits)
    needs = {numbers[place]: tuple(numbers[each] for each in named[place]) for place in order if named[place]}
    return [specs[place] for place in order], needs


def _with_errors(spec: Spec, errors: Sequence[SpecError]) -> Spec:
    return replace(spec, errors=(*spec.errors, *errors)) if errors else spec


def _break_cycles(specs: dict[_Place, Spec], named: dict[_Place, list[_Place]]) -> None:
    while True:
        try:
            return TopologicalSorter(named).prepare()
        except CycleError as error:
            ring = error.args[1][::-1]
            message = "These tests need each other: " + " → ".join(f'"{specs[each].name}"' for each in ring) + "."
            for place in ring[1:]:
                specs[place] = _with_errors(specs[place], [SpecError(specs[place].needs[0].number, message)])
                named[place] = []


def _remembered_by(spec: Spec) -> Iterator[str]:
    for action in (step.action for step in planning.plan(spec).every_step):
        yield from [action.value] if action.verb is Verb.REMEMBER else filter(None, [action.keeps])


def in_order(last: T, needs: Mapping[T, Sequence[T]]) -> list[T]:
    """It and all that it needs, each after what that needs."""
    done: dict[T, None] = {}
    path = [last]
    while path:
        if (undone := next((each for each in needs.get(path[-1], ()) if each not in done), None)) is None:
            done[path.pop()] = None
        else:
            path.append(undone)
    return list(done)


def chains_of(numbers: Iterable[int], needs: Needs) -> list[list[int]]:
    """The tests that are tied together by their needs, in order. Any other is a chain of one."""
    chain_of = {number: [number] for number in numbers}
    for number, other in [(each, needed) for each in chain_of for needed in needs.get(each, ())]:
        small, large = sorted((chain_of[number], chain_of[other]), key=len)
        if small is not large:
            large += small
            chain_of.update(dict.fromkeys(small, large))
    return sorted(map(sorted, {id(chain): chain for chain in chain_of.values()}.values()))
