"""One browser for all the short runs of a test process. Starting one for each costs more than the run."""

import atexit
import os
import signal
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from lighter_browser import COSTLY_FEATURE
from pacts.browser.executable import ensure_browser
from processes import eventually

# Those of Playwright's own flags that a page could notice, and those that keep the browser off the network.
_FLAGS = f"""--headless --no-sandbox --hide-scrollbars --disable-smooth-scrolling --disable-popup-blocking --disable-dev-shm-usage
--disable-background-timer-throttling --disable-renderer-backgrounding --disable-back-forward-cache --no-first-run
--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4
--disable-features={COSTLY_FEATURE}
--disable-background-networking --disable-component-update --disable-sync --disable-quic --remote-debugging-port=0""".split()


@cache
def shared_browser():
    """Its address, for `--connect`."""
    profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    command = [ensure_browser(os.environ.get("PACTS_BROWSER_PATH")), *_FLAGS, f"--user-data-dir={profile.name}"]
    browser = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
    atexit.register(profile.cleanup)
    atexit.register(os.killpg, browser.pid, signal.SIGKILL)
    told = Path(profile.name, "DevToolsActivePort")
    port = eventually(lambda: told.exists() and told.read_text().partition("\n")[0])
    return f"http://127.0.0.1:{port}"
