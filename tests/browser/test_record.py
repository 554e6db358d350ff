import asyncio
import json
import os
import re
import signal
import subprocess
import sys

import pytest
from pacts.browser.executable import ensure_browser
from pacts.demo.shop import serving
from pacts.settings import load
from person import recording
from playwright.sync_api import sync_playwright


def recorded(pacts, url, act):
    async def main():
        async with asyncio.timeout(120), recording(url, pacts.folder / "spec.txt") as person:
            await act(person, person.page)

    asyncio.run(main())
    return [re.sub(r"^\d+\. ", "", line) for line in (pacts.folder / "spec.txt").read_text("utf-8").splitlines()[4:]]


def replay(pacts, **environment):
    done = pacts("run", "spec.txt", "--timeout", 5, **environment)
    assert pacts.results[0]["verdict"] == "pass", done.stdout
    return pacts.results[0]["steps"]


def stored(pacts):
    files = (pacts.folder / "locators").glob("*.json")
    return {name: memory for file in files for name, memory in json.loads(file.read_text("utf-8"))["elements"].items()}


def test_the_demo_shop(pacts):
    async def act(person, page):
        await person.click(page.get_by_role("link", name="Sign in"))
        await person.type("demo", page.get_by_label("Username"))
        await person.press("Tab")
        await person.type("open-sesame")
        await person.press("Enter")
        await person.check(page.get_by_text("Signed in as"))
        for name in ("Trail Mug", "Trail Mug XL"):
            card = page.locator("article, li").filter(has=page.get_by_text(name, exact=True))
            await person.click(card.get_by_role("button"))
        await person.click(page.get_by_role("link", name="Cart"))
        await person.click(page.get_by_role("row", name="Trail Mug XL").get_by_role("button", name="Remove"))
        await person.click(page.get_by_role("link", name="Checkout").or_(page.get_by_role("button", name="Checkout")))
        await person.click(page.get_by_label("Express"))
        await person.tool("Undo")
        await person.click(page.get_by_label("Gift wrap"))
        await person.check(page.get_by_label("Gift wrap"))

    with serving() as shop:
        steps = recorded(pacts, shop.url, act)
        assert steps == [
            'Click "Sign in"',
            'Type "demo" into Username',
            'Type "${PASSWORD}" into Password',
            "Press Enter",
            'Verify the page shows "Signed in as demo"',
            'Click "Add to cart" for "Trail Mug"',
            'Click "Add to cart" for "Trail Mug XL"',
            "Click Cart",
            'Click Remove in the row for "Trail Mug XL"',
            "Click Checkout",
            "Tick Gift wrap",
            "Verify Gift wrap is checked",
        ]
        assert "open-sesame" not in json.dumps(stored(pacts))
        replay(pacts, PASSWORD="open-sesame")


WIDGETS = """<table><tr><th>Item<th></tr>
<tr><td>Blue mug XL<td><button x=decoy>Edit</button><tr><td>Blue mug<td><button x=edit>Edit</button></table>
<label>Notes <textarea x=notes></textarea></label> <label>Size <select x=size><option>Small<option>Large</select></label>
<span id=l>Town</span><button role=combobox aria-labelledby=l aria-expanded=false id=town onclick="list.hidden = false">Any</button>
<ul role=listbox id=list hidden onclick="town.textContent = event.target.textContent; saw('town', town.textContent); hidden = true">
<li role=option>Leeds North<li role=option>Leeds</ul>
<p id=host></p><script>host.attachShadow({mode: 'open'}).innerHTML = '<button onclick="saw(`shade`)">Shade</button>'</script>
<iframe title=Card src="{{other-origin}}card"></iframe> <button onclick="window.open('help', 'w', 'width=400')">Help</button>
<button onclick="saw(confirm('Sure?') ? 'yes' : 'no')">Wipe</button> <button ondblclick="saw('twice')">Report</button>"""
ROUTES = {
    "card": {"html": "<label>Number <input x=number></label><button x=pay>Pay</button>"},
    "help": {"html": "<button onclick=\"saw('read'); setTimeout(() => window.close(), 200)\">Got it</button>"},
    "last": {"html": "<h1>The end</h1><button x=finish>Finish</button>"},
}


def test_widgets_frames_popups_and_navigation(pacts, site):
    url = site.put("widgets", WIDGETS, ROUTES)

    async def act(person, page):
        page.on("dialog", lambda dialog: asyncio.ensure_future(dialog.accept()))
        await person.click(page.get_by_role("button", name="Edit").last)
        await person.type('Say "hi"x', page.get_by_label("Notes"))
        await person.press("Backspace", "Enter", "a", "Tab", "ArrowDown")
        await person.click(page.get_by_role("combobox", name="Town"))
        await person.click(page.get_by_role("option", name="Leeds", exact=True))
        await person.click(page.get_by_text("Shade"))
        await person.type("42", page.frame_locator("iframe").get_by_label("Number"))
        await person.click(page.frame_locator("iframe").get_by_text("Pay"))
        async with page.expect_popup() as opening:
            await person.click(page.get_by_text("Help"))
        await person.click((popup := await opening.value).get_by_text("Got it"))
        while not popup.is_closed():
            await person.pause()
        await person.click(page.get_by_text("Wipe"))
        await person.click(page.get_by_text("Report"), click_count=2)
        await page.goto(url + "last")
        await person.pause()
        await person.click(page.get_by_text("Finish"))

    assert recorded(pacts, url, act) == [
        'Click Edit in the row for "Blue mug"',
        'Type "Say \\"hi\\"" into Notes',
        "Press Enter",
        'Type "a"',
        'Select "Large" from Size',
        'Select "Leeds" from Town',
        "Click Shade",
        'Type "42" into Number',
        "Click Pay",
        "Click Help",
        'Click "Got it"',
        "Click Wipe",
        "Accept the confirmation",
        "Double-click Report",
        "Go to /widgets/last",
        "Click Finish",
    ]
    by_hand = site.clicks["widgets"], site.values["widgets"]
    assert by_hand[0] == ["edit", "shade", "pay", "read", "yes", "twice", "finish"]
    assert stored(pacts)["Shade"]["trail"]["pattern"] == "direct"
    site.put("widgets", WIDGETS, ROUTES)
    replay(pacts)
    assert (site.clicks["widgets"], site.values["widgets"]) == by_hand


