"""Passwords go through every place and encoding that a page has, and must come out nowhere."""

import base64
import re
import zipfile

from PIL import Image
from stand_in_model import draft, found

# Each has a word that no encoding but base 64 and hex can change.
SECRET, TYPED, UNREACHED = "s3cre?&t <Zebra>/é", "typed#Walrus 77", "Unreached-Gecko"
ECHO = """<label>Code <input id=c></label> <label>Word <input type=password id=w></label> <button onclick="go()">Send</button>
<p id=out role=alert class=error style="position:absolute;top:200px;left:0;margin:0;font-size:30px"></p>
<div id=more style="margin-top:300px"></div> <p>Issued: <b>Issued-Narwhal-5</b></p>
<script>function go() {
  out.textContent = document.title = `Wrong: ${c.value} ${w.value}`;
  const bytes = (text) => String.fromCharCode(...new TextEncoder().encode(text));
  for (const value of [c.value, w.value]) {
    const forms = [value.toUpperCase(), encodeURI(value), escape(value), encodeURIComponent(encodeURIComponent(value)),
      JSON.stringify(JSON.stringify(value)), CSS.escape(value), ...["", "a", "bo"].map((user) => btoa(bytes(`${user}:${value};`)))];
    console.error(forms.slice(0, 6).join(" "));
    console.error(forms.slice(6).join(" "), "x".repeat(150), value);
    const link = Object.assign(document.createElement("a"), {href: `/t/${value}`, title: forms[7]});
    link.append(value.slice(0, 9), Object.assign(document.createElement("i"), {textContent: value.slice(9)}));
    more.append(link, forms.join(" "));
    fetch(`api/${value}`, {method: "POST"});
  }
  more.append(Object.assign(document.createElement("a"), {href: `#/${c.value}`, textContent: "Onward"}));
  history.pushState(0, "", `at/${w.value}?` + new URLSearchParams({code: c.value}));
  throw new Error(c.value);
}</script>"""


def telltales():
    words = ["Zebra", "Walrus", "Gecko", "Narwhal", "s3cre", "/typed"]
    aligned = (
        base64.b64encode(b"\0" * shift + word.encode())[4:-4].decode() for word in (SECRET, TYPED) for shift in range(3)
    )
    return [*words, *(letters[2:10] for letters in aligned)]


def test_a_secret_is_in_no_output_and_no_request_to_a_model(pacts, site, model):
    model.says(lambda data: found() if "why" in data else {"explanation": str(data)} if "summary" in data else draft())
    steps = f'Remember Issued as NEW_TOKEN\nType "${{API_TOKEN}}" into Code\nType "{TYPED}" into Word\nClick Send\n'
    red = f'Click "Retry now"\nType "{UNREACHED}" into Word'
    pacts.write("a.txt", f"URL: {site.put('echo', ECHO)}\nTest: green\n{steps}Click Onward\nTest: red\n{steps}{red}")
    options = ("-v", "--timeout", "2", "--explain", "--shard", "1/1")
    ended = pacts("run", "a.txt", *options, API_TOKEN=SECRET, GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY="summary.md")
    assert [test["verdict"] for test in pacts.results] == ["pass", "fail"]
    assert ended.stdout.startswith("Where the rules need help, steps and page text go to the model")
    files = [file for file in pacts.folder.rglob("*") if file.is_file() and file.name != "a.txt"]
    expected = {"results.json", "report.html", "junit.xml", "rca.md", "summary.md", "echo.json", "locator-updates.json"}
    assert expected <= {file.name for file in files}
    assert len(model.requests) == 2
    places = {"console": ended.stdout + ended.stderr, "model": "".join(model.requests)}
    places |= {file: f"{file.name} {file.read_text('utf-8', 'replace')}" for file in files if file.suffix != ".jpg"}
    for place, text in places.items():
        text = re.sub(r"data:image/jpeg;base64,[^\"]*", "", text).lower()
        assert not [word for word in telltales() if word.lower() in text], place
    assert "Wrong: •••" in places[pacts.folder / "pacts-results/results.json"]
    picture = Image.open(pacts.folder / "pacts-results" / pacts.results[1]["screenshot"])
    assert picture.convert("L").crop((4, 204, 400, 230)).getextrema()[1] < 60


def test_a_trace_with_a_secret_is_flagged(pacts, site):
    url = site.put("traced", ECHO)
    pacts.write("a.txt", f'URL: {url}\nTest: open\nType "x" into Code\nTest: secret\nType "${{PIN}}" into Code')
    ended = pacts("run", "a.txt", "--trace", "--var", "PIN=81726", "--secret", "PIN")
    assert all(zipfile.is_zipfile(pacts.folder / "pacts-results" / test["trace"]) for test in pacts.results)
    assert re.findall(r"(\S+) holds a secret", ended.stdout) == [pacts.results[1]["trace"]]
