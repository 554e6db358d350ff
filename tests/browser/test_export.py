import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pacts.demo import example_specs
from pacts.demo.shop import serving


def pytest_on(pacts, *arguments, **environment):
    return pacts.pytest("exported", "-p", "no:pacts", *arguments, **environment).stdout


def sources(pacts):
    return "\n".join(file.read_text("utf-8") for file in (pacts.folder / "exported").rglob("*.py"))


PAGE = """<table><thead><tr><th>Item<th>Stock<th></thead><tr><td>Blue mug XL<td><input value=1><td><button x=decoy>Edit</button>
<tr><td>Blue mug<td><input x=stock><td><button x=edit onclick="setTimeout(() => fetch('slow').then(() => note.innerHTML = SAID), 50)">Edit</button></table>
<label>Password <input type=password x=password></label> <label>Size <select x=size><option>Small<option>Large</select></label>
<iframe title=Card srcdoc="<button onclick=parent.saw('pay')>Pay</button>"></iframe>
<button onclick="if (confirm('Sure?')) saw('wiped')">Wipe</button><p id=note></p><script>const SAID = '%s'</script>"""
ROUTES = {"slow": {"delay": 0.4}}
SPECS = """Test: Edit a row
Set Stock to 5 in the row for "Blue mug"
Type "${PASSWORD}" into Password
Select "Large" from Size
Click Pay
Click Wipe and accept the confirmation
If "Tour" is shown, click Skip
Click Edit in the row for "Blue mug"
Expected: The page shows "Total $10"

Test: No error
Click Edit in the row for "Blue mug"
Expected: The page does not show "Failed"
"""


def test_exported_tests_do_the_same_and_fail_on_a_wrong_page(pacts, site):
    pacts.write("a.txt", f"URL: {site.put('export', PAGE % 'Total $10', ROUTES)}\n{SPECS}")
    pacts.write("pacts.toml", "timeout = 3")
    assert pacts("run", "a.txt", PASSWORD="hunter22").returncode == 0
    by_pacts = site.clicks["export"], site.values["export"]
    assert pacts("export", "a.txt", PASSWORD="hunter22").returncode == 0
    assert "hunter22" not in sources(pacts)
    assert '# Select "Large" from Size' in sources(pacts)
    subprocess.run([sys.executable, "-m", "ruff", "check", "--isolated", "exported"], cwd=pacts.folder, check=True)
    site.put("export", PAGE % "Total $10", ROUTES)
    assert "2 passed" in pytest_on(pacts, PASSWORD="hunter22")
    assert (site.clicks["export"], site.values["export"]) == by_pacts
    site.put("export", PAGE % "Total $100. Failed <i hidden>Total $10</i>", ROUTES)
    assert "2 failed" in pytest_on(pacts, PASSWORD="hunter22")


SECTIONS = """<p>Delivery</p><details><summary x=decoy>Deliveryman</summary>Bo</details>
<details><summary x=delivery><i aria-hidden=true>chevron</i><p>Delivery</p></summary>Tuesday</details>
<details hidden><summary>Returns</summary></details><details><summary x=returns>Returns</summary>Free</details>"""


def test_a_section_is_found_though_an_icon_runs_into_its_title(pacts, site):
    pacts.write("a.txt", f"URL: {site.put('sections', SECTIONS)}\nExpand Delivery\nExpand Returns")
    pacts.write("pacts.toml", "timeout = 3")
    assert pacts("run", "a.txt").returncode == pacts("export", "a.txt").returncode == 0
    site.put("sections", SECTIONS)
    assert "1 passed" in pytest_on(pacts)
    assert site.clicks["sections"] == ["delivery", "returns"]


WRONG = """<p>1,250.00 EUR</p><label>Toppings <select multiple><option>Ham<option selected>Olives</select></label>
<label>Blood <select x=blood><option>-<option>A-</select></label><button>Wipe</button><iframe srcdoc="Declined"></iframe>"""


def test_near_misses_fail_and_no_secret_is_written(pacts, site):
    steps = [
        'I see "250.00 EUR"',
        '"Ham" is selected in the Toppings dropdown',
        'Select "A+" from Blood',
        "Click Wipe and accept the confirmation",
        'I do not see "Declined"',
    ]
    tests = (
        "".join(f"Test: T\n{step}\n" for step in steps)
        + 'Test: T\nI see "Bearer {token}"\nData:\n| token |\n| tok-99812 |'
    )
    pacts.write("a.txt", f"URL: {site.put('near', WRONG)}\n{tests}")
    pacts.write("pacts.toml", "timeout = 1")
    assert pacts("export", "a.txt").returncode == 0
    assert "tok-99812" not in sources(pacts)
    assert "6 failed" in pytest_on(pacts, SPEC_PASSWORD="tok-99812")
    assert not site.values["near"]


