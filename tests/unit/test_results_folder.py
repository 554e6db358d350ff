import errno

import pytest
from pacts import files
from pacts.domain.problem import UsageError
from pacts.report.folder import begin, claimed
from pacts.run_and_report import run_and_report
from pacts.runner.selection import Choice
from pacts.settings import load


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("junit.xml", '<?xml version="1.0"?><testsuites name="unit"/>'),
        ("report.html", "<!doctype html><title>Coverage</title>"),
        ("results.json", '{"tests": []}'),
    ],
)
def test_another_tools_report_is_not_replaced(tmp_path, name, text):
    for _ in range(2):
        with claimed(tmp_path):
            begin(tmp_path)
    (tmp_path / name).write_text(text)
    with pytest.raises(UsageError, match=f"did not write {name}"), claimed(tmp_path):
        pass
    assert (tmp_path / name).read_text() == text


def test_two_runs_cannot_share_a_folder(pacts):
    pacts.write("a.txt", "@skip\nTest: a\nGo to http://127.0.0.1:1/")
    with claimed(pacts.folder / "pacts-results"):
        refused = pacts("run", "a.txt")
    assert (refused.returncode, "Another run is writing" in refused.stderr) == (2, True)
    assert pacts("run", "a.txt").returncode == 0


def test_a_disk_that_fills_changes_no_status(tmp_path, monkeypatch):
    def fsync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    room = iter(range(3))  # for the reports that say that the run has begun
    monkeypatch.setattr(files.os, "fsync", fsync)
    (tmp_path / "a.txt").write_text("@skip\nTest: a\nGo to http://127.0.0.1:1/")
    run = run_and_report(Choice([tmp_path / "a.txt"]), load({"out": tmp_path / "out"}, search=False), is_quiet=True)
    assert run.exit_status == 0
    assert "No space left" in run.warnings[-1]
    assert "has not finished" in (tmp_path / "out/results.json").read_text()
    assert 'errors="1"' in (tmp_path / "out/junit.xml").read_text()
    assert not list(tmp_path.rglob("*.part"))
