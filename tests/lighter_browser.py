"""Chromium builds a new frame and compositor for each page of a site, which is a third of the cost of loading a small one."""

import os
import shlex
from pathlib import Path

from pacts.browser.executable import ensure_browser

COSTLY_FEATURE = "RenderDocument"
# Chromium heeds only the last list of features, so Playwright's own is extended.
_SCRIPT = """#!/bin/sh
for flag; do
  shift
  case $flag in --disable-features=*) flag=$flag,{feature};; esac
  set -- "$@" "$flag"
done
exec {browser} "$@"
"""


def lighter_browser(folder: Path) -> Path:
    """The program to name in PACTS_BROWSER_PATH."""
    browser, program = ensure_browser(os.environ.get("PACTS_BROWSER_PATH")), folder / "chromium"
    program.write_text(_SCRIPT.format(feature=COSTLY_FEATURE, browser=shlex.quote(browser)))
    program.chmod(0o700)
    return program
