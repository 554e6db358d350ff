import math
from dataclasses import replace
from itertools import pairwise

import pytest
from pacts.discovery import tiers
from pacts.domain.element import Element, Strategy
from pacts.domain.memory import Fingerprint, Memory, Trail
from pacts.recorder.trail import classified

BOX = (290, 90, 20, 20)


def path(*corners, waits=()):
    """Ten moves to each leg, 10 ms apart, with 300 ms more before the moves in `waits`, and a press 120 ms after the last."""
    points = [
        (a + (c - a) * n / 10, b + (d - b) * n / 10) for (a, b), (c, d) in pairwise(corners) for n in range(1, 11)
    ]
    moments = [
        (x, y, 10 * at + 300 * sum(wait <= at for wait in waits)) for at, (x, y) in enumerate([corners[0], *points])
    ]
    return [*moments, (*corners[-1], moments[-1][2] + 120)]


ARC = [(150 - 150 * math.cos(n * math.pi / 6), 100 + 120 * math.sin(n * math.pi / 6)) for n in range(7)]


@pytest.mark.parametrize(
    ("moments", "pattern"),
    [
        (path((0, 100), (300, 100)), "direct"),
        (path(*ARC), "curved"),
        (path((0, 100), (300, 100), waits=(3, 7)), "hesitant"),
        (path((0, 100), (380, 100), (300, 100)), "corrective"),
        (path((0, 0), (400, 0), (20, 200), (500, 220), (300, 100)), "searching"),
    ],
)
def test_patterns(moments, pattern):
    assert classified(moments, BOX).pattern == pattern


def test_figures():
    assert classified(path((0, 100), (300, 100), waits=(3, 7)), BOX) == Trail(
        "hesitant", 0, ((60, 100), (180, 100)), 120
    )
    assert classified([(300, 100, 0)], BOX) is None


SAVE = Fingerprint(
    label="Save",
    tag="button",
    role="button",
    id="save",
    classes=("primary",),
    path="form > button",
    box=(9, 600, 90, 30),
)


def test_a_sure_trail_is_kept_as_evidence_and_a_searching_one_is_not():
    def confidences(trail):
        return [locator.confidence for locator in tiers.with_trail(Memory(evidence=SAVE), trail).locators]

    assert confidences(Trail("direct", 0, (), 400)) == [pytest.approx(0.3 * 0.9 + 0.3 * 0.75 + 0.2 + 0.2)]
    assert confidences(Trail("searching", 0.7, (), 0)) == []


def test_a_sure_trail_makes_no_stranger_a_candidate():
    memory = Memory(evidence=SAVE, trail=Trail("direct", 0, (), 400))
    same, stranger = (
        Element("a", source="memory", print=replace(SAVE, label="Store")),
        Element(
            "b",
            source="memory",
            print=Fingerprint(
                label="Help", tag="a", role="link", id="help", classes=("menu",), path="nav > a", box=(900, 9, 40, 9)
            ),
        ),
    )
    found = [
        each.element.id
        for each in tiers.propose(tiers.Query([same, stranger], memory))
        if each.strategy is Strategy.EVIDENCE
    ]
    assert found == ["a"]
