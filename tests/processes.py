"""Starts the command as a child, and finds the processes that came of it."""

import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import suppress

import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return answer


class Child(subprocess.Popen):
    """Its descendants are known by a mark in their environment, even as orphans."""

    def __init__(self, folder, *arguments, prelude=""):
        self._mark, self._seen = uuid.uuid4().hex, set()
        super().__init__(
            [sys.executable, "-c", f"{prelude}\nimport pacts.cli; pacts.cli.main()", *map(str, arguments)],
            cwd=folder,
            env=os.environ | {"TEST_FAMILY": self._mark},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def family(self):
        """Each living descendant, with its command line."""
        with suppress(psutil.Error):  # Chromium's helpers overwrite their environment
            self._seen.update(psutil.Process(self.pid).children(recursive=True) if self.poll() is None else ())
        found = {}
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process in self._seen or process.environ().get("TEST_FAMILY") == self._mark
                if is_ours and process.pid != self.pid and process.status() != psutil.STATUS_ZOMBIE:
                    found[process] = " ".join(process.cmdline())
        return found

    def signal_to(self, part, number):
        """Returns whether there was such a process."""
        marks = {"tab": "--type=renderer", "browser": "--remote-debugging-pipe", "driver": "run-driver"}
        victims = [
            process
            for process, command in self.family().items()
            if marks[part] in command and (part == "tab" or "--type=" not in command)
        ]
        for process in victims:
            with suppress(psutil.Error):
                process.send_signal(number)
        return bool(victims)

    def __exit__(self, *details):
        for process in self.family():
            with suppress(psutil.Error):
                process.kill()
        self.kill()
        super().__exit__(*details)
