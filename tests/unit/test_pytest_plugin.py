"""The plugin, in this process. No step here can be understood, so each test that is run fails, and no browser starts."""

import pytest

ROWS = "Test: Plain\nFrobnicate\n\nTest: Find\nFrobnicate {word}\nData:\n| word |\n"
PYTHON_TEST = "def test_nothing(): pass"


@pytest.fixture
def call(pacts, monkeypatch, capsys):
    pacts.write("project/pytest.ini", "[pytest]")
    pacts.folder /= "project"
    monkeypatch.chdir(pacts.folder)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def call(*arguments):
        # The second plugin would collect this whole process's garbage, several times for each call.
        plugins = ("-p", "pacts.pytest_plugin", "-p", "no:unraisableexception")
        call.status = pytest.main([*plugins, "-q", "--import-mode=importlib", *arguments])
        return "".join(capsys.readouterr())

    return call


def names(output):
    return [line.partition("::")[2] for line in output.splitlines() if "::" in line]


@pytest.mark.parametrize(
    ("rows", "again"),
    [
        ("| oak |\n| elm |", ["Plain", "Find [row 2]"]),
        ("| yew |\n| oak |\n| elm |", ["Plain", "Find [row 3]"]),
        ("| oak |\n| fir |", ["Plain", "Find [row 1]", "Find [row 2]"]),
    ],
    ids=["same", "moved", "edited"],
)
def test_lf_runs_the_rows_that_failed(pacts, call, rows, again):
    pacts.write("specs/a.txt", ROWS + "| oak |\n| elm |")
    assert "2 failed" in call("--pacts", "specs/a.txt::Plain", "specs/a.txt::Find [row 2]")
    pacts.write("specs/a.txt", ROWS + rows)
    for _ in range(2):
        assert names(call("--pacts", "specs", "--lf", "--collect-only")) == again


def test_lf_finds_a_renamed_failure_and_remembers_one_that_was_left_out(pacts, call):
    for name in "abc":
        pacts.write(f"specs/{name}.txt", f"Test: {name.upper()}\nFrobnicate")
    call("--pacts", "specs/a.txt", "specs/b.txt")
    pacts.write("specs/b.txt", "Test: New\nFrobnicate")
    call("--pacts", "specs/a.txt")
    assert names(call("--pacts", "specs", "--lf", "--collect-only")) == ["A", "New"]


def test_no_secret_is_in_pytests_cache(pacts, call):
    steps = 'Test: Enter with Zq7wombat\nFrobnicate\nType "Zq7wombat" into Password\nType {password} into Key\n'
    pacts.write("a.txt", steps + "Data:\n| password |\n| Xk4heron |")
    assert "1 failed" in call("--pacts", "a.txt")
    cached = "".join(file.read_text("utf-8") for file in pacts.folder.glob(".pytest_cache/v/*/*"))
    assert ("Enter with •••" in cached, "Zq7wombat" in cached, "Xk4heron" in cached) == (True, False, False)


def test_listed_paths_are_collected_beside_testpaths(pacts, call):
    pacts.write("pytest.ini", "[pytest]\ntestpaths = tests\npacts_paths = specs")
    pacts.write("tests/test_a.py", PYTHON_TEST)
    pacts.write("specs/a.txt", "Test: A\nFrobnicate")
    assert names(call("--collect-only")) == ["test_nothing", "A"]
    assert names(call("--collect-only", "tests")) == ["test_nothing"]


@pytest.mark.parametrize(("listed", "message"), [("spces", "spces, which does not exist"), ("tests", "No spec files")])
def test_listed_paths_without_specs_are_refused(pacts, call, listed, message):
    pacts.write("pytest.ini", f"[pytest]\npacts_paths = {listed}")
    pacts.write("tests/test_a.py", PYTHON_TEST)
    assert message in call()
    assert call.status == pytest.ExitCode.USAGE_ERROR


def test_what_is_not_collected_is_said(pacts, call):
    pacts.write("tests/test_a.py", PYTHON_TEST)
    assert "PACTS No spec files" in call("--pacts", "tests")
    pacts.write("tests/a.txt", "Test: A\nFrobnicate")
    pacts.write("tests/prices.csv", "item,price\nbolt,3\n")
    assert "tests/prices.csv" in call("--pacts", "tests")
    assert any(
        "tests/prices.csv" in line for line in (pacts.folder / "pacts-results/results.json").read_text().split("\n")
    )


@pytest.mark.parametrize(("given", "encoding"), [("test_a.txt", "cp1252"), (".", "utf-16")])
def test_doctest_keeps_off_specs(pacts, call, given, encoding):
    (pacts.folder / "test_a.txt").write_text('Test: A\nClick "Crème brûlée à la carte"', encoding)
    pacts.write("test_b.rst", ">>> 1\n1")
    assert names(call("--pacts", given, "test_b.rst", "--doctest-glob=test*", "--collect-only")) == ["A", "test_b.rst"]


def test_every_result_is_kept_outside_the_rootdir(pacts, call):
    pacts.write("../far/a.txt", "".join(f"Test: {name}\nFrobnicate\n" for name in ("Two", "Two", "Two (2)")))
    pacts.write("../far/b.txt", "Test: Two\nFrobnicate")
    pacts.write("c.txt", "Test: Near\nFrobnicate")
    call("--pacts", "--rootdir=.", "c.txt", "../far/a.txt", "../far/b.txt")
    assert [test["name"] for test in pacts.results] == ["Near", "Two", "Two", "Two (2)", "Two"]
    again = call("--pacts", "--rootdir=.", ".", "../far", "--lf", "--collect-only")
    assert sorted(names(again)) == ["Near", "Two", "Two", "Two (2)", "Two (3)"]


@pytest.mark.parametrize("option", ["--setup-plan", "--setup-only", "--fixtures", "--collect-only"])
def test_an_option_that_runs_nothing_keeps_the_reports(pacts, call, option):
    pacts.write("a.txt", "Test: A\nFrobnicate")
    call("--pacts", "a.txt")
    call("--pacts", "a.txt", option)
    assert [test["verdict"] for test in pacts.results] == ["invalid"]


def test_only_the_option_asks_for_reruns(pacts, call):
    pacts.write("a.txt", "Test: A\nTags: flaky\nFrobnicate")
    for options, attempts in ((["-m", "tag_flaky"], 1), (["--reruns", "2"], 3)):
        call("--pacts", "a.txt", "-p", "pytest_rerunfailures", *options)
        assert [(test["verdict"], test["attempts"]) for test in pacts.results] == [("invalid", attempts)]
