from pathlib import Path

import pytest
from pacts.domain.problem import UsageError
from pacts.domain.results import Run, TestResult, Verdict
from pacts.runner.selection import Choice, select
from pacts.runner.step_library import load_library
from pacts.settings import load

SPECS = "@smoke\nTest: Pay by card\nClick A\n\nTest: Pay cash\nTags: smoke, slow\nClick B\nClick C\n\nTest: Refund\nClick D\n"


@pytest.fixture
def chosen(pacts, monkeypatch):
    monkeypatch.chdir(pacts.folder)
    pacts.write("a.txt", SPECS)
    return lambda *paths, last=None, **given: select(
        Choice([Path(path) for path in paths or ["."]], **given), load({}), last
    )


@pytest.mark.parametrize(
    ("paths", "given", "names"),
    [
        ((), {"tags": ["@Smoke"]}, ["Pay by card", "Pay cash"]),
        ((), {"tags": ["smoke+slow"]}, ["Pay cash"]),
        ((), {"tags": ["other,smoke"], "skip_tags": ["slow"]}, ["Pay by card"]),
        ((), {"tags": ["@smoke and not @slow"]}, ["Pay by card"]),
        ((), {"tags": ["NOT (smoke or slow)"]}, ["Refund"]),
        ((), {"tags": ["not smoke, smoke + slow"]}, ["Pay cash", "Refund"]),
        ((), {"skip_tags": ["@slow or @other"]}, ["Pay by card", "Refund"]),
        ((), {"skip_tags": [""]}, ["Pay by card", "Pay cash", "Refund"]),
        ((), {"names": ["refund", "pay*card"]}, ["Pay by card", "Refund"]),
        (("a.txt:7",), {}, ["Pay cash"]),
        (("a.txt:2", "a.txt:10"), {}, ["Pay by card", "Refund"]),
    ],
)
def test_filters(chosen, paths, given, names):
    assert [spec.name for spec in chosen(*paths, **given).specs.values()] == names


def test_a_filter_that_fits_nothing_is_an_error(chosen):
    with pytest.raises(UsageError, match="Their tags are: slow, smoke"):
        chosen(tags=["smoek"])
    with pytest.raises(UsageError, match="I from 1 to N"):
        chosen(shard="0/2")


@pytest.mark.parametrize("text", ["smoke slow", "smoke and", "(smoke", "smoke)", "not", "+", "a\\b"])
def test_tags_that_are_no_expression_are_refused(chosen, text):
    with pytest.raises(UsageError, match="--skip-tag cannot read"):
        chosen(skip_tags=[text])


def test_a_tag_may_have_brackets_in_it(chosen, pacts):
    pacts.write("b.txt", "Test: Known\nTags: bug(12)\nClick A")
    assert [spec.name for spec in chosen(tags=["@bug(12)"]).specs.values()] == ["Known"]


def test_a_tag_that_no_test_has_is_named(chosen):
    assert chosen(tags=["smoke"], skip_tags=["slow or slwo"]).warnings == [
        "--skip-tag names `slwo`, which no test has."
    ]
    assert chosen(tags=["smoke"], skip_tags=["slow"]).warnings == []


def test_python_steps_on_another_drive(pacts, monkeypatch):
    def on_windows(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    file = pacts.folder / pacts.write("own.py", "import pacts\n@pacts.step('Rest')\ndef rest(): pass")
    with monkeypatch.context() as patch:
        patch.setattr("os.path.relpath", on_windows)
        library = load_library([file])
    assert [shared.file for shared in library.shared] == [file]


def test_a_steps_file_that_exits_is_no_green_run(chosen, pacts):
    pacts.write("pacts.toml", "steps = ['own.py']")
    pacts.write("own.py", "import sys\nsys.exit(0)")
    with pytest.raises(UsageError, match=r"own\.py:2: SystemExit"):
        chosen()


def test_the_last_run_gives_failures_and_lengths(chosen):
    last = Run(
        (TestResult("Pay by card", "a.txt", 2, Verdict.PASS, 10), TestResult("Refund", "a.txt", 10, Verdict.FAIL, 900))
    )
    assert [spec.name for spec in chosen(last=last, last_failed=True).specs.values()] == ["Pay cash", "Refund"]
    assert chosen(last=last).longest_first() == [[2], [3], [1]]


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_shards_hold_each_test_once(chosen, count):
    assert sorted(number for index in range(count) for number in chosen(shard=f"{index + 1}/{count}").specs) == [
        1,
        2,
        3,
    ]


def test_environments_and_dotenv(pacts, monkeypatch):
    monkeypatch.chdir(pacts.folder)
    monkeypatch.setenv("OUTER", "shell")
    pacts.write(
        "pacts.toml",
        'base_url = "http://a"\n[vars]\nA = 1\nB = 2\n[env.qa]\nbase_url = "http://${HOST}"\nvars = { B = 3 }',
    )
    pacts.write(".env", "HOST=b\nOUTER=file\nexport WORD='$a #b'\n")
    pacts.write(".env.qa", "HOST=c")
    settings = load({"env": "qa"})
    assert (load({}).base_url, settings.base_url) == ("http://a", "http://c")
    assert [settings.variables[name] for name in ("A", "B", "OUTER", "WORD")] == ["1", "3", "shell", "$a #b"]
    with pytest.raises(UsageError, match="It has: qa"):
        load({"env": "live"})
    pacts.write(".env", "A=1\n\nwhat is this")
    with pytest.raises(UsageError, match=r"\.env:3: "):
        load({})


@pytest.mark.parametrize(
    "given", [{"viewport": "wide"}, {"timezone": "Mars/Base"}, {"browser": "lynx"}, {"proxy": "x"}]
)
def test_a_wrong_browser_setting_names_its_option(given):
    with pytest.raises(UsageError, match=f"^--{next(iter(given))}: "):
        load(given, search=False)
