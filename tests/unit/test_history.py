"""history.json."""

import json

import pytest
from pacts.domain.results import Run, TestResult, Verdict
from pacts.report import history

VERDICTS = {"p": Verdict.PASS, "f": Verdict.FAIL, "b": Verdict.BLOCKED, "k": Verdict.KNOWN_FAILURE}


def after(runs, folder, name="T"):
    for mark in runs:
        run = history.with_trends(Run((TestResult(name, str(folder / "t.txt"), 1, VERDICTS[mark]),)), folder, folder)
    return run


@pytest.mark.parametrize(
    ("runs", "trend"),
    [
        ("f", None),
        ("pp", None),
        ("pf", "new"),
        ("pfbf", "still_failing"),
        ("ffp", "mended"),
        ("pfpf", "flips"),
        ("pk", None),
        ("fpfp" + "p" * 9, None),
    ],
)
def test_what_a_test_has_done_lately(tmp_path, runs, trend):
    assert after(runs, tmp_path).tests[0].trend == trend


def test_it_is_bounded_and_names_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "MOST_TESTS", 2)
    for name in "ABC":
        after("p" * 32, tmp_path, name)
    stored = json.loads((tmp_path / "history.json").read_text())
    assert stored == {"pacts_history": 1, "tests": {"t.txt::B": "p" * 30, "t.txt::C": "p" * 30}}


@pytest.mark.parametrize(
    ("content", "is_kept"),
    [('{"pacts_history": 1, "tests": {"a', False), ('{"pacts_history": 12}', True), ("[1]", True)],
)
def test_a_damaged_one_changes_no_verdict_and_anothers_is_left_alone(tmp_path, content, is_kept):
    (file := tmp_path / "history.json").write_text(content)
    run = after("p", tmp_path)
    assert (run.exit_status, len(run.warnings), file.read_text() == content) == (0, 1, is_kept)
