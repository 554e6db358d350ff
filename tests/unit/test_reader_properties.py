"""Whatever is in a file, it gives tests or an error, at a cost in step with its size, and quoted values arrive whole."""

import csv
import io
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pacts.domain.problem import UsageError
from planned import plans

PIECES = [
    *"Test: |URL: /|Steps:|Expected:|Before:|After:|Data:|Tags: a|Notes:|Shared step: Do {x}|Saved login: Enter|Do ".split(
        "|"
    ),
    *"Feature: F|Scenario Outline: S|Examples:|Given |# |## |```|---|<!--|-->|**|`|[a](b)|~~|1. |- |  |@t|Step,Data|Title;Step".split(
        "|"
    ),
    *[
        '"',
        '"""',
        "“",
        "|",
        "| x |",
        "{x}",
        "<x>",
        "${x}",
        "x: y",
        ",",
        ";",
        "\\",
        "If ",
        "Click Save",
        "Type a in ",
        "Fill in:",
    ],
    *["Result: ", "#2 ", "2. ", "## Overview", "## Notes", "\n|-|-|\n", "| Title | A |", "<br>", 'I see "x"'],
    *["\n"] * 25,
]
SUFFIXES = ["txt", "md", "feature", "csv"]
anywhere = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def tried(folder, name, content):
    try:
        return plans(folder, name, content)
    except UsageError:  # it defines shared steps and no test
        return []


@pytest.mark.parametrize("suffix", SUFFIXES)
@anywhere
@given(
    st.sampled_from(["", "Step,Data\n", "Feature: F\nScenario: S\nGiven "]),
    st.lists(st.sampled_from(PIECES), max_size=50),
)
def test_any_text_gives_tests_or_errors(tmp_path, suffix, start, pieces):
    assert all(each.steps or each.errors for each in tried(tmp_path, f"a.{suffix}", start + "".join(pieces)))


@pytest.mark.parametrize("suffix", [*SUFFIXES, "xlsx"])
@anywhere
@given(st.binary(max_size=60))
def test_any_bytes_give_tests_or_errors(tmp_path, suffix, data):
    assert all(each.steps or each.errors for each in tried(tmp_path, f"a.{suffix}", data))


def cell(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


CARRIERS = {
    "a.txt": lambda step: f"Steps:\n1. {step}\n",
    "a.md": lambda step: f"# A\n1. Click **Edit**\n2. {step}\n",
    "a.feature": lambda step: f"Feature: F\nScenario: S\nWhen {step}\n",
    "a.csv": lambda step: cell(["Title", "Step"], ["A", step]),
    "shared.txt": lambda step: f"Shared step: Type {{x}} into Notes\nFill Memo with {{x}}\nTest: A\n{step}",
}
# A no-break space is read as a space, and braces may name a variable.
VALUES = st.text(
    st.characters(exclude_characters='"\\“”\xa0\u2007\u202f\ufeff', exclude_categories=("Co", "Cs", "Cc", "Zl", "Zp"))
    | st.sampled_from("*_`[]<>&#|,;:' 1.")
)


@pytest.mark.parametrize("name", CARRIERS)
@anywhere
@given(VALUES)
def test_a_quoted_value_arrives_unchanged(tmp_path, name, value):
    (planned,) = plans(tmp_path, name, CARRIERS[name](f'Type "{value}" into Notes'))
    assert planned.steps[-1].action.value == value


def work(folder, name, content):
    """Calls made, which unlike time do not depend on the machine. tests/benchmarks/scale.py times the patterns."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        tried(folder, name, content)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(anywhere, max_examples=8)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join))
def test_work_grows_in_step_with_the_file(tmp_path, suffix, unit):
    start = {"csv": "Step,Data\n", "feature": "Feature: F\nScenario: S\n"}.get(suffix, "")
    small, large = (work(tmp_path, f"a.{suffix}", start + (unit + "\n") * times) for times in (20, 80))
    assert large <= 5 * small