def test_what_cannot_be_exported_is_reported_and_fails(pacts, site):
    pacts.write(
        "a.txt", f"URL: {site.put('gap', '<canvas></canvas>')}\nClick at 10, 10 in the canvas\nTest: B\nFrobnicate"
    )
    done = pacts("export", "a.txt")
    assert (done.returncode, done.stdout.count("Not exported")) == (1, 2)
    assert "a.txt:2: Click at 10, 10 in the canvas: its control is painted" in done.stdout
    assert "2 failed" in pytest_on(pacts)
    pacts.write("exported/pages.py", "# mine")
    assert "--force" in pacts("export", "a.txt").stderr
    assert (pacts.folder / "exported/pages.py").read_text() == "# mine"


def test_the_demo_shop(pacts):
    specs = [example_specs() / name for name in ("cart.txt", "checkout.txt", "sign-in.txt")]
    with serving() as shop:
        assert pacts("run", *specs, "--base-url", shop.url).returncode == 0
        assert "SPEC_PASSWORD=" in pacts("export", *specs).stdout
        assert "3 passed" in pytest_on(pacts, "--base-url", shop.url, SPEC_PASSWORD="open-sesame")


TWINS = tomllib.loads(Path(__file__).with_name("export_cases.toml").read_text("utf-8"))

# A short timeout ends the failing checks sooner. The clicks before them must not meet it on a busy machine.
UNHURRIED = "@pytest.fixture(autouse=True)\ndef _unhurried(context, _watched):\n    context.set_default_timeout(4000)\n"


def failures_of(pacts, site, cases, side, timeout):
    """Each case's failure message and traceback, or None."""
    for case in cases:
        routes = TWINS["routes"] | case.get("routes", {})
        url = site.put(case["name"], case["page"].replace("@", case[side]), routes)
        pacts.write(f"specs/{case['name']}.txt", f"URL: {url}\n" + case["steps"].replace("{case}", case["name"]))
    pacts.write("pacts.toml", f"timeout = {timeout}")
    assert (done := pacts("export", "specs")).returncode == 0, done.stdout
    if side == "broken":
        pacts.write("exported/conftest.py", (pacts.folder / "exported/conftest.py").read_text() + UNHURRIED)
    pytest_on(pacts, "--junitxml", "junit.xml", "--tb", "short")
    tests = {each.get("classname"): each for each in ElementTree.parse(pacts.folder / "junit.xml").iter("testcase")}
    return {case["name"]: tests[f"exported.test_{case['name'].replace('-', '_')}"].findtext("*") for case in cases}


def test_each_sound_twin_passes(pacts, site):
    failures = failures_of(pacts, site, TWINS["case"], "sound", 10)
    assert {name: failure for name, failure in failures.items() if failure} == {}


@pytest.mark.parametrize(("is_patient", "timeout"), [(False, 1), (True, 3)])
def test_each_broken_twin_fails_at_its_last_step_for_its_cause(pacts, site, is_patient, timeout):
    cases = [case for case in TWINS["case"] if case.get("patient", False) == is_patient]
    failures = failures_of(pacts, site, cases, "broken", timeout)
    for case in cases:
        failure = failures[case["name"]] or "It passed."
        assert case["cause"] in failure, (case["name"], failure)
        file, line = failure.split(":")[:2]
        assert "    # " not in "".join((pacts.folder / file).read_text().splitlines()[int(line) :]), failure


PHONE = """<button onpointerdown="said.innerText = event.pointerType + ' ' + innerWidth">Open</button><p id=said></p>
<meta name=viewport content="width=device-width"><meta http-equiv=Content-Security-Policy content="script-src 'unsafe-inline'">
<script>document.title = new Date().toLocaleDateString('sv')</script>"""


@pytest.mark.own_driver
def test_the_device_and_the_time_zone_are_the_runs(pacts, site):
    steps = 'Click Open\nThe page shows "touch 412"\nThe page title is "${today}"'
    pacts.write("телефон.txt", f"URL: {site.put('phone', PHONE)}\n{steps}")
    pacts.write("pacts.toml", 'device = "pixel 7"\ntimezone = "Pacific/Kiritimati"')
    assert pacts("export", "телефон.txt").returncode == 0
    # These two zones never have the same date.
    assert "1 passed" in pytest_on(pacts, TZ="Pacific/Pago_Pago")
