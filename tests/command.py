"""Runs the command in a process of its own, forked from one that has already paid for its start-up."""

import json
import multiprocessing
import os
import runpy
import sys
import tempfile
import time
from pathlib import Path
from subprocess import CompletedProcess

LONGEST_SECONDS = 180
_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(["warm"])
# The forking process does not inherit our sys.path.
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(Path(__file__).parent), os.environ.get("PYTHONPATH"))))


def _main(module, arguments, folder, environment, streams, prelude):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    for number, name in enumerate(("stdout", "stderr"), 1):
        os.dup2(os.open(Path(streams, name), os.O_WRONLY | os.O_CREAT), number)
    exec(prelude)
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")


class Forked:
    """`python -m MODULE`, leading a process group of its own."""

    def __init__(self, module, arguments, folder, environment, prelude=""):
        self._arguments, self._streams = list(map(str, arguments)), tempfile.TemporaryDirectory()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        given = module, self._arguments, folder, inherited | environment, self._streams.name, prelude
        self.process = _FORKING.Process(target=_main, args=given)
        self.process.start()

    def ended(self, seconds=LONGEST_SECONDS):
        self.process.join(seconds)
        if self.process.is_alive():
            self.process.kill()
            raise TimeoutError(self._arguments)
        with self._streams as streams:
            said = [Path(streams, name).read_text("utf-8") for name in ("stdout", "stderr")]
        return CompletedProcess(self._arguments, self.process.exitcode, *said)


class Command:
    """`pacts`, in a folder of its own. `browser` gives the address of one for its runs to share."""

    def __init__(self, folder, browser=None):
        self.folder, self._browser = folder, browser

    def __call__(self, *arguments, **environment):
        if self._browser and arguments[0] == "run" and "--connect" not in arguments:
            arguments = (*arguments, "--connect", self._browser())
        return Forked("pacts", arguments, self.folder, environment).ended()

    def typing(self, text, *arguments):
        """With that on its standard input."""
        return Forked("pacts", arguments, self.folder, {}, f"import io; sys.stdin = io.StringIO({text!r})").ended()

    def pytest(self, *arguments, **environment):
        arguments = ("-q", "-p", "no:langsmith_plugin", "-p", "no:hypothesispytest", *arguments)
        return Forked("pytest", arguments, self.folder, environment).ended()

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return name

    @property
    def results(self):
        return json.loads((self.folder / "pacts-results/results.json").read_text("utf-8"))["tests"]
