"""Starts the command as a child, and finds the processes that came of it."""

import socket
import time
import uuid
from contextlib import suppress

import psutil
from command import Forked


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


class Child(Forked):
    """Its descendants are known by a mark in their environment, even as orphans."""

    def __init__(self, folder, *arguments, prelude=""):
        self._mark, self._seen = uuid.uuid4().hex, set()
        super().__init__("pacts", arguments, folder, {"TEST_FAMILY": self._mark}, prelude)
        self.pid, self.kill = self.process.pid, self.process.kill

    def __enter__(self):
        return self

    def family(self):
        """Each living descendant, with its command line."""
        with suppress(psutil.Error):  # Chromium's helpers overwrite their environment
            self._seen.update(psutil.Process(self.pid).children(recursive=True) if self.process.is_alive() else ())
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

    def __exit__(self, *_):
        for process in self.family():
            with suppress(psutil.Error):
                process.kill()
        self.kill()
