import asyncio
from itertools import count

import pytest
from pacts.browser.reader import BrowserReader
from page_cases import assert_as_expected, run_cases


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [("Unpaid", {"verdict": "fail", "rca": "assertion_failed", "mentions": 'shows "Unpaid"'}), ("None due", {})],
)
@pytest.mark.parametrize("late_look", [0, 1])
def test_an_absence_is_checked_again_once_a_blank_page_has_drawn(
    drawn, expected, late_look, site, tmp_path, monkeypatch
):
    looks = count()

    async def scene(reader, look=BrowserReader.scene):
        """The page draws after the check has held, and before it is asked whether it is blank."""
        is_held_up = next(looks) == late_look
        while (seen := await look(reader)).blank and is_held_up:
            await asyncio.sleep(0.1)
        return seen

    monkeypatch.setattr(BrowserReader, "scene", scene)
    page = f"<div id=root></div><script>setTimeout(() => root.innerHTML = '<h1>Fines</h1>{drawn}', 2500)</script>"
    case = {
        "name": f"drawn-late-{len(drawn)}-{late_look}",
        "steps": 'The page does not show "Unpaid"',
        "page": page,
    } | expected
    assert_as_expected(case, run_cases([case], site, tmp_path, timeout=6)[case["name"]])
