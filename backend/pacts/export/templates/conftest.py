"""Finds a browser: PACTS_BROWSER_PATH, else one that is installed, else Playwright's download."""

import os
import shutil

import pytest
from playwright.sync_api import expect

BASE_URL = None
TIMEOUT_SECONDS = 10
CONTEXT = {}
HEADLESS_SHELLS = ()
BROWSERS = ()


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
def browser_context_args(browser_context_args, playwright):
    device = playwright.devices.get(CONTEXT.get("device"), {})
    own = {name: value for name, value in CONTEXT.items() if name != "device"}
    return {"base_url": BASE_URL} | device | own | browser_context_args


@pytest.fixture(autouse=True)
def _patient(context):
    """Sets the time limit, and lets `settle` know of the requests that are under way."""
    context.set_default_timeout(TIMEOUT_SECONDS * 1000)
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    context.under_way = under_way = set()
    context.on("request", under_way.add)
    context.on("requestfinished", under_way.discard)
    context.on("requestfailed", under_way.discard)
