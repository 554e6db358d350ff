"""`pacts look`."""

import json

from page_cases import run_cases
from PIL import Image

PAGE = """<title>Pots [red]</title><nav><a href=#s x=shop>Shop</a></nav><h1>Pots</h1>
<table><tr><th>Pot<th>Litres<th></tr><tr><td>Jug<td>2<td><button x=jug>Edit</button>
<tr><td>Urn<td>9<td><button x=urn>Edit</button></table>
<label>Litres <input type=number x=litres></label><label>Clay <select x=clay><option>Red<option>White</select></label>
<label><input type=checkbox x=fired> Fired</label><button disabled>Ship</button><button hidden>Unseen</button>
<button x=bare style="width:30px;height:30px"></button><div style="height:900px"></div><p>Key: tok-123456</p>"""


def test_each_control_gets_a_step_that_works_on_it(pacts, site, tmp_path):
    done = pacts("look", site.put("looked-at", PAGE), "--json", "--screenshot", "p.jpg", API_TOKEN="tok-123456")
    seen = json.loads(done.stdout)
    assert (seen["regions"], seen["collections"][0]["columns"]) == (["navigation", "page"], ["Pot", "Litres"])
    steps = [each["step"] for each in seen["controls"]]
    assert steps[2] == 'Click Edit in the row for "Urn"'
    ran = run_cases([{"name": "all-its-steps", "page": PAGE, "steps": "\n".join(steps)}], site, tmp_path)
    [each] = ran.values()
    assert (each.result.verdict, len(steps)) == ("pass", 8)
    assert [click for click in each.clicks if click in ("shop", "jug", "urn", "bare")] == ["shop", "jug", "urn", "bare"]
    assert (each.values["litres"], each.values["clay"]) == ("1", "White")
    assert Image.open(tmp_path / "p.jpg").height > 1000


def test_the_tree_shows_the_page_after_the_given_steps(pacts, site):
    url = site.put("behind-a-door", "<title>[red]</title><button onclick=\"this.textContent='Leave'\">Enter</button>")
    shown = pacts("look", url, "--after", "Click Enter").stdout
    assert "[red]" in shown
    assert "Click Leave" in shown
    refused = pacts("look", url, "--after", "Click Exit", "--timeout", "1")
    assert (refused.returncode, "Click Exit" in refused.stderr) == (2, True)
