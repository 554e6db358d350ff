"""Prints docs/steps.md from the phrase table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pacts.language.phrase import WORDINGS, Topic
from pacts.language.sentence import ACTIONS, CHECKS
from pacts.language.vocabulary import KINDS, RELATIONS

_INTRODUCTION = """# Step reference

<!-- Generated from the phrase table by `make docs`. -->

[Writing specs](specs.md) explains sentences and targets. This page lists every phrase.

In a pattern, `(a/b)` is a choice, `[a]` may be left out, `{slot}` takes your words, and `<name>` is one of the
[shared wordings](#shared-wordings). In checks, a slot named for a verb (`{is}`, `{shows}`, `{has}`, `{sees}`) takes its
forms and synonyms, with `should`, `still` or `not`.
"""


def _code(template: str) -> str:
    return f"`{template.replace('|', '/')}`"


def _topic(topic: Topic) -> Iterator[str]:
    yield from (f"## {topic.title}", "", topic.note, "", "| Example | Pattern |", "| --- | --- |")
    yield from (f"| {phrase.example} | {_code(phrase.template)} |" for phrase in topic.phrases)
    yield ""


def _words(title: str, meanings: Mapping[str, str]) -> Iterator[str]:
    yield from (f"## {title}", "", "| Meaning | Words |", "| --- | --- |")
    for meaning in dict.fromkeys(meanings.values()):
        yield f"| {meaning} | {', '.join(word for word, own in meanings.items() if own == meaning)} |"
    yield ""


def reference() -> str:
    lines = [_INTRODUCTION, *(line for topic in ACTIONS + CHECKS for line in _topic(topic))]
    lines += [
        *_words("Kinds", KINDS),
        *_words("Scopes", RELATIONS),
        "## Shared wordings",
        "",
        "| Name | Pattern |",
        "| --- | --- |",
    ]
    return "\n".join([*lines, *(f"| `<{name}>` | {_code(template)} |" for name, template in WORDINGS.items())])


if __name__ == "__main__":
    print(reference())
