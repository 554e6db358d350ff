"""One Playwright driver for the runs of a test process. Starting one, and warming it up, costs more than a short run."""

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright._impl._driver import compute_driver_executable

HERE = Path(__file__).parent


@contextmanager
def shared_driver() -> Iterator[Path]:
    """The program to name in PLAYWRIGHT_NODEJS_PATH."""
    node, cli = compute_driver_executable()
    with tempfile.TemporaryDirectory() as folder:
        address, program = f"{folder}/socket", Path(folder, "node")
        relay = shlex.join([sys.executable, "-IS", str(HERE / "driver_relay.py"), address])
        program.write_text(f'#!/bin/sh\nexec {relay} "$@"\n')
        program.chmod(0o700)
        command = [node, str(HERE / "shared_driver.js"), cli, address]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:
            assert driver.stdout.readline()
            yield program
