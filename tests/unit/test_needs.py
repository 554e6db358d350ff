"""`Needs:` and `Known failure:` as they are read, with no browser."""

from pathlib import Path

import pytest
from pacts.runner.selection import Choice, select
from pacts.settings import load


def chosen(folder, text, name="t.txt", **choice):
    (folder / name).write_text(text, encoding="utf-8")
    return select(Choice([Path(folder / name)], **choice), load({}, search=False))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "Test: B, C\nneeds: a\nKnown failure: step 1, X\n1. Click Go\nTest: A\n1. Click Go"),
        ("t.md", "## B, C\n**Needs:** A\n\nKnown failure: step 1, X\n\n1. Click Go\n## A\n1. Click Go"),
        (
            "t.feature",
            "Feature: F\nScenario: B, C\nNeeds: A\nKnown failure: step 1, X\nWhen I click Go\nScenario: A\nWhen I click Go",
        ),
        ("t.csv", 'Title,Steps,Needs,Known failure\n"B, C",Click Go,A,"step 1, X"\nA,Click Go,,'),
    ],
)
def test_each_format_has_both(tmp_path, name, text):
    selection = chosen(tmp_path, text, name)
    assert [(spec.name, spec.errors) for spec in selection.specs.values()] == [("A", ()), ("B, C", ())]
    assert (selection.needs, selection.specs[2].known_failure.said) == ({2: (1,)}, "step 1, X")


@pytest.mark.parametrize(
    ("head", "why"),
    [
        ("Needs: Nobody", '"Nobody", which is no test'),
        ("Needs: A", '"A" → "A"'),
        ("Needs: B", "need each other"),
        ("Needs: Twin", "the name of several"),
        ("Known failure: BUG-1", "must name one step"),
        ("Known failure: step 2", "no step 2"),
    ],
)
def test_what_cannot_be_meant_is_invalid(tmp_path, head, why):
    others = "Test: B\nNeeds: A\nClick Go\nTest: Twin\nClick Go\nTest: Twin\nClick Go"
    specs = chosen(tmp_path, f"Test: A\n{head}\nClick Go\n{others}").specs.values()
    [error] = next(spec for spec in specs if spec.name == "A").errors
    assert (error.line, why in error.message) == (2, True)


def test_a_test_needs_every_row_and_shards_deal_out_whole_chains(tmp_path):
    rows = "Test: A\nType ${x} into X\nData:\n| x |\n| 1 |\n| 2 |\n"
    text = f"{rows}Test: Apart\nClick Go\nTest: B\nNeeds: A, Apart\nClick Go\nTest: C\nClick Go"
    assert [list(chosen(tmp_path, text, shard=f"{index}/2").specs) for index in (1, 2)] == [[1, 2, 3, 4], [5]]


def test_a_step_has_its_own_expectation_and_those_at_the_end_count_on(tmp_path):
    body = '1. Click Go\n   Expected: The page shows "A"\n2. Click On\nExpected: The page shows "B"'
    lines = [
        chosen(tmp_path, f"Test: T\nKnown failure: step {at}\n{body}").specs[1].known_failure.lines for at in (1, 2, 3)
    ]
    assert lines == [(3, 4), (5,), (6,)]
