import pytest


@pytest.mark.parametrize("arguments", [["--help"], ["plan", "a.txt"]])
def test_no_heavy_import(pacts, arguments):
    pacts.write("a.txt", "Go to /\nClick Save")
    done = pacts(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert (done.returncode, "typer" in imported) == (0, True)
    assert not imported & {"langgraph", "playwright", "google"}
