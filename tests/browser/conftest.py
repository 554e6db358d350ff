import pytest
from command import Command
from shared_browser import shared_browser
from shared_driver import shared_driver


@pytest.fixture
def pacts(tmp_path, request):
    """A test marked `own_browser` is about how the browser is started or reached."""
    return Command(tmp_path, None if request.node.get_closest_marker("own_browser") else shared_browser)


@pytest.fixture(scope="session")
def driver():
    with shared_driver() as program:
        yield program


@pytest.fixture(autouse=True)
def driver_started_once(request, monkeypatch):
    """A test marked `own_driver` kills or signals processes, or needs its environment to reach the browser."""
    if not request.node.get_closest_marker("own_driver"):
        monkeypatch.setenv("PLAYWRIGHT_NODEJS_PATH", str(request.getfixturevalue("driver")))
