"""`pacts heal`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from pacts import output
from pacts.cli.options import Config, Locators
from pacts.domain.problem import UsageError
from pacts.domain.secrets import Verbatim

Numbers = Annotated[list[str] | None, Option(metavar="N|all", help="A repair's number. Repeatable.")]


def heal(
    locators: Locators = None,
    accept: Numbers = None,
    reject: Numbers = None,
    diff: Annotated[bool, Option("--diff", help="Print only the specs' new wording, for `git apply`.")] = False,
    config: Config = None,
) -> None:
    """List pending repairs, and accept or reject them."""
    from pacts import settings
    from pacts.pom.documents import DamagedError, check_readable

    folder = settings.load({"locators": locators}, config).locators
    check_readable(folder)
    try:
        _heal(folder, accept or [], reject or [], diff)
    except DamagedError as error:
        raise UsageError(f"{error}.") from None


def _heal(folder: Path, accept: list[str], reject: list[str], diff: bool) -> None:
    from pacts.pom import documents
    from pacts.pom.help import crop_file
    from pacts.report.repairs import show_repairs, wording_diff

    pending = {
        number: repair for number, repair in enumerate(documents.read_log(folder), 1) if repair.status == "pending"
    }
    rejected, accepted = _chosen(reject, set(pending)), _chosen(accept, set(pending))
    accepted -= rejected if "all" in accept else set()
    rejected -= accepted
    # The lines around a change may spell out a password, so only a patch, which needs them, has them.
    wording = "".join(wording_diff(list(pending.values()), context=1 if diff else 0))
    if accepted or rejected:
        _settle(folder, accepted, rejected)
        output.say(f"{len(accepted)} accepted, {len(rejected)} rejected.")
    elif diff:
        output.say(Verbatim(wording), end="")  # a patch with a mask in it would not apply
    elif pending:
        show_repairs(pending, {number: crop_file(folder, repair.help) for number, repair in pending.items()})
        output.say(f"\nOr reword the specs (`pacts heal --diff | git apply`):\n\n{wording}" if wording else "")
        output.say("Settle them with --accept N, --reject N or --accept all.")
    else:
        output.say("No repairs are pending.")


def _settle(folder: Path, accepted: set[int], rejected: set[int]) -> None:
    from pacts.pom.store import settle_repairs

    try:
        for numbers, accepting in ((accepted, True), (rejected, False)):
            settle_repairs(folder, [number - 1 for number in sorted(numbers)], accepting)
    except OSError as error:
        raise UsageError(f"The locators folder {folder} cannot be written: {error.strerror}.") from None


def _chosen(words: list[str], pending: set[int]) -> set[int]:
    for word in words:
        if word != "all" and not (word.isdecimal() and int(word) in pending):
            raise UsageError(f"There is no pending repair {word}. `pacts heal` lists them.")
    return set(pending) if "all" in words else set(map(int, words))
