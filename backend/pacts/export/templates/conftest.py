"""Finds a browser: PACTS_BROWSER_PATH, else one that is installed, else Playwright's download."""

import os
import shutil

import pytest

# isort: split
from support.watching import SELECTOR_ENGINE, watching

BASE_URL = None
TIMEOUT_SECONDS = 10
BROWSER = "chromium"
DEVICE = None
CONTEXT = {}
HEADLESS_SHELLS = ()
BROWSERS = ()

collect_ignore = ["files"]  # an upload may be named like a test


def pytest_configure(config):
    config.option.browser = config.option.browser or [BROWSER]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name, browser_channel):
    is_headed = browser_type_launch_args.get("headless") is False
    known = BROWSERS if is_headed else HEADLESS_SHELLS + BROWSERS
    found = os.environ.get("PACTS_BROWSER_PATH")
    if not found and browser_name == "chromium" and not browser_channel:
        found = next(filter(shutil.which, known), None)
    program = {"executable_path": shutil.which(found) or found} if found else {}
    return browser_type_launch_args | program


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, playwright, browser_name):
    devices = {name.lower(): device for name, device in playwright.devices.items()}
    if DEVICE and DEVICE.lower() not in devices:
        pytest.fail(f"There is no device `{DEVICE}`.", pytrace=False)
    device = dict(devices[DEVICE.lower()]) if DEVICE else {}
    if browser_name == "firefox":  # it has no mobile mode
        device.pop("is_mobile", None)
    return {"base_url": BASE_URL} | device | CONTEXT | browser_context_args


@pytest.fixture(scope="session", autouse=True)
def _selectors(playwright):
    playwright.selectors.register("seen", SELECTOR_ENGINE)


@pytest.fixture(autouse=True)
def _watched(context, browser_context_args):
    with watching(context, TIMEOUT_SECONDS, browser_context_args):
        yield
