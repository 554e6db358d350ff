import re
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

TESTS = Path(__file__).parents[1]


def set_up(pacts, more=""):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    pacts.write(".env", "PASSWORD=green-fingers")
    command = f"'\"{sys.executable}\" -m nursery {port}'"
    pacts.write("pacts.toml", f"base_url = 'http://127.0.0.1:{port}'\n[app]\ncommand = {command}\n{more}")


RESET = """Test: A password is reset
URL: /admin/
Send a POST request to "/api/keepers" with {"username": "${name}", "email": "${inbox}"}
Click "Forgotten your login credentials?"
Type "${inbox}" into Email address
Click Reset my password
I should receive an email containing "${name}"
Click the link in the email
Type "${PASSWORD}" into New password
Type "${PASSWORD}" into Confirm password
Click Change my password
Click Log in
Log in with username "${name}" and password "${PASSWORD}"
Verify the page shows "Welcome, ${name}"
Examples:
| name |
| ash |
| birch |
| cedar |
| damson |
"""


def test_four_workers_each_reset_a_password_through_their_own_mail(pacts):
    set_up(pacts, "[mail]\nsink = true")
    done = pacts("run", pacts.write("reset.txt", RESET), "--workers", 4, "--timeout", 30, PYTHONPATH=str(TESTS))
    assert [test["verdict"] for test in pacts.results] == ["pass"] * 4, done.stdout + done.stderr
    assert not list((pacts.folder / ".pacts/mail").iterdir())
    written = "".join(file.read_text() for file in pacts.folder.rglob("*.json"))
    assert "/reset/" in written
    assert not re.search(r"-[0-9a-f]{32}", written)


def test_a_suite_with_one_login_a_shared_step_and_a_table(pacts):
    set_up(pacts)
    shutil.copytree(TESTS / "nursery/specs", pacts.folder / "specs")
    done = pacts("run", "specs", "--workers", 2, PYTHONPATH=str(TESTS))
    assert done.returncode == 0, done.stdout + done.stderr
    assert [test["verdict"] for test in pacts.results] == ["pass"] * 7
    with closing(sqlite3.connect(pacts.folder / "nursery.db")) as data:
        assert data.execute("select count(*) from django_session").fetchone() == (1,)
        plants = data.execute(
            "select p.name, b.name, pots, hardy from nursery_plant p join nursery_bed b on b.id = bed_id"
        )
        assert sorted(plants) == [
            ("Lords and ladies", "South", 0, 0),
            ("Love-in-a-mist", "North", 0, 0),
            ("Mint", "North", 1, 0),
            ("Mint, apple", "Glasshouse", 1, 0),
            ("Rosemary", "South", 0, 0),
            ("Rue", "North", 1, 1),
            ("Sage", "North", 25, 0),
        ]
