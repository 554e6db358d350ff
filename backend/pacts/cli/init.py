"""`pacts init`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from pacts import output
from pacts.cli import options as o
from pacts.domain.problem import UsageError
from pacts.domain.secrets import Verbatim

_SETTINGS = """\
base_url = {url}

# How to start the application, if it is not up.
# [app]
# command = "npm start"

# pacts run specs --env staging
# [env.staging]
# base_url = "https://staging.example.com"
"""
_SPEC = """\
Test: The home page opens
URL: /

Steps:
1. Wait for the page to load
# Add your own. `pacts shell` lets you try them on the live page:
# 2. Click Sign in
# 3. Type "someone@example.com" into Email

Expected: The page does not show "Internal Server Error"
"""
_WORKFLOW = """\
name: Browser tests
on: [push, pull_request]
jobs:
  pacts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # PACTS_SOURCE is a repository variable: what pip installs PACTS from, such as git+https://HOST/pacts.git
      - run: pip install "${PACTS_SOURCE:?set the repository variable PACTS_SOURCE}"
        env:
          PACTS_SOURCE: ${{ vars.PACTS_SOURCE }}
      - run: pacts install-browser
      # The history lets the report say what is new. It is saved after a red run too.
      - uses: actions/cache/restore@v4
        with:
          path: pacts-results/history.json
          key: pacts-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: pacts-history-
      - run: pacts run specs --read-only-locators
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: pacts-results/history.json
          key: pacts-history-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: pacts-results
          path: pacts-results
"""
_IGNORED = ("pacts-results/", ".pacts/", ".env", ".env.*")


def init(
    folder: Annotated[Path, typer.Argument(help="The project.", show_default="here")] = Path(),
    base_url: o.BaseUrl = None,
) -> None:
    """Set a project up: settings, a first spec, ignore rules and a CI workflow. Nothing is overwritten."""
    from pacts import settings

    url = settings.load({"base_url": base_url or "http://localhost:3000"}, search=False).base_url
    files = {
        settings.FILE_NAME: _SETTINGS.format(url=json.dumps(url)),
        "specs/home.txt": _SPEC,
        ".github/workflows/pacts.yml": _WORKFLOW,
    }
    try:
        for name, content in files.items():
            file = folder / name
            output.say(f"{'kept   ' if file.exists() else 'created'}  {file}")
            if not file.exists():
                output.write_file(file, Verbatim(content))
        _ignore(folder / ".gitignore")
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be written: {error.strerror}.") from None
    check = "" if base_url else f"set base_url in {settings.FILE_NAME}, "
    output.say(f"\nNext: {check}run `pacts doctor`, then `pacts run specs`.")


def _ignore(file: Path) -> None:
    before = file.read_bytes() if file.exists() else b""
    missing = [rule for rule in _IGNORED if rule.encode() not in before.split()]
    output.say(f"{'kept   ' if not missing else 'updated' if before else 'created'}  {file}")
    if missing:
        first = "" if before[-1:] in b"\n" else "\n"
        output.append_to(file, Verbatim(first + "".join(f"{rule}\n" for rule in missing)))
