"""`pacts demo` and `pacts install-browser`."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from pacts import output
from pacts.cli.options import Headed, SlowMo
from pacts.domain.results import Verdict

if TYPE_CHECKING:
    from pacts.demo.shop import Edition


_ACTS: tuple[tuple[Edition, str, set[Verdict]], ...] = (
    ("original", "The shop as it was built", {Verdict.PASS}),
    ("redesigned", "The shop is redesigned, and the same specs heal", {Verdict.HEALED}),
    ("broken", "The shop has a real bug, and the report names it", {Verdict.PASS, Verdict.FAIL}),
)


def demo(headed: Headed = False, slow_mo: SlowMo = None) -> None:
    """Run the example specs against the bundled shop: as built, redesigned, and with a bug."""
    from pacts import settings
    from pacts.demo import example_specs
    from pacts.demo.shop import serving
    from pacts.mail.sink import sink
    from pacts.report.console import ConsoleReport
    from pacts.run_and_report import run_and_report
    from pacts.runner.selection import Choice

    install_browser(quiet=True)
    as_meant = True
    with (
        tempfile.TemporaryDirectory() as folder,
        sink(Path(folder), 0) as smtp_port,
        serving(smtp_port=smtp_port) as shop,
    ):
        for number, (edition, title, verdicts) in enumerate(_ACTS, 1):
            shop.edition = edition
            ConsoleReport().say((f"\nAct {number}. {title}\n", "bold"))
            given = {
                "base_url": shop.url,
                "headed": headed,
                "slow_mo": slow_mo,
                "locators": Path(folder, "locators"),
                "mail": {"sink": True},
                "timeout": 5,
                "llm": "off",
                "workers": 1,
            }
            out = Path("pacts-results/demo", edition) if number > 1 else Path("pacts-results/demo")
            chosen = settings.load(given | {"out": out}, search=False).model_copy(update={"folder": Path(folder)})
            finished = run_and_report(Choice([example_specs()]), chosen)
            if finished.interrupted_by:
                raise typer.Exit(finished.exit_status)
            as_meant &= {test.verdict for test in finished.tests} == verdicts
    output.say("\nEach act ended as it was meant to." if as_meant else "\nAn act did not end as it was meant to.")
    raise typer.Exit(0 if as_meant else 1)


def install_browser(quiet: bool = typer.Option(False, "--quiet", help="Do not print the browser's path.")) -> None:
    """Find a browser, and install one if there is none."""
    from pacts import settings
    from pacts.browser.executable import ensure_browser

    program = ensure_browser(settings.load({}, search=False).browser_path)
    if not quiet:
        output.say(output.path_of(program))
