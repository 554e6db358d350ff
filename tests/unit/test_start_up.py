import subprocess
import sys

import pytest


@pytest.mark.parametrize("arguments", [["--help"], ["plan", "a.txt"]])
def test_no_heavy_import(pacts, arguments):
    pacts.write("a.txt", "Go to /\nClick Save")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pacts", *arguments],
        cwd=pacts.folder,
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert (done.returncode, "typer" in imported) == (0, True)
    assert not imported & {"langgraph", "playwright", "google"}
