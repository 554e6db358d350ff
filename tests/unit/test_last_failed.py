"""`--last-failed`. A run is imitated: the tests that `select` picks get the verdicts that the test names."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from pacts.domain.results import UNFINISHED, Run, TestResult, Verdict
from pacts.runner.row_ids import KEY_FILE, RowIds
from pacts.runner.selection import Choice, select
from pacts.settings import load


def plain(*names):
    """Each is a name, or a name and after a colon the word that tells it from another of that name."""
    return "".join(f"Test: {name.partition(':')[0]}\nClick {name.rpartition(':')[2]}\n\n" for name in names)


def table(*words):
    return "Test: Find\nType {word} into Search\nData:\n| word |\n" + "".join(f"| {word} |\n" for word in words) + "\n"


def word_of(spec):
    return spec.data[0][1] if spec.data else spec.lines[0].text.removeprefix("Click ") if spec.lines else "invalid"


def run(failing="", last=None, **given):
    selection = select(Choice([Path()], last_failed=last is not None, **given), load({}), last)
    tests = tuple(
        TestResult(
            spec.name,
            str(spec.file),
            spec.line,
            Verdict.FAIL if word_of(spec) in failing.split() else Verdict.PASS,
            url=word_of(spec),
            number=number,
            row_id=RowIds(Path()).of(spec),
        )
        for number, spec in selection.specs.items()
    )
    return Run(tests, warnings=tuple(selection.warnings), shard=selection.shard, suite=selection.suite)


def words(finished):
    return " ".join(test.url for test in finished.tests)


@pytest.fixture(autouse=True)
def in_project(pacts, monkeypatch):
    monkeypatch.chdir(pacts.folder)
    pacts.write("z.txt", plain("Decoy"))


@pytest.mark.parametrize(
    ("before", "failing", "after", "again"),
    [
        (table("oak", "elm", "fir"), "elm", table("oak", "elm", "fir"), "elm"),
        (table("oak", "elm"), "elm", table("elm", "oak"), "elm"),
        (table("oak", "elm"), "elm", table("yew", "oak", "elm"), "yew elm"),
        (table("oak", "elm"), "elm", table("elm"), "elm"),
        (table("oak", "elk"), "elk", table("oak", "elm"), "elm"),
        (table("oak", "oak", "elm"), "oak", table("elm", "oak"), "oak"),
        (plain("Pay:A", "Pay:B", "C"), "B", plain("Pay:B", "Pay:A", "C"), "B A"),
        (plain("Pay:A", "Pay:B", "C"), "B", plain("Pay:B", "C"), "B"),
        (plain("A", "B", "C"), "B C", plain("A", "New:B", "C"), "A B C"),
        (plain("A", "B", "C"), "B C", plain("A:B", "C"), "B C"),
        ("\0\1\2", "invalid", plain("a:A", "B"), "A B"),
    ],
    ids=[
        "same",
        "swapped",
        "added above",
        "only row",
        "edited",
        "equal rows",
        "one name",
        "twin removed",
        "renamed",
        "takes a passed name",
        "was invalid",
    ],
)
def test_a_failure_is_found_after_an_edit(pacts, before, failing, after, again):
    pacts.write("a.txt", before)
    last = run(failing)
    pacts.write("a.txt", after)
    assert words(run(last=last)) == again


def test_a_removed_failure_is_named(pacts):
    pacts.write("a.txt", plain("A", "B"))
    last = run("B Decoy")
    pacts.write("a.txt", plain("A"))
    assert 'not found now: "B" in a.txt' in run(last=last).warnings[0]


def test_a_failure_whose_file_has_moved_is_run(pacts):
    pacts.write("a.txt", plain("A"))
    last = run("A Decoy")
    Path("a.txt").unlink()
    pacts.write("b/a.txt", plain("A"))
    assert words(run(last=last)) == "A Decoy"


def test_a_name_with_a_masked_secret(pacts):
    pacts.write("a.txt", plain("Enter with hunter2:A", "Enter with a card:B", "C"))
    last = run("A C")
    masked = replace(last, tests=tuple(replace(each, name=each.name.replace("hunter2", "•••")) for each in last.tests))
    assert words(run(last=masked)) == "A C"


def test_each_rerun_narrows(pacts):
    pacts.write("a.txt", plain("A", "B") + table("oak", "elm"))
    second = run("elm", last=run("B elm"))
    third = run(last=second)
    assert (words(second), words(third), third.warnings) == ("B elm", "elm", ())
    assert words(run(last=third)) == "A B oak elm Decoy"


def test_a_filtered_run_does_not_speak_for_the_other_tests(pacts):
    pacts.write("a.txt", plain("Pay:A", "Pay later:B", "Refund:C"))
    filtered = run("B C", last=run("B C"), names=["later"])
    assert words(filtered) == "B"
    assert words(run(last=filtered)) == "A B C Decoy"
    assert words(run(last=run("B", names=["pay"]))) == "B C Decoy"
    assert words(run(last=run("B", names=["pay"]), names=["pay"])) == "B"


def test_after_a_killed_run_everything_runs(pacts):
    pacts.write("a.txt", plain("A"))
    again = run(last=Run((), warnings=(UNFINISHED,)))
    assert words(again) == "A Decoy"
    assert "No finished run has results" in again.warnings[0]


def test_each_shard_runs_its_own_failures_and_the_shards_agree(pacts):
    pacts.write("a.txt", plain(*"ABCDE"))
    first = {shard: run("A C", shard=shard) for shard in ("1/2", "2/2")}
    one, two = (run(last=last, shard=shard) for shard, last in first.items())
    assert (words(one), words(two), one.suite) == ("A C", "B D Decoy", two.suite)
    assert [test.number for test in one.tests] == [1, 3]
    assert [words(run(last=run("A C"), shard=shard)) for shard in first] == ["A C", ""]
    assert run(last=run("A C"), shard="2/2").warnings == ("Shard 2/2 has no test to run.",)
    assert words(run(last=first["1/2"])) == "A B C D Decoy"


def test_without_the_key_results_say_nothing_of_a_row(pacts):
    pacts.write("a.txt", table("oak", "hunter2"))
    last = run("hunter2")
    assert Path(".pacts/.gitignore").read_text() == "*\n"
    assert KEY_FILE.read_bytes().hex() not in json.dumps(asdict(last))
    KEY_FILE.unlink()
    elsewhere = run(last=last)
    assert words(elsewhere) == "oak hunter2"
    assert not {test.row_id for test in elsewhere.tests} & {test.row_id for test in last.tests}
