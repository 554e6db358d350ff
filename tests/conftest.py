import gc
import os
import signal

import pytest
from command import Command
from hypothesis import settings
from local_site import LocalSite
from pacts.domain.secrets import SECRETS
from stand_in_model import StandIn

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would every command that a test starts and means to interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # and under nohup, a hang-up


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """Exported tests take long and cannot be split, so they must not be left for the end."""
    items.sort(key=lambda item: ("browser" not in item.path.parts, item.path.name != "test_export.py"))
    for item in items:
        if item.path.name == "test_model_service.py":  # it takes seconds to import the model libraries
            item.add_marker(pytest.mark.xdist_group("model-libraries"))


def pytest_collection_finish():
    """The collector would go over all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(scope="session")
def site():
    with LocalSite() as server:
        yield server


@pytest.fixture
def pacts(tmp_path):
    return Command(tmp_path)


@pytest.fixture(scope="session", autouse=True)
def no_real_model():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GEMINI_", "GOOGLE_", "OPENAI_", "LANGSMITH_"))]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def driver_compiled_once(tmp_path_factory):
    """Playwright's driver is a Node program, and is started many times."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NODE_COMPILE_CACHE", str(tmp_path_factory.mktemp("node")))
        yield


@pytest.fixture(autouse=True)
def no_secrets_of_other_tests():
    SECRETS.forget()


@pytest.fixture
def model(monkeypatch):
    with StandIn() as server:
        monkeypatch.setenv("GEMINI_API_KEY", "not-a-real-key")
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
        yield server
