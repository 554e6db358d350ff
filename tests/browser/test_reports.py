import html
import json
import re
from xml.etree import ElementTree

from pacts.browser.executable import installed_program
from pacts.settings import load
from playwright.sync_api import expect, sync_playwright

HOSTILE = "<script>window.ran = 1</script> [a](b) *c* ]]> \x1b[31m"


def test_a_pass_on_retry_is_flaky_and_keeps_the_first_cause(pacts, site):
    class FailsOnce(dict):
        def get(self, key, default=None):
            return self.pop(key, default)

    page = "<button onclick=\"fetch('api', {method: 'POST'}).then((r) => r.ok && this.after('Done'))\">Go</button>"
    pacts.write(
        "a.txt", f'URL: {site.put("flaky", page, {"api": FailsOnce(status=503)})}\nClick Go\nI should see "Done"'
    )
    assert pacts("run", "a.txt", "--retries", "2", "--timeout", "1").returncode == 0
    test = pacts.results[0]
    assert (test["verdict"], test["attempts"], test["rca"]["category"]) == ("flaky", 2, "server_error")


def test_advice_is_a_sentence_that_works(pacts, site):
    url = site.put(
        "advice",
        "<ul><li>Al <button x=al>Delete</button><li>Bo <button>Delete</button></ul><button x=in>Log in</button>",
    )
    pacts(
        "run",
        pacts.write("a.txt", f"URL: {url}\nTest: a\nClick Delete\nTest: b\nClick the Sign in button"),
        "--timeout",
        "1",
    )
    advice = [test["rca"]["next_step"] for test in pacts.results]
    assert advice == ['Click Delete for "Al"', 'Click "Log in"']
    assert pacts("run", pacts.write("a.txt", "\n".join([f"Go to {url}", *advice]))).returncode == 0
    assert site.clicks["advice"] == ["al", "in"]


def test_reports_group_causes_keep_text_as_text_and_work_by_keyboard(pacts, site):
    down = site.put("down", routes={"": {"status": 503, "html": "<h1>Down</h1>"}})
    up = site.put("up", f"<h1>{html.escape(HOSTILE)}</h1>")
    tests = [f"Test: outage {number}\nURL: {down}\nClick Item{number}" for number in range(3)]
    tests += [f'Test: {HOSTILE}\nURL: {up}\nVerify the heading is "x"', f"Test: fine\nURL: {up}\nReload"]
    ended = pacts(
        "run", pacts.write("a.txt", "\n".join(tests)), "--timeout", "1", "--workers", "2", GITHUB_ACTIONS="true"
    )
    out = pacts.folder / "pacts-results"
    assert "\x1b" not in ended.stdout
    assert ended.stdout.count("::error file=a.txt,line=") == 4
    assert ElementTree.parse(out / "junit.xml").getroot().attrib.items() >= {"tests": "5", "failures": "4"}.items()
    assert r"&lt;script&gt;window.ran = 1&lt;/script&gt; \[a\](b) \*c\*" in (
        out / pacts.results[3]["rca_file"]
    ).read_text("utf-8")

    first = (out / "report.html").read_bytes()
    (out / "report.html").unlink()
    assert pacts("report").returncode == 0
    assert (out / "report.html").read_bytes() == first
    assert json.loads((out / "results.json").read_text("utf-8"))["schema"] == 1

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=installed_program(load({}, search=False).browser_path)
        ).new_page(offline=True)
        page.goto((out / "report.html").as_uri())
        assert page.evaluate("window.ran") is None
        expect(page.locator(".cause")).to_have_count(2)
        expect(page.locator(".cause").first.locator(".test")).to_have_count(3)
        assert page.locator("img").first.evaluate("(image) => image.naturalWidth") == 1280
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".test:visible")).to_have_text([re.compile("fine")])
        light = page.evaluate("getComputedStyle(document.body).backgroundColor")
        page.get_by_role("button", name="Switch theme").press("Enter")
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
