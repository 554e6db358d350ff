"""Logins, conditions, After steps, custom steps and browser settings, each judged by what the page saw."""

import asyncio
import json
import stat

import pyotp
import pytest
from kept_browser import KEPT_BROWSER
from pacts.runner.selection import Choice, select
from pacts.runner.suite import Suite
from pacts.settings import load
from page_cases import Silent, frugally


@pytest.fixture
def run(pacts, site, monkeypatch, request):
    """Runs a spec file's text on a page, in this process. Returns the results and what was clicked.

    The tests of logins are marked `own_browser`, since a tab that is handed on would prove nothing about new contexts.
    """
    monkeypatch.chdir(pacts.folder)
    name = request.node.originalname

    def go(text, page, routes=None, **given):
        url = site.put(name, page, routes)
        settings = load({"timeout": 3, "llm": "off", "workers": 1} | given)
        choice = Choice([pacts.folder / pacts.write("a.txt", f"URL: {url}\n{text}")])
        go.values = lambda: site.values[name]
        suite = Suite(select(choice, settings), settings, Silent())
        if request.node.get_closest_marker("own_browser"):
            return asyncio.run(suite.run()).tests, site.clicks[name]
        with frugally():
            return KEPT_BROWSER.run(suite).tests, site.clicks[name]

    return go


KEEPERS = {
    "cookie": ("document.cookie = 'who=' + token", "document.cookie.replace('who=', '')"),
    "local": ("localStorage.who = token", "localStorage.who"),
    "session": ("sessionStorage.who = token", "sessionStorage.who"),
}
LOGIN = """Saved login: Log in as {role}
1. Type {role} into User
2. Type "${PASSWORD}" into Password
3. Click Enter
4. The page shows "Hello {role}"
"""


def door(keeper, day=1):
    write, read = KEEPERS[keeper]
    return f"""<main></main><script>
    const [who, day] = (({read}) || '').split('@');
    function enter() {{ const token = user.value + '@{day}'; {write}; saw('login ' + user.value); setTimeout(() => location.reload(), 50) }}
    document.querySelector('main').innerHTML = day === '{day}'
      ? `<h1>Hello ${{who}}</h1><button x="work ${{who}}">Work</button>`
      : '<label>User <input id=user></label><label>Password <input type=password></label><button onclick=enter()>Enter</button>';
    </script>"""


