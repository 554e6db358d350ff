import pytest
from command import Command
from shared_browser import shared_browser


@pytest.fixture
def pacts(tmp_path, request):
    """A test marked `own_browser` is about how the browser is started or reached."""
    return Command(tmp_path, None if request.node.get_closest_marker("own_browser") else shared_browser)
