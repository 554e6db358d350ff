import json
import sys

import pytest
from processes import free_port, is_listening


@pytest.mark.own_browser
@pytest.mark.own_driver
def test_each_verdict_in_one_run(pacts, site):
    url = site.put("verdicts", "<button x=go>Go</button><button x=stop>Stop</button>")
    tests = {
        "pass": "Click Go",
        "fail": "Click Gone\nClick Stop",
        "invalid": "Click Stop\nWobble it",
        "unverified": "Hover over Go\nExpected: it all looks fine",
        "blocked": f"Go to http://127.0.0.1:{free_port()}/",
    }
    pacts.write("all.txt", "\n".join(f"Test: {name}\nURL: {url}\n{steps}" for name, steps in tests.items()))
    ended = pacts("run", "all.txt", "--timeout", "2", "--workers", "2", "--log-json")
    assert ended.returncode == 1
    assert [test["verdict"] for test in pacts.results] == list(tests)
    assert [step["status"] for step in pacts.results[1]["steps"]] == ["fail", "skipped"]
    assert site.clicks["verdicts"] == ["go"]
    assert "all.txt:6" in ended.stdout
    assert "\x1b" not in ended.stdout
    assert {json.loads(line)["event"] for line in ended.stderr.splitlines()} == {"step", "test"}


def test_the_application_is_started_and_stopped(pacts):
    port = free_port()
    pacts.write("index.html", "<h1>Up</h1>")
    command = f"'{sys.executable}' -m http.server {port} --bind 127.0.0.1"
    pacts.write("pacts.toml", f'base_url = "http://127.0.0.1:{port}"\n[app]\ncommand = "{command}"')
    assert pacts("run", pacts.write("a.txt", 'I should see "Up"')).returncode == 0
    assert not is_listening(port)


def test_healing_can_be_turned_off(pacts, site):
    url = site.put("no-healing", "<details><summary>Advanced</summary><button x=reset>Reset</button></details>")
    pacts.write("a.txt", f"Go to {url}\nClick Reset")
    assert pacts("run", "a.txt", "--max-heal-rounds", "0", "--timeout", "1").returncode == 1
    assert (pacts.results[0]["heal_rounds"], site.clicks["no-healing"]) == (0, [])
    assert pacts("run", "a.txt").returncode == 0
    assert (pacts.results[0]["verdict"], site.clicks["no-healing"]) == ("healed", ["reset"])


@pytest.mark.own_browser
def test_demo_plays_its_three_acts_from_any_folder(pacts):
    ended = pacts("demo")
    assert ended.returncode == 0, ended.stdout
    assert all(words in ended.stdout for words in ("5 pass", "5 healed", "POST /api/orders answered 500"))
