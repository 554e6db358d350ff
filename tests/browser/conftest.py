import pytest
from command import Command
from kept_browser import KEPT_BROWSER
from lighter_browser import lighter_browser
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
        KEPT_BROWSER.close()


@pytest.fixture(scope="session")
def lighter(tmp_path_factory):
    return lighter_browser(tmp_path_factory.mktemp("browser"))


@pytest.fixture(autouse=True)
def pages_loaded_cheaply(request, monkeypatch):
    """A marked test has the browser just as a user has it."""
    if not any(map(request.node.get_closest_marker, ("own_browser", "own_driver"))):
        monkeypatch.setenv("PACTS_BROWSER_PATH", str(request.getfixturevalue("lighter")))


@pytest.fixture(autouse=True)
def driver_started_once(request, monkeypatch):
    """A test marked `own_driver` kills or signals processes, or needs its environment to reach the browser."""
    if not request.node.get_closest_marker("own_driver"):
        monkeypatch.setenv("PLAYWRIGHT_NODEJS_PATH", str(request.getfixturevalue("driver")))