@pytest.mark.parametrize("keeper", KEEPERS)
@pytest.mark.own_browser
def test_each_role_logs_in_once_and_again_when_it_has_expired(run, pacts, keeper):
    pacts.write("logins.steps", LOGIN)
    text = "".join(f"Test: {n}\nLog in as {role}\nClick Work\n" for n, role in enumerate(["ann", "ann", "bob"]))
    text += "Test: Both\nLog in as bob\nLog in as ann\nClick Work"
    given = {"vars": {"PASSWORD": "open-sesame"}, "workers": 3}
    tests, clicks = run(text, door(keeper), **given)
    assert [test.verdict for test in tests] == ["pass"] * 4
    assert sorted(clicks) == ["login ann", "login bob", *["work ann"] * 3, "work bob"]
    saved = list((pacts.folder / ".pacts/logins").glob("*.json"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in saved] == [0o600] * 2
    assert (pacts.folder / ".pacts/.gitignore").read_text() == "*\n"
    tests, clicks = run("Test: A\nLog in as ann\nClick Work\n" * 2, door(keeper, day=2), **given)
    assert clicks == ["login ann", "work ann", "work ann"]
    assert "used the saved login" in [test.steps[0].note for test in tests]


@pytest.mark.own_browser
def test_a_login_is_not_shared_by_values_that_a_condition_hides(run, pacts):
    pacts.write(
        "a.steps",
        'Saved login: Get in\nIf "Enter" is shown, give a name\nI see "Hello"\nShared step: Give a name\nType ${WHO} into User\nClick Enter',
    )
    for who in ("ann", "bob"):
        assert run("Get in\nClick Work", door("cookie"), vars={"WHO": who})[1] == [f"login {who}", f"work {who}"]


@pytest.mark.own_browser
def test_a_login_that_fails_is_not_saved_and_names_both_lines(run, pacts):
    pacts.write("logins.steps", LOGIN)
    page = door("cookie").replace("Hello", "Sorry")
    tests, clicks = run(
        "Test: A\nLog in as ann\nClick Work\n" * 2, page, vars={"PASSWORD": "x1y2"}, workers=2, timeout=1
    )
    assert [(test.verdict, test.rca.line) for test in tests] == [("fail", 3), ("fail", 6)]
    failed = next(step for step in tests[0].steps if step.status == "fail")
    assert (failed.written, failed.source) == ("Log in as ann", "shared step at logins.steps:5")
    assert clicks == ["login ann"] * 2
    assert not list(pacts.folder.glob(".pacts/logins/*.json"))


TOUR = """<button x=decoy>Skip this lesson</button><button x=start>Start</button><template>
<div role=dialog aria-label="Product tour"><p>Welcome!</p><button x=skip onclick="this.parentNode.remove()">Skip</button></div>
</template><script>const show = () => document.body.append(document.querySelector('template').content)</script>"""


@pytest.mark.parametrize(
    ("script", "clicked"),
    [("", []), ("show()", ["skip"]), ("setTimeout(show, 600)", ["skip"]), ("fetch('slow').then(show)", ["skip"])],
)
def test_a_condition_waits_for_the_page(run, script, clicked):
    text = 'Test: A\nIf the tour is shown, click Skip\nClick Start\nTest: B\nIf "Welcome" is not shown, click Start'
    tests, clicks = run(text, f"{TOUR}<script>{script}</script>", {"slow": {"delay": 1.5}}, timeout=5)
    assert [test.verdict for test in tests] == ["pass", "pass"]
    assert clicks == [*clicked, "start", *([] if clicked else ["start"])]


@pytest.mark.parametrize(
    ("page", "clicked"),
    [
        ('<div class="CookieBar_x1">We use biscuits. <button x=ok>OK</button></div>', ["ok"]),
        ('<div class="nocookiejar"><button x=decoy>OK</button></div>', []),
        (
            '<div class="cookie-bar" hidden><button>OK</button></div><div role=dialog>Delete all? <button x=decoy>OK</button></div>',
            [],
        ),
    ],
)
def test_a_described_thing_is_known_by_its_markup(run, page, clicked):
    (test,), clicks = run("If the cookie banner is shown, click OK", page)
    assert (test.verdict, clicks) == ("pass", clicked)


def test_a_guarded_step_still_fails(run):
    (test,), _ = run('If "Start" is shown, click Finish', TOUR, timeout=1)
    assert (test.verdict, test.rca.category) == ("fail", "element_missing")


def test_after_steps_run_whatever_happened_and_hide_nothing(run):
    page = "<button x=tidy>Tidy</button><button x=work>Work</button>"
    text = 'Test: A\nI see "Gone"\nClick Work\nAfter:\nClick Tidy\nTest: B\nClick Work\nAfter:\nI see "Lost"\nTest: C\nClick Work\nAfter:\nFrobnicate'
    tests, clicks = run(text, page, timeout=1)
    assert [(test.verdict, test.rca.line) for test in tests] == [("fail", 3), ("fail", 10), ("invalid", 14)]
    assert [step.status for step in tests[0].steps] == ["fail", "skipped", "pass"]
    assert clicks == ["tidy", "work"]


def test_variables_are_steady_within_a_test_and_an_empty_one_proves_nothing(run, pacts):
    secret = pyotp.random_base32()
    pacts.write(".env", f"OTP={secret}\nEMPTY=\n")
    page = "".join(f"<label>{name} <input x={name}></label>" for name in ("One", "Two", "Code"))
    text = 'Test: A\nType "u{timestamp}" into One\nType u${timestamp} into Two\nType ${totp:OTP} into Code\n'
    (first, second), _ = run(text + 'Test: B\nThe page shows "${EMPTY}"', page, timeout=1)
    values = run.values()
    assert (first.verdict, second.verdict) == ("pass", "fail")
    assert values["One"] == values["Two"]
    assert values["One"][1:].isdigit()
    assert pyotp.TOTP(secret).verify(values["Code"], valid_window=1)
    assert secret not in repr(first)


CUSTOM = """from pacts import step

@step("Reserve {count} seats", remembers="booking")
def reserve(count):
    return f"B-{int(count) * 2}"

@step("The page has {count} buttons")
async def buttons(page, count):
    assert await page.locator("button").count() == int(count)

@step("Give up")
def give_up():
    __import__("pytest").fail("no good")
"""


def test_custom_steps(run, pacts):
    pacts.write("own.py", CUSTOM)
    pacts.write("pacts.toml", 'steps = ["own.py"]')
    text = "Test: A\nReserve 2 seats\nClick ${booking}\nExpected: The page has 2 buttons\nTest: B\nThe page has 3 buttons\nTest: C\nReserve some seats\nTest: D\nGive up"
    tests, clicks = run(text, "<button x=decoy>B-2</button><button x=right>B-4</button>")
    assert [test.verdict for test in tests] == ["pass", "fail", "fail", "fail"]
    assert clicks == ["right"]
    assert "buttons failed at line 9" in tests[1].rca.summary
    assert "ValueError at line 5" in tests[2].rca.summary


def test_waiting_for_a_person_is_blocked_without_one(run):
    (test,), clicks = run("Wait for me to enter the code\nClick Work", "<button x=work>Work</button>", timeout=60)
    assert (test.verdict, test.rca.category, clicks) == ("blocked", "person_needed", [])


def test_the_browser_seems_to_be_what_was_asked(run, pacts):
    pacts.write(
        "pacts.toml", 'locale = "fr-FR"\n[env.phone]\ndevice = "pixel 7"\ntimezone = "Asia/Tokyo"\nlocale = "de-DE"'
    )
    page = """<p style="height: 1500px">No viewport tag, so the page is scaled.</p><button x=decoy>No</button><button x=yes>Yes</button><script>
    saw('seems', JSON.stringify([screen.width, navigator.language, new Date().getTimezoneOffset(), navigator.userAgent.includes('Mobile')]))
    </script>"""
    (test,), clicks = run("Click Yes", page, env="phone")
    assert (test.verdict, clicks) == ("pass", ["yes"])
    assert json.loads(run.values()["seems"]) == [412, "de-DE", -540, True]
