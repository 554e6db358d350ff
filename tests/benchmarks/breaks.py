"""Break the demo shop in many ways, and see which specs go red: python tests/benchmarks/breaks.py [--only TEXT] [--shard I/N]

breaks.toml holds the specs, the breaks and the harmless changes. Each change gets a shop of its own. The specs run once on the
whole shop first, so that every later run has page objects to heal from. The last line of the output is JSON.

Recall is the share of breaks that turned their spec red. Precision is the share of red runs that were breaks.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
import tomllib
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

from pacts.demo.shop import Shop

GOAL = 0.99
GREEN = ("pass", "healed")
LINES_ABOVE_THE_STEPS = 2
DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@dataclass
class Change:
    name: str
    spec: str
    at: int = 0  # the step that must fail; 0 for a harmless change
    edits: list[list[str]] = field(default_factory=list)  # old and new text, in whatever the shop sends
    style: str = ""
    script: str = ""
    path: str = ""  # the addresses that begin so are answered with `status`, or after `delay` seconds
    status: int = 0
    delay: float = 0
    made: set[str] = field(default_factory=set)

    def applied(self, text):
        for old, new in self.edits:
            if old in text:
                self.made.add(old)
                text = text.replace(old, new)
        added = f"<style>{DATA['style']}{self.style}</style><script>{DATA['script']}{self.script}</script>"
        return text.replace("</body>", f"{added}</body>")


def variants(entry):
    """An entry with `each` stands for one change for each of those ways, put in place of its `<way>`."""
    if "each" not in entry:
        return [entry]
    written = json.dumps({key: value for key, value in entry.items() if key != "each"})
    return [
        json.loads(written.replace("<way>", json.dumps(way)[1:-1])) | {"name": f"{entry['name']}: {name}"}
        for name, way in DATA["ways"][entry["each"]].items()
    ]


def changes():
    breaks = [Change(**each) for entry in DATA["breaks"] for each in variants(entry)]
    harmless = [
        Change(**{key: value for key, value in entry.items() if key != "specs"}, spec=spec)
        for entry in DATA["harmless"]
        for spec in entry.get("specs", DATA["specs"])
    ]
    return [*breaks, *harmless]


@contextmanager
def changed_shop(change):
    with Shop() as shop:

        class Handler(shop.RequestHandlerClass):
            def _send(self, status, content_type, body):
                if change.path and self.path.startswith(change.path):
                    time.sleep(change.delay)
                    if change.status:
                        status, body = HTTPStatus(change.status), b'{"error": "Please try later."}'
                super()._send(status, content_type, change.applied(body.decode()).encode())

        shop.RequestHandlerClass = Handler
        threading.Thread(target=shop.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield shop
        finally:
            shop.shutdown()


def run(chosen, folder, *options):
    """The result of each change's spec."""
    with ExitStack() as shops:
        tests = [
            f"Test: {number}\nURL: {shops.enter_context(changed_shop(change)).url}/\n{DATA['specs'][change.spec]}"
            for number, change in enumerate(chosen)
        ]
        files = [f"{number}.txt" for number in range(len(tests))]
        for file, test in zip(files, tests, strict=True):
            (folder / file).write_text(test, "utf-8")
        command = [sys.executable, "-m", "pacts", "run", *files, "--llm", "off", *options]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
    results = json.loads((folder / "pacts-results/results.json").read_text("utf-8"))["tests"]
    return sorted(results, key=lambda result: int(result["name"]))


def failed_step(result):
    return 0 if result["verdict"] in GREEN else result["rca"]["line"] - LINES_ABOVE_THE_STEPS


def report(chosen, results):
    runs = [(change, failed_step(result), result) for change, result in zip(chosen, results, strict=True)]
    for change, step, result in runs:
        if unmade := [old for old, _ in change.edits if old not in change.made and step in (0, change.at)]:
            sys.exit(f"{change.name}: the shop never sent {unmade[0]!r}")
        if step != change.at:
            what = "unnoticed" if not step else f"red at step {step}, not {change.at}" if change.at else "false alarm"
            print(f"{what}: {change.name} ({change.spec}) {result['rca']['summary'] if step else ''}")
    breaks, red = [run for run in runs if run[0].at], [run for run in runs if run[1]]
    caught = [run for run in breaks if run[1]]
    return {
        "breaks": len(breaks),
        "caught": len(caught),
        "at_the_right_step": sum(change.at == step for change, step, _ in caught),
        "harmless": len(runs) - len(breaks),
        "false_alarms": len(red) - len(caught),
        "recall": round(len(caught) / len(breaks), 4) if breaks else None,
        "precision": round(len(caught) / len(red), 4) if red else None,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", default="", help="changes whose name contains this")
    parser.add_argument("--shard", default="1/1")
    parser.add_argument("--timeout", default="4")
    parser.add_argument("--workers", default="3")
    args = parser.parse_args()
    part, parts = map(int, args.shard.split("/"))
    chosen = [change for change in changes() if args.only in change.name][part - 1 :: parts]
    if not chosen:
        parser.error("no such change")
    options = ("--timeout", args.timeout, "--workers", args.workers)
    with tempfile.TemporaryDirectory() as name:
        whole = [Change("unchanged", spec) for spec in dict.fromkeys(change.spec for change in chosen)]
        for change, result in zip(whole, run(whole, Path(name), *options), strict=True):
            if failed_step(result):
                sys.exit(f"The spec {change.spec} is red on the unchanged shop: {result['rca']['summary']}")
        figures = report(chosen, run(chosen, Path(name), *options, "--read-only-locators"))
    print(json.dumps(figures))
    return any(figures[name] is not None and figures[name] < GOAL for name in ("recall", "precision"))


if __name__ == "__main__":
    sys.exit(main())
