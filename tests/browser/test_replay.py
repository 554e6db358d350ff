import pytest


@pytest.fixture
def snapshot(pacts, site):
    page = "<label>Key <input></label><p>Rent <button>Pay</button><p>Gas <button>Pay</button><h2>Help</h2><p>None yet"
    pacts.write("a.txt", f'URL: {site.put("replay", page)}\nType "${{API_KEY}}" into Key\nClick Pay under Help')
    assert pacts("run", "a.txt", "--timeout", "0.5", "--var", "API_KEY=fern-71-otter").returncode == 1
    (file,) = pacts.folder.glob("pacts-results/tests/*/snapshot.json")
    return file


def test_a_failed_step_is_replayed_with_no_browser(pacts, snapshot):
    assert "fern-71" not in snapshot.read_text("utf-8")
    missed = pacts("replay", snapshot, PACTS_BROWSER_PATH="none")
    assert (missed.returncode, missed.stdout.splitlines()[0]) == (1, "Click Pay under Help")
    assert 'button "Pay" next to "Rent" is not under Help' in missed.stdout
    found = pacts("replay", snapshot, "Click Pay next to Gas")
    assert (found.returncode, 'is the button "Pay" next to "Gas"' in found.stdout) == (0, True)
    held, broken = (pacts("replay", snapshot, f'The page shows "{words}"') for words in ("None yet", "All paid"))
    assert (held.returncode, "Saw: None yet" in held.stdout, broken.returncode) == (0, True, 1)
    assert '"Frobnicate" is not understood' in pacts("replay", snapshot, "Frobnicate").stderr

    for content, cause in (("{", "cannot be replayed"), ('{"document": {}, "version": 9}', "version 9")):
        refused = pacts("replay", pacts.write("bad.json", content))
        assert (refused.returncode, "bad.json" in refused.stderr, cause in refused.stderr) == (2, True, True)
