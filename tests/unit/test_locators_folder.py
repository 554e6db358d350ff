"""The locators folder. `released/` holds files as the first release wrote them, and is never to be made again."""

import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from pacts.cli.heal import heal
from pacts.domain.memory import Observation
from pacts.domain.problem import UsageError
from pacts.pom import documents
from pacts.pom.store import PageObjects
from pacts.report.results_file import read_results
from pacts.runner.selection import Choice, select
from pacts.settings import load

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Path("locators")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def holds(read, stored):
    """Whether all that the file had was read. Keys may have been added since."""
    if isinstance(stored, dict):
        return all(key in read and holds(read[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


def test_the_releases_files_open_whole(folder):
    read = {
        "locators/door.json": asdict(documents.read_page(folder, "/door")),
        "locators/healing_log.json": [asdict(each) for each in documents.read_log(folder)],
        "locators/plans/rewrites.json": {"version": 1, "rewrites": [*map(asdict, documents.read_rewrites(folder))]},
        "results/results.json": asdict(read_results(Path("results"))),
    }
    assert [name for name, value in read.items() if not holds(value, json.loads(Path(name).read_bytes()))] == []


def test_the_releases_results_serve_as_the_last_run(folder):
    again = select(Choice([Path("door.txt")], last_failed=True), load({}), read_results(Path("results")))
    assert [spec.name for spec in again.specs.values()] == ["Greeting [row 1]", "Greeting [row 2]"]


def seen_again(repair):
    return repair.file, Observation(repair.page, repair.element, repair.memory, None, 1, repair.step, repair.why)


def test_an_update_stores_a_pending_repair_and_never_a_rejected_one(folder):
    pending, rejected = documents.read_log(folder)
    PageObjects(folder).save([seen_again(pending), seen_again(rejected)], accept_repairs=True)
    elements = documents.read_page(folder, "/door").elements
    assert (elements[pending.element], elements[rejected.element].reached_by) == (pending.memory, ())
    assert [entry.status for entry in documents.read_log(folder)] == ["accepted", "rejected"]


def test_a_repair_that_cannot_be_logged_is_not_stored(folder):
    store, repair = PageObjects(folder), documents.read_log(folder)[0]
    (folder / documents.LOG_NAME).write_text("<<<<<<< HEAD")
    before = contents(folder)
    store.save([seen_again(repair)], accept_repairs=True)
    assert contents(folder) == before
    assert "healing_log.json is damaged" in store.warnings[0]


def test_writers_lose_no_entry_and_leave_no_lock(folder, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "door.json"))  # no temporary folder can be used
    repair, files = documents.read_log(folder)[0], contents(folder).keys()

    def save(number):
        PageObjects(folder).save([seen_again(replace(repair, element=str(number)))], accept_repairs=False)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, range(16)))
    assert len(documents.read_log(folder)) == 2 + 16
    assert contents(folder).keys() == files


def test_a_lock_is_open_to_other_users_and_is_not_waited_for_without_end(folder, monkeypatch):
    monkeypatch.setattr(documents, "LOCK_SECONDS", 0)
    with documents.locked(folder), ThreadPoolExecutor(1) as pool:
        assert (folder / documents.LOCK_NAME).stat().st_mode & 0o666 == 0o666
        with pytest.raises(UsageError, match="locators cannot be written: another process has held"):
            pool.submit(heal, folder, accept=["1"]).result()
    heal(folder, accept=["1"])
    assert documents.read_log(folder)[0].status == "accepted"


@pytest.mark.parametrize("use", [PageObjects, heal])
def test_a_folder_that_cannot_be_read_is_named(folder, use):
    with pytest.raises(UsageError, match=r"^The locators folder door\.txt cannot be read: Not a directory\.$"):
        use(Path("door.txt"))
    use(Path("not-made-yet"))
    assert not Path("not-made-yet").exists()


def test_stored_plans_that_cannot_be_reached_are_named(folder):
    assert PageObjects(folder).warnings == []
    shutil.rmtree(folder / "plans")
    (folder / "plans").touch()
    assert "rewrites.json cannot be read: Not a directory" in PageObjects(folder).warnings[0]
