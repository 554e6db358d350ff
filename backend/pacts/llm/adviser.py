"""The four questions that PACTS puts to a model. Every word that goes out is scrubbed here."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from pacts.domain.advice import Advice, Draft, Move, Question, Rewrite, Usage
from pacts.domain.secrets import SECRETS
from pacts.llm.answers import DraftAnswer, ExplainAnswer, HelpAnswer, MoveAnswer
from pacts.llm.service import Answer, Service, prompt

CHARACTERS_A_TOKEN = 3  # markup is denser than prose
LONGEST_EXPLANATION = 600


class ModelAdviser:
    """One test's questions."""

    def __init__(self, service: Service, usage: Usage) -> None:
        self._service, self._usage = service, usage

    @property
    def name(self) -> str:
        return self._service.options.name

    async def _ask(
        self, instructions: str, shape: type[Answer], picture: bytes | None = None, /, **data: object
    ) -> Answer:
        """The page goes in as a JSON string, so nothing on it can pose as the end of the data."""
        scrubbed = json.dumps({name: SECRETS.scrub(value) for name, value in data.items()}, ensure_ascii=False)
        return await self._service.ask(instructions, scrubbed, shape, self._usage, picture)

    def _page(self, markup: Sequence[str], hints: str) -> str:
        """It is scrubbed before it is cut, since a secret may run over several lines."""
        lines = SECRETS.scrub("\n".join(markup)).split("\n")
        return around(lines, hints, self._service.options.page_tokens * CHARACTERS_A_TOKEN)

    async def draft(self, sentence: str, expected: bool, language: str) -> Draft:
        instructions = prompt("draft") + prompt("language") + language
        answer = await self._ask(instructions, DraftAnswer, sentence=sentence, is_expectation=expected)
        return Draft(tuple(answer.steps), answer.needs_page, answer.reason)

    async def move(
        self, rewrite: Rewrite, labels: Mapping[str, str], done: Sequence[str], markup: Sequence[str], language: str
    ) -> Move:
        answer = await self._ask(
            prompt("expect" if rewrite.expected else "move") + prompt("language") + language,
            MoveAnswer,
            sentence=rewrite.sentence,
            placeholders=dict(labels),
            draft=rewrite.steps,
            done_so_far=tuple(done),
            page=self._page(markup, " ".join((rewrite.sentence, *rewrite.steps, *labels.values()))),
        )
        return Move(tuple(answer.steps), answer.done, answer.reason)

    async def help(self, question: Question, language: str) -> Advice:
        answer = await self._ask(
            prompt("help") + prompt("language") + language,
            HelpAnswer,
            question.picture,
            step=question.step,
            steps_so_far=question.steps_so_far,
            why=question.why,
            was=question.was,
            page=self._page(question.markup, f"{question.step} {question.was}"),
        )
        return answer.advice

    async def explain(self, facts: Mapping[str, object]) -> str:
        answer = await self._ask(prompt("explain"), ExplainAnswer, **facts)
        return " ".join(answer.explanation.split())[:LONGEST_EXPLANATION]


def around(lines: Sequence[str], hints: str, size: int) -> str:
    """Whole lines, up to `size` characters, around the place that has most of the hints' rarer words."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"[^\W\d_]{3,}", text.lower()))

    if sum(len(line) + 1 for line in lines) <= size:
        return "\n".join(lines)
    wanted = words(hints)
    hits = [wanted & words(line) for line in lines]
    frequency = Counter(word for hit in hits for word in hit)
    scores = [sum(1 / frequency[word] for word in hit) for hit in hits]
    start = end = max(range(len(lines)), key=lambda at: (sum(scores[max(0, at - 10) : at + 11]), scores[at]))
    for at in sorted(range(len(lines)), key=lambda at: abs(at - start)):
        if (size := size - len(lines[at]) - 1) < 0:
            break
        start, end = min(start, at), max(end, at + 1)
    return "\n".join(lines[start:end])