def board(margin=0, shift=0, shape="arc(x + 20, 100, 12, 0, 7)"):
    """A round control beside the word Pump, and its twin beside Drain."""
    return f"""<canvas id=c width=520 height=240 style="margin: {margin}px"></canvas><script>
    const pen = c.getContext('2d'), places = {{Pump: 40 + {shift}, Drain: 330}}; pen.font = '22px sans-serif';
    pen.fillText('Start', 40, 200);
    for (const [word, x] of Object.entries(places)) {{ pen.fillText(word, x + 50, 108); pen.beginPath(); pen.{shape}; pen.fill() }}
    c.onclick = (e) => saw(e.offsetY > 170 ? 'start' : Object.keys(places).find((word) => Math.abs(e.offsetX - places[word] - 20) < 13) ?? 'miss');
    </script>"""


def test_a_nameless_canvas_control_is_named_and_found_after_it_moves(pacts, site):
    async def act(person, page):
        page.on("dialog", lambda dialog: asyncio.ensure_future(dialog.accept("pump switch")))
        await person.click_at(68, 108)
        await person.click_at(72, 200)

    assert recorded(pacts, site.put("board", board()), act) == ['Click "pump switch"', 'Click "Start"']
    assert stored(pacts)["pump switch"]["picture"]["anchor"]["text"] == "Pump"
    for page, strategy in ((board(margin=90), "coordinates"), (board(margin=30, shift=70), "vision_ocr")):
        site.put("board", page)
        assert replay(pacts)[0]["strategy"] == strategy
        assert site.clicks["board"] == ["Pump", "start"]
    site.put("board", board(shape="rect(x + 17, 86, 6, 28)"))
    assert pacts("run", "spec.txt", "--timeout", 2).returncode == 1
    assert site.clicks["board"] == []


@pytest.mark.own_driver
def test_ctrl_c_keeps_the_steps_and_nothing_is_overwritten(pacts, site):
    url, program = site.put("stop", "<button x=save>Save</button>"), ensure_browser(load({}, search=False).browser_path)
    with sync_playwright() as playwright:
        profile = pacts.folder / "profile"
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=["--remote-debugging-port=0"]
        )
        endpoint = "http://127.0.0.1:" + (profile / "DevToolsActivePort").read_text().split()[0]
        command = [sys.executable, "-m", "pacts", "record", url, "-o", "spec.txt", "--connect", endpoint]
        with context.expect_page(timeout=60_000) as opening:
            recorder = subprocess.Popen(
                command, cwd=pacts.folder, stdout=subprocess.PIPE, text=True, start_new_session=True
            )
        with recorder:
            try:
                opening.value.locator("pacts-toolbar").wait_for()
                opening.value.mouse.click(25, 18)
                next(line for line in recorder.stdout if "Click Save" in line)
            finally:
                os.killpg(recorder.pid, signal.SIGINT)  # as a terminal does, to the driver too
            assert recorder.wait(60) == 0
    assert list(stored(pacts)) == ["Save"]
    assert "pass --force" in pacts("record", url, "-o", "spec.txt").stderr
    assert (pacts.folder / "spec.txt").read_text().endswith("1. Click Save\n")


def test_each_password_has_its_own_variable_and_no_key_is_written(pacts, site, monkeypatch):
    monkeypatch.setenv("API_KEY", "sk-live-12345")

    async def act(person, page):
        for word in ("wrong", "right"):
            await person.type(word, page.get_by_label("PIN"))
            await person.click(page.get_by_text("Try"))
        await person.check(page.get_by_text("Your key"))

    page = "<label>PIN <input type=password id=p></label><button onclick=\"p.value = ''\">Try</button><p>Your key is sk-live-12345"
    assert recorded(pacts, site.put("keys", page), act)[::2] == [
        'Type "${PASSWORD}" into "PIN"',
        'Type "${PASSWORD_2}" into "PIN"',
        'Verify the page shows "Your key is ${API_KEY}"',
    ]


def test_closing_the_window_ends_it(pacts, site):
    async def main():
        async with recording(site.put("close", "<label>Name <input></label>"), pacts.folder / "spec.txt") as person:
            await person.type("Bo", person.page.get_by_label("Name"))
            await person.page.close()
            async with asyncio.timeout(30):
                while not (pacts.folder / "locators").exists():
                    await asyncio.sleep(0.05)

    asyncio.run(main())
    assert (pacts.folder / "spec.txt").read_text().endswith('1. Type "Bo" into Name\n')
