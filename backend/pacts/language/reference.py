"""Prints docs/steps.md from the tables of the language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from pacts.language.checks import predicates, subjects
from pacts.language.checks.examples import EXAMPLES, sentences
from pacts.language.dialects import DIALECTS
from pacts.language.phrase import Topic
from pacts.language.table import TOPICS
from pacts.language.vocabulary import KINDS, RELATIONS, WORDINGS

_INTRODUCTION = """# Step reference

<!-- Generated from the tables of the language by `make docs`. -->

[Writing specs](specs.md) explains sentences and targets. This page lists every phrase for an action, the parts of a check,
and the dialects.

In a pattern, `(a/b)` is a choice, `[a]` may be left out, `{slot}` takes your words, and `<name>` is one of the
[shared wordings](#shared-wordings).
"""
_PARTS = """## The parts of a check

A check is a subject, a verb, and what follows the verb. The verb takes any of its forms, with `should`, `still`, `not` and the
like. `{where}` is a [scope](#scopes).
"""


def _code(template: str) -> str:
    return f"`{template.replace('|', '/')}`"


def _table(heads: tuple[str, str], rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    yield from (f"| {heads[0]} | {heads[1]} |", "| --- | --- |")
    yield from (f"| {left} | {right} |" for left, right in rows)
    yield ""


def _topic(topic: Topic) -> Iterator[str]:
    yield from (f"## {topic.title}", "", topic.note, "")
    yield from _table(("Example", "Pattern"), ((phrase.example, _code(phrase.template)) for phrase in topic.phrases))


def _grouped(meanings: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for meaning in dict.fromkeys(meanings.values()):
        yield meaning, ", ".join(word for word, own in meanings.items() if own == meaning)


def _checks() -> Iterator[str]:
    for title, (note, lines) in EXAMPLES.items():
        yield from (f"## {title}", "", note, "", *(f"- {example}" for example in sentences(lines)), "")
    yield _PARTS
    yield from _table(("Subject", "Pattern"), ((sort, _code(each)) for sort, each in subjects.SUBJECTS.items()))
    yield from ("Any other subject is a message, a quotation, a quantity, or a [target](specs.md#targets).", "")
    yield from _table(
        ("Verb", "Also"), ((sense, verbs.replace("|", ", ")) for sense, verbs in predicates.VERBS.items())
    )
    forms = (form for form in predicates.FORMS if not form.bound)
    said = (
        (
            f"{form.sense} {_code(form.template) if form.template else ''}".strip(),
            "not " * form.negates + form.predicate.value,
        )
        for form in forms
    )
    yield from _table(("After the subject", "Meaning"), said)
    states = {word: "not " * (not holds) + state for word, (state, holds) in predicates.STATES.items()}
    yield from _table(("State", "Words"), _grouped(states))
    yield from _table(("Bound", "Words"), _grouped({word: f"`{bound}`" for word, bound in predicates.BOUNDS.items()}))


def reference() -> str:
    lines = [_INTRODUCTION, *(line for topic in TOPICS for line in _topic(topic)), *_checks()]
    lines += [
        "## Dialects",
        "",
        *_table(("Written", "Read as"), ((f"`{each.example}`", f"`{each.meaning}`") for each in DIALECTS)),
    ]
    lines += ["## Kinds", "", *_table(("Meaning", "Words"), _grouped(KINDS))]
    lines += ["## Scopes", "", *_table(("Meaning", "Words"), _grouped(RELATIONS))]
    lines += [
        "## Shared wordings",
        "",
        *_table(("Name", "Pattern"), ((f"`<{name}>`", _code(each)) for name, each in WORDINGS.items())),
    ]
    return "\n".join(lines).rstrip()


if __name__ == "__main__":
    print(reference())
