"""Finds a browser program on this machine, or installs one."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from pacts import output
from pacts.domain.problem import UsageError

# The headless shell opens a context three times faster than the full browser, and cannot show a window.
SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
BROWSERS = (
    "google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "microsoft-edge-stable", "chrome", "msedge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)  # fmt: skip
HOW_TO_INSTALL = (
    "No browser was found. Install Chrome, Chromium or Edge, or run `python -m playwright install --with-deps chromium`, "
    "or set PACTS_BROWSER_PATH."
)


def how_to_install(kind: str) -> str:
    other = f"Playwright's {kind} is not installed. Run `python -m playwright install --with-deps {kind}`."
    return HOW_TO_INSTALL if kind == "chromium" else other


def installed_program(named: str | None, headed: bool = False, kind: str = "chromium") -> str | None:
    """None leaves it to Playwright's own download."""
    if named:
        if not (found := shutil.which(named)):
            raise UsageError(f"PACTS_BROWSER_PATH is {named}, which is not a program.")
        return found
    if kind != "chromium":
        return None
    return next(filter(None, map(shutil.which, BROWSERS if headed else SHELLS + BROWSERS)), None)


def ensure_browser(named: str | None) -> str:
    """An installed browser, else Playwright's download, else Debian's package when root."""
    if found := installed_program(named) or _downloaded():
        return found
    output.say("Installing a browser...", is_error=True)
    if _succeeds(sys.executable, "-m", "playwright", "install", "chromium", seconds=180) and (found := _downloaded()):
        return found
    if shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0 and _succeeds("apt-get", "update"):
        for packages in (("chromium", "chromium-headless-shell"), ("chromium",)):
            if _succeeds("apt-get", "install", "-y", *packages) and (found := installed_program(None)):
                return found
    raise UsageError(HOW_TO_INSTALL)


def _downloaded() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def _succeeds(*command: str, seconds: float = 900) -> bool:
    try:
        return (
            subprocess.run(
                command, capture_output=True, stdin=subprocess.DEVNULL, timeout=seconds, check=False
            ).returncode
            == 0
        )
    except subprocess.TimeoutExpired:
        return False
