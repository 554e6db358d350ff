"""One run's use of a model: its budget, its retries, and giving up on a service that is down."""

from __future__ import annotations

import asyncio
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pacts.domain.advice import ModelError, Usage
from pacts.llm.transport import Reply, ServiceError, Transport

ATTEMPTS = 3
FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 60
TRACE_SECONDS = 5
Answer = TypeVar("Answer", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class ModelOptions:
    name: str
    vertex: bool = False
    budget: int = 100
    timeout: float = 30
    page_tokens: int = 16000
    langsmith: bool = False
    gemini_key: str | None = field(default=None, repr=False)


def prompt(name: str) -> str:
    """A wheel carries the prompts in the package; a checkout has them at its top."""
    package = Path(__file__).parents[1]
    folder = package / "prompts" if (package / "prompts").is_dir() else package.parents[1] / "prompts"
    return (folder / f"{name}.md").read_text("utf-8")


class Service:
    def __init__(self, options: ModelOptions) -> None:
        self.options = options
        self._transport: Transport | None = None
        self._connecting = asyncio.Lock()
        self._calls = 0
        self._down = ""
        self._is_traced = options.langsmith
        self.troubles: dict[str, None] = {}

    async def ask(
        self, instructions: str, data: str, shape: type[Answer], usage: Usage, picture: bytes | None = None
    ) -> Answer:
        try:
            reply = await self._with_retries(instructions, data, shape, usage, picture)
            usage.tokens += reply.tokens
            if self._is_traced and (
                trouble := await asyncio.to_thread(_trace, shape.__name__, instructions, data, reply)
            ):
                self._is_traced = False
                self.troubles[f"LangSmith did not take a trace, and was sent no more: {trouble}"] = None
            return _parsed(reply, shape)
        except ModelError as error:
            self.troubles[f"The model {self.options.name} {error}."] = None
            raise

    async def _with_retries(
        self, instructions: str, data: str, shape: type[BaseModel], usage: Usage, picture: bytes | None
    ) -> Reply:
        for attempt in range(1, ATTEMPTS + 1):
            if self._down:
                break
            try:
                transport = await self._connected()
                if self._calls >= self.options.budget:
                    raise ModelError(f"has had its budget of {self.options.budget} calls (--llm-budget)")
                self._calls += 1
                usage.calls += 1
                return await asyncio.wait_for(
                    transport.send(instructions, data, shape.model_json_schema(), picture), self.options.timeout
                )
            except TimeoutError:
                # Each further try would hold its test up for as long again.
                self._down = f"gave no answer in {self.options.timeout:g} s"
            except ServiceError as error:
                wait = FIRST_WAIT_SECONDS * attempt if error.wait is None else error.wait
                if error.passing and attempt < ATTEMPTS and wait <= LONGEST_WAIT_SECONDS:
                    await asyncio.sleep(wait)
                else:
                    self._down = str(error)
        raise ModelError(self._down)

    async def _connected(self) -> Transport:
        async with self._connecting:
            # The libraries take a second to import, and other tests are running.
            self._transport = self._transport or await asyncio.to_thread(_transport, self.options)
            return self._transport

    async def close(self) -> None:
        if self._transport:
            await self._transport.close()


def _transport(options: ModelOptions) -> Transport:
    if ":" in options.name:
        from pacts.llm.chat import Chat

        return Chat(options.name)
    from pacts.llm.gemini import Gemini

    return Gemini(options.name, options.vertex, options.gemini_key)


def _parsed(reply: Reply, shape: type[Answer]) -> Answer:
    if reply.fault or not reply.text.strip():
        raise ModelError(reply.fault or "gave an empty reply")
    try:
        return shape.model_validate(json.loads(re.sub(r"^```\w*|```$", "", reply.text.strip())))
    except (ValueError, ValidationError):
        raise ModelError("gave a reply that is not in the form asked for") from None


def _trace(name: str, instructions: str, data: str, reply: Reply) -> str | None:
    """Only what the model itself was sent: the graph's state holds secrets. Returns why it failed, if it did."""
    import langsmith
    from langsmith.utils import LangSmithError, LangSmithRetry

    inputs = {"instructions": instructions, "data": data}
    try:
        client = langsmith.Client(
            auto_batch_tracing=False, timeout_ms=TRACE_SECONDS * 1000, retry_config=LangSmithRetry(0)
        )
        with langsmith.tracing_context(enabled=True), langsmith.trace(name, "llm", inputs=inputs, client=client) as run:
            run.end(outputs={"text": reply.text})
    except LangSmithError as error:
        return str(error).partition("\n")[0][:200]
    return None
