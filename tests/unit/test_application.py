"""Starting and stopping the application, with real processes and no browser."""

import json
import shlex
import sys
from xml.etree import ElementTree

import pytest
from pacts.domain.problem import Stopped
from pacts.runner.application import application
from pacts.settings import load
from processes import Child, eventually, free_port, is_listening

SERVER = """import http.server, pathlib, signal, sys, time
def end(*_):
    time.sleep(0.5)
    pathlib.Path("stopped well").touch()
    sys.exit()
signal.signal(signal.SIGTERM, end)
http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), http.server.SimpleHTTPRequestHandler).serve_forever()
"""


@pytest.fixture
def port(pacts):
    pacts.write("server.py", SERVER)
    return free_port()


def settings_for(pacts, url, command, more=""):
    pacts.write("pacts.toml", f'base_url = "{url}"\n[app]\ncommand = {json.dumps(command)}\n{more}')
    return load({}, pacts.folder / "pacts.toml")


def serving(port):
    return f"{shlex.quote(sys.executable)} server.py {port}"


@pytest.mark.parametrize("ending", ["; true", " &"], ids=["under a shell", "in the background"])
def test_a_server_is_given_time_to_stop(pacts, port, ending):
    with application(settings_for(pacts, f"http://bo:word@127.0.0.1:{port}/café au lait", serving(port) + ending)):
        assert is_listening(port)
    assert not is_listening(port)
    assert (pacts.folder / "stopped well").exists()


def test_a_server_that_is_already_up_is_used_only_on_request(pacts, site):
    url = site.put("older-build", "<h1>Old</h1>")
    with (
        pytest.raises(Stopped, match="did not start already answers"),
        application(settings_for(pacts, url, "touch ran")),
    ):
        pass
    with application(settings_for(pacts, url, "touch ran", "reuse = true")):
        assert not (pacts.folder / "ran").exists()


def test_the_server_ends_with_a_parent_that_is_killed(pacts, port):
    settings_for(pacts, "http://127.0.0.1:1", serving(port))  # it never answers there, so the run waits
    with Child(pacts.folder, "run", pacts.write("a.txt", "Click Go")) as run:
        eventually(lambda: is_listening(port))
        run.kill()
        eventually(lambda: not run.family())


def test_an_application_that_does_not_start_blocks_every_test_in_new_reports(pacts, port):
    settings_for(pacts, f"http://127.0.0.1:{port}", "echo no database for $SEED_PASS; exit 4")
    ended = pacts("run", pacts.write("a.txt", "Test: a\nClick Go\nTest: b\nClick Stop"), SEED_PASS="Ott3r-pool")
    assert ended.returncode == 3
    assert "status 4.\nno database for •••" in ended.stderr
    assert [(test["verdict"], test["rca"]["category"]) for test in pacts.results] == [
        ("blocked", "site_unreachable")
    ] * 2
    assert ElementTree.parse(pacts.folder / "pacts-results/junit.xml").getroot().get("errors") == "2"
