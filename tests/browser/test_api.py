import asyncio

import pacts as api
import pytest
from pacts.browser.executable import ensure_browser
from pacts.settings import load
from playwright.async_api import async_playwright
from playwright.sync_api import expect, sync_playwright

PAGE = """<label>Name <input x=name></label><button x=decoy>Save all</button><p>Ticket <b id=no>T-41</b></p>
<button onclick="if (confirm('Sure?')) fetch('slow').then(() => this.after('Saved')); else saw('dismissed')">Save</button>
<a href="other" target=_blank>Help</a>"""
ROUTES = {"slow": {"delay": 0.7}, "other": {"html": "<h1>Help pages</h1>"}}


@pytest.fixture
def program(pacts, monkeypatch):
    monkeypatch.chdir(pacts.folder)
    return ensure_browser(load({}).browser_path)


def test_english_and_playwright_take_turns_on_one_page(site, program, pacts):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        do = api.steps(page, variables={"WHO": "Bo"}, timeout=3)
        page.goto(site.put("api", PAGE, ROUTES))
        do("Type ${WHO} into Name")
        expect(page.get_by_label("Name")).to_have_value("Bo")
        page.get_by_role(
            "button", name="Save", exact=True
        ).click()  # Playwright dismisses the dialog, as it always does
        do("""
            Click Save and accept the dialog
            Remember the text of css=#no as ticket
        """)
        assert do["ticket"] == "T-41"
        with pytest.raises(api.StepError, match="Saved") as failure:
            do('The page does not show "Saved"')
        assert failure.value.category == "assertion_failed"
        with pytest.raises(api.StepError, match="not understood"):
            do("Frobnicate")
        do('Click Help\nI see "Help pages"')
        assert page.context.pages[1].locator("h1").inner_text() == "Help pages"
        assert api.run(pacts.write("a.txt", f"URL: {page.url}\nClick Save all"))
    assert site.clicks["api"] == ["dismissed", "decoy"]


def test_an_async_page_that_is_already_open(site, program):
    async def main():
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(executable_path=program)).new_page()
            await page.goto(site.put("async-api", PAGE, ROUTES))
            do = await api.async_steps(page)
            await do("Type Al into Name")
            return await page.get_by_label("Name").input_value()

    assert asyncio.run(main()) == "Al"


def test_run_is_false_when_red(site, program, pacts, capsys):
    pacts.write("a.txt", 'URL: ./\nTest: A\nClick Save all\nTest: B\nI see "${WHAT}"')
    result = api.run("a.txt", base_url=site.put("run-api", PAGE), variables={"WHAT": "Gone"}, timeout=1)
    assert (bool(result), result.exit_status, capsys.readouterr().out) == (False, 1, "")
    assert [(test.verdict, test.category) for test in result.tests] == [("pass", None), ("fail", "assertion_failed")]
    with pytest.raises(api.UsageError, match="does not exist"):
        api.run("gone.txt")
