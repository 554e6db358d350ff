import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_a_suite_with_one_login_a_shared_step_and_a_table(pacts):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    shutil.copytree(TESTS / "nursery/specs", pacts.folder / "specs")
    pacts.write(".env", "PASSWORD=green-fingers")
    pacts.write(
        "pacts.toml", f"base_url = 'http://127.0.0.1:{port}'\n[app]\ncommand = '\"{sys.executable}\" -m nursery {port}'"
    )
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
