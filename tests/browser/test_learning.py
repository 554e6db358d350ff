"""Page objects and the healing log, through the command."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

OLD = "<h1>Door</h1><button id=enter x=enter>Sign in</button> <button id=join x=join>Sign up</button>"
NEW = OLD.replace("Sign in", "Log in")


@pytest.fixture
def door(pacts, site, request):
    """Runs one spec against whichever page is given, and returns the test's result and what was clicked."""
    name = request.node.name.replace("_", "-").partition("[")[0]

    def run(page, *options, steps="Click Sign in", **environment):
        pacts.write("door.txt", f"URL: {site.put(name, page)}\n{steps}\n")
        run.ended = pacts("run", "door.txt", "--timeout", "2", *options, **environment)
        return pacts.results[0]["verdict"], site.clicks[name]

    return run


def stored(pacts):
    return {file.name: file.read_bytes() for file in (pacts.folder / "locators").glob("*")}


def page_object(pacts):
    return next(file for file in (pacts.folder / "locators").glob("*") if file.name != "healing_log.json")


def log(pacts):
    return json.loads(stored(pacts)["healing_log.json"])


def test_a_repair_is_logged_then_learned(pacts, door):
    door(OLD)
    first = stored(pacts)
    assert b"127.0.0.1" not in b"".join(first.values())
    assert door("<p>Welcome" + OLD) == ("pass", ["enter"])
    assert stored(pacts) == first

    assert door(NEW, "--fail-on-heal") == ("healed", ["enter"])
    assert door.ended.returncode == 1
    assert first.items() <= stored(pacts).items()
    assert [(entry["old"], entry["new"], entry["status"]) for entry in log(pacts)] == [
        ('role=button[name="Sign in"]', 'role=button[name="Log in"]', "pending")
    ]

    assert door(NEW, AUTO_UPDATE_LOCATORS="true") == ("healed", ["enter"])
    assert door(NEW) == ("pass", ["enter"])
    assert pacts.results[0]["heal_rounds"] == 0
    assert [entry["status"] for entry in log(pacts)] == ["accepted"]


def test_a_common_word_as_a_password_does_not_stop_a_repair(door):
    page, steps = (
        "<label>Password <input id=password type=password></label>" + OLD,
        'Type "password" into Password\nClick Sign in',
    )
    door(page, steps=steps)
    assert door(page.replace("Password", "Passphrase"), steps=steps) == ("healed", ["enter"])


def test_a_refusal_changes_nothing(pacts, door):
    door(OLD)
    before = stored(pacts)
    assert door(OLD.replace("Sign in", "Sign out"), "--update-locators") == ("fail", [])
    assert stored(pacts) == before
    assert "says the opposite" in pacts.results[0]["steps"][0]["heal_rounds"][0]["refused"][0]


def test_heal_lists_rewords_and_accepts(pacts, door):
    door(OLD)
    door(NEW)
    assert 'role=button[name="Log in"]' in pacts("heal").stdout
    subprocess.run(["git", "apply"], input=pacts("heal", "--diff").stdout, text=True, cwd=pacts.folder, check=True)
    assert (pacts.folder / "door.txt").read_text().endswith('Click "Log in"\n')
    assert pacts("heal", "--accept", "2").returncode == 2
    assert pacts("heal", "--accept", "1").returncode == 0
    assert door(NEW) == ("pass", ["enter"])


def test_a_rejected_repair_is_not_made_again(pacts, door):
    door(OLD)
    door(NEW)
    pacts("heal", "--reject", "all")
    assert door(NEW) == ("fail", [])


@pytest.mark.parametrize(
    "page",
    [
        NEW,
        OLD + "<div role=dialog style='position:fixed;inset:0'>We use cookies <button x=no>Reject all</button></div>",
    ],
    ids=["renamed", "covered"],
)
def test_no_repair_is_made_while_the_log_cannot_be_read(pacts, door, page):
    door(OLD)
    pacts.write("locators/healing_log.json", "<<<<<<< HEAD\n[]")
    before = stored(pacts)
    assert door(page, "--update-locators") == ("fail", [])
    assert "No repair was tried, because locators/healing_log.json is damaged" in pacts.results[0]["rca"]["summary"]
    assert stored(pacts) == before


def test_a_slow_page_needs_no_log(pacts, door):
    pacts.write("locators/healing_log.json", "<<<<<<< HEAD\n[]")
    late = f"<body><script>setTimeout(() => document.body.innerHTML = '{OLD}', 3500)</script>"
    assert door(late, "--timeout", "10") == ("pass", ["enter"])


def test_an_accepted_reveal_needs_no_heal_round(pacts, door):
    page = f"<details><summary>Members</summary>{OLD}</details>"
    assert door(page, "--update-locators") == ("healed", ["enter"])
    assert door(page) == ("pass", ["enter"])
    assert pacts.results[0]["heal_rounds"] == 0


def test_users_can_extend_the_lexicon(pacts, door):
    door(OLD)
    assert door(OLD.replace("Sign in", "Knock")) == ("fail", [])
    pacts.write("pacts.toml", '[words]\nsame = [["sign in", "knock"]]')
    assert door(OLD.replace("Sign in", "Knock")) == ("healed", ["enter"])


@pytest.mark.parametrize(
    ("pin", "page", "clicked"),
    [
        ("#b", "<button x=a>Submit</button><button id=b x=b>Submit</button>", "b"),
        ("#gone", "<button x=a>Submit</button>", "a"),
        ("##", "<button x=a>Submit</button>", "a"),
        ("#b", "<button x=a>Submit</button><button id=b x=b>Cancel</button>", "a"),
    ],
    ids=["settles-a-tie", "broken", "invalid", "irrelevant"],
)
def test_a_pin(pacts, door, pin, page, clicked):
    pinned = {"version": 1, "page": "/test-a-pin", "elements": {"SubmitButton": {"pin": pin}}}
    pacts.write("locators/test-a-pin.json", json.dumps(pinned))
    assert door(page, steps="Click SubmitButton") == ("pass", [clicked])
    assert json.loads(page_object(pacts).read_text())["elements"]["SubmitButton"]["pin"] == pin


def test_a_damaged_file_is_named_and_kept(pacts, door):
    door(OLD)
    page_object(pacts).write_text("<<<<<<< HEAD")
    assert door(OLD, "--update-locators") == ("pass", ["enter"])
    assert f"{page_object(pacts).name} is damaged" in door.ended.stdout
    assert page_object(pacts).read_text() == "<<<<<<< HEAD"


def test_nothing_is_stored_of_ordinals_failures_or_read_only_runs(pacts, door):
    door(OLD, "--read-only-locators")
    door(OLD, steps="Click the first button")
    door(OLD, steps="Click Sign in\nClick Gone")
    assert not stored(pacts)


def test_memory_does_not_overrule_the_words(door):
    door(OLD)
    assert door("<button id=enter x=enter>Log in</button> <button x=new>Sign in</button>") == ("pass", ["new"])


@pytest.mark.own_browser
def test_processes_do_not_lose_each_others_entries(pacts, site):
    url = site.put("side-by-side", "<button>One</button><button>Two</button><button>Three</button>")
    names = ["One", "Three", "Two"]
    with ThreadPoolExecutor(3) as pool:
        list(
            pool.map(
                lambda name: pacts("run", pacts.write(f"{name}.txt", f"Go to {url}\nClick {name}"), "--out", name),
                names,
            )
        )
    assert list(json.loads(page_object(pacts).read_text())["elements"]) == names
