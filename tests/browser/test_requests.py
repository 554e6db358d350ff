import json

import pytest

pytestmark = pytest.mark.own_browser

SPEC = """Test: Sent
URL: {url}
Set the cookie "sid" to "cookie-value-1"
Send a POST request to "api/login" with {{"user": "${{name}}", "age": ${{age}}, "note": ${{name}}, "password": "fern-9-leaf"}}
Remember the response's "access_token" as got
Send a POST request to "api/form" with the form {{"a": "b & c"}} and the bearer token "${{got}}"
Send a GET request to "api/away"
Verify the response status is 302
Take a screenshot named "After <b>it</b>"
Send a GET request to "api/login"
The response's "access_token" is "other"
"""


def test_what_is_sent_where_and_what_is_kept_of_it(pacts, site):
    routes = {
        "api/login": {"body": '{"access_token": "tok-81bb02c7de"}'},
        "api/form": {},
        "api/away": {"status": 302, "headers": {"Location": f"http://localhost:{site.server_port}/sent/elsewhere"}},
    }
    pacts.write("a.txt", SPEC.format(url=site.put("sent", "<h1>Plots</h1>", routes)))
    done = pacts("run", "a.txt", "--var", 'name=Bo", "admin": "yes', "--var", "age=7", "--header", "X-Team: blue")
    assert pacts.results[0]["rca"]["line"] == 11, done.stdout
    sent = {path: (headers, body) for method, path, headers, body in site.received["sent"] if method == "POST"}
    headers, body = sent["api/login"]
    assert json.loads(body) == {
        "user": 'Bo", "admin": "yes',
        "age": 7,
        "note": 'Bo", "admin": "yes',
        "password": "fern-9-leaf",
    }
    assert (headers["cookie"], headers["x-team"], headers["content-type"]) == (
        "sid=cookie-value-1",
        "blue",
        "application/json",
    )
    assert (sent["api/form"][0]["authorization"], sent["api/form"][1]) == ("Bearer tok-81bb02c7de", b"a=b+%26+c")
    assert "elsewhere" not in {path for _, path, *_ in site.received["sent"]}

    out = pacts.folder / "pacts-results"
    written = done.stdout + "".join(file.read_text("utf-8") for file in out.rglob("*.*") if file.suffix != ".jpg")
    assert not [secret for secret in ("tok-81bb02c7de", "fern-9-leaf", "cookie-value-1") if secret in written]
    (picture,) = filter(None, (step["screenshot"] for step in pacts.results[0]["steps"]))
    assert (out / picture).read_bytes()[:2] == b"\xff\xd8"
    assert "Line 9: Take a screenshot named &quot;After &lt;b&gt;it" in (out / "report.html").read_text("utf-8")


def test_a_response_past_the_limit_is_refused(pacts, site):
    url = site.put("large", "<h1>Plots</h1>", {"all": {"body": "x" * 10_000_001}})
    assert pacts("run", pacts.write("a.txt", f'URL: {url}\nSend a GET request to "all"')).returncode == 1
    assert "limit of 10 MB" in pacts.results[0]["rca"]["summary"]
