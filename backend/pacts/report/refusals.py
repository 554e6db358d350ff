"""The end of `pacts plan`: every sentence that was refused, by kind, and the share that was understood."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from pacts.domain.plan import Plan, SpecError, Verb
from pacts.output import for_terminal, path_of
from pacts.report.console import MOST_PLACES, ConsoleReport

Places = dict[str, SpecError]  # of one sentence: by file and line


def _refusals(plan: Plan) -> Iterator[SpecError]:
    yield from (error for error in plan.errors if error.kind)
    yield from (step.refusal for step in plan.every_step if step.refusal)


def in_lines(plans: Sequence[Plan]) -> None:
    say = ConsoleReport().say
    kinds: dict[str, dict[str, Places]] = defaultdict(lambda: defaultdict(dict))
    for plan in plans:
        for error in _refusals(plan):
            kinds[error.kind][error.text][f"{plan.spec.file}:{error.line}"] = error
    counts = {kind: sum(map(len, sentences.values())) for kind, sentences in kinds.items()}
    commonest_first = sorted(counts, key=lambda kind: -counts[kind])
    for kind in commonest_first:
        say((f"\n{kind}", "bold"))
        for places in kinds[kind].values():
            _sentence(places)
    say()
    for kind in commonest_first:
        say(f"{counts[kind]:>5}  {kind}")
    say((_share(plans), "bold"))


def _sentence(places: Places) -> None:
    say, error = ConsoleReport().say, next(iter(places.values()))
    more = f" and {len(places) - MOST_PLACES} more" if len(places) > MOST_PLACES else ""
    say("  ", (path_of(", ".join(list(places)[:MOST_PLACES]) + more), "red"))
    # Measured as it is shown, with its secrets hidden.
    text, words = for_terminal(error.text), for_terminal(error.words)
    at = text.lower().find(words.lower()) if words else -1
    before, marked = (text[:at], words) if at >= 0 else ("", text)
    say("    ", error.text)
    say("    ", (" " * cell_len(before) + "^" * cell_len(marked), "red"))
    if why := error.message.partition("is not understood: ")[2]:
        say(f"    {why[0].upper()}{why[1:]}")
    if error.suggestion:
        say(("    Try: ", "bold"), error.suggestion)


def _share(plans: Sequence[Plan]) -> str:
    """A line that several tests share, as the rows of a table do, counts once."""
    refused = {(plan.spec.file, error.line, error.text) for plan in plans for error in _refusals(plan)}
    steps = ((plan, step) for plan in plans for step in plan.every_step if step.action.verb is not Verb.PROSE)
    read = {(plan.spec.file, step.line, step.origin.written if step.origin else step.text) for plan, step in steps}
    total = len(read) + len(refused)
    return f"Understood {len(read)} of {total} sentences" + (f" ({100 * len(read) // total}%)." if total else ".")
