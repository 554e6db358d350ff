"""A program that runs the application's command, and ends all of it when its own standard input closes.

PACTS holds the other end of that pipe, so the application goes however PACTS does, even by SIGKILL.
It exits with the command's status if that fails. It is run by its path, and imports nothing of PACTS.
"""

from __future__ import annotations

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil

STOPPING_SECONDS = 5
POLL_SECONDS = 0.02


def _members(shell: psutil.Process) -> set[psutil.Process]:
    """Its descendants, and those that a shell has left behind in our session."""
    found: set[psutil.Process] = set()
    for process in psutil.process_iter() if hasattr(os, "getsid") else ():
        with suppress(OSError):
            found |= {process} if os.getsid(process.pid) == os.getpid() != process.pid else set()
    with suppress(psutil.Error):
        found |= {*shell.children(recursive=True), shell}
    return found


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _stop(shell: psutil.Process) -> None:
    members = _members(shell)
    for member in members:
        with suppress(psutil.Error):
            member.terminate()
    end = time.monotonic() + STOPPING_SECONDS
    while any(map(_is_alive, members)) and time.monotonic() < end:
        time.sleep(POLL_SECONDS)
    for member in members | _members(shell):
        with suppress(psutil.Error):
            member.kill()


def supervise(command: str) -> int:
    shell = psutil.Popen(command, shell=True, stdin=subprocess.DEVNULL)
    parent = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    parent.start()
    # A command that ends well may have left its server running in the background.
    while parent.is_alive() and not shell.poll():
        parent.join(POLL_SECONDS)
    status = shell.poll() or 0
    _stop(shell)
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(supervise(sys.argv[1]))
