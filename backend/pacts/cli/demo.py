"""`pacts demo` and `pacts install-browser`."""

from __future__ import annotations

from pathlib import Path

import typer

from pacts.cli.run import Headed, SlowMo, configure_log, run_and_report


def demo(headed: Headed = False, slow_mo: SlowMo = None) -> None:
    """Run the example specs against the bundled shop."""
    from pacts import settings
    from pacts.demo import example_specs
    from pacts.demo.shop import serving
    from pacts.model.results import exit_status

    install_browser(quiet=True)
    configure_log()
    with serving() as shop:
        given = {"base_url": shop.url, "headed": headed, "slow_mo": slow_mo, "out": Path("pacts-results/demo")}
        finished = run_and_report([example_specs()], settings.load(given, search=False))
    raise typer.Exit(exit_status(test.verdict for test in finished.tests))


def install_browser(quiet: bool = typer.Option(False, "--quiet", help="Do not print the browser's path.")) -> None:
    """Find a browser, and install one if there is none."""
    from pacts import settings
    from pacts.browser.program import ensure_browser

    program = ensure_browser(settings.load({}, search=False).browser_path)
    if not quiet:
        print(program)
