"""The in-page script against Playwright, and the product without its OCR extra."""

import json

from pacts.browser.executable import installed_program
from pacts.browser.script import page_script
from pacts.ocr import RapidReader
from pacts.settings import load
from page_cases import run_cases
from playwright.sync_api import sync_playwright

CONTROLS = """
<button class=c>Save <b>now</b><span hidden>later</span></button> <button class=c aria-label=Close>x</button>
<a class=c href="#a"><img alt=Home src=data:,> page</a> <input class=c type=submit> <input class=c type=image alt=Go>
<label>Town <input class=c></label> <label for=s>Size</label><select class=c id=s><option>Small</select>
<span id=a>Due</span> <span id=b hidden>date</span> <input class=c aria-labelledby="a b"> <textarea class=c title=Notes></textarea>
<input class=c type=search placeholder=Find> <label><input class=c type=checkbox> Gift <i aria-hidden=true>*</i></label>
<input class=c type=range aria-label=Volume> <input class=c type=number title=Count> <div class=c role=tab>Billing</div>
<h2 class=c>Your <em>cart</em></h2> <fieldset class=c><legend>Sender</legend></fieldset>
"""


def test_roles_and_names_agree_with_playwright():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=installed_program(load({}, search=False).browser_path)
        ).new_page()
        page.set_content(CONTROLS)
        page.evaluate(page_script().removesuffix("})()") + "; window.ours = (e) => [roleOf(e), accessibleName(e)] })()")
        controls = page.locator(".c").all()
        assert len(controls) == CONTROLS.count("class=c")
        for control in controls:
            role, name = control.evaluate("(element) => ours(element)")
            assert control.aria_snapshot().startswith(f"- {role} {json.dumps(name)}")


def test_without_ocr_the_report_says_how_to_get_it(site, tmp_path, monkeypatch):
    monkeypatch.setattr(RapidReader, "available", False)
    case = {"name": "no-ocr", "steps": "Click Play", "page": "<canvas></canvas>"}
    assert "[ocr]" in run_cases([case], site, tmp_path, timeout=1)["no-ocr"].result.rca.next_step
