"""Runs the command in a process of its own, forked from one that has already paid for the imports."""

import json
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

LONGEST_SECONDS = 180
_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(
    [
        "pacts.cli",
        "pacts.graph",
        "pacts.run_and_report",
        "pacts.runner.suite",
        "pacts.llm.gemini",
        "chardet",
        "PIL.Image",
    ]
)


def _main(arguments, folder, environment, streams):
    from pacts.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate(("stdout", "stderr"), 1):
        os.dup2(os.open(streams / name, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["pacts", *arguments]
    main()


class Command:
    """`pacts`, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, **environment):
        arguments = list(map(str, arguments))
        with tempfile.TemporaryDirectory() as streams:
            child = _FORKING.Process(
                target=_main, args=(arguments, self.folder, os.environ | environment, Path(streams))
            )
            child.start()
            child.join(LONGEST_SECONDS)
            if child.is_alive():
                child.kill()
                raise TimeoutError(arguments)
            said = (Path(streams, name).read_text("utf-8") for name in ("stdout", "stderr"))
            return CompletedProcess(arguments, child.exitcode, *said)

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return name

    @property
    def results(self):
        return json.loads((self.folder / "pacts-results/results.json").read_text("utf-8"))["tests"]
