import json

import pytest
from pacts.domain.results import Verdict, exit_status


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [("pass healed flaky skipped", 0), ("blocked invalid fail", 1), ("blocked unverified", 2), ("pass blocked", 3)],
)
def test_lowest_non_zero_status_wins(verdicts, status):
    assert exit_status(map(Verdict, verdicts.split())) == status


def test_unverified_may_be_allowed():
    assert exit_status([Verdict.UNVERIFIED], allow_unverified=True) == 0


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["missing.txt"], "", "missing.txt does not exist"),
        (["a.txt", "--var", "X"], "", "NAME=VALUE"),
        (["a.txt", "--timeout", "0"], "", "--timeout: it should be greater than 0"),
        (["a.txt", "--base-url", "shop"], "", "--base-url: it must begin with http"),
        (["a.txt"], "timeot = 3", "Did you mean `timeout`?"),
        (["a.txt"], "timeout = ", "pacts.toml cannot be read"),
    ],
)
def test_a_mistake_gets_one_message(pacts, arguments, settings, message):
    pacts.write("a.txt", "Click Go")
    pacts.write("pacts.toml", settings)
    ended = pacts("run", *arguments)
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert message in ended.stderr


def test_plan_shows_each_reading_and_each_error(pacts):
    pacts.write("a.txt", "1. Click the second link in the footer\n2. Klick Save")
    ended = pacts("plan", "a.txt")
    assert ended.returncode == 2
    assert "click #2 link in (footer)" in ended.stdout
    assert "a.txt:2" in ended.stdout
    assert "Try: Click Save" in ended.stdout
    assert json.loads(pacts("plan", "a.txt", "--json").stdout)["tests"][0]["steps"][0]["within"] == "footer"
