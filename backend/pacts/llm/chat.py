"""Any chat model that LangChain knows, named as `provider:model`."""

from __future__ import annotations

import json
from typing import Any

from pacts.llm.transport import Reply, ServiceError, refusal


class Chat:
    def __init__(self, name: str) -> None:
        provider = name.partition(":")[0]
        try:
            from langchain.chat_models import init_chat_model

            self._model = init_chat_model(name, max_retries=0)
        except ImportError:
            advice = f"pip install langchain langchain-{provider.replace('_', '-')}"
            raise ServiceError(f"needs a package that is not installed: {advice}", passing=False) from None
        except Exception as error:  # noqa: BLE001 - each provider has its own classes for a missing key
            raise ServiceError(f"could not be set up: {str(error).splitlines()[0]}", passing=False) from None

    async def send(self, instructions: str, data: str, schema: dict[str, Any]) -> Reply:
        try:
            structured = self._model.with_structured_output(schema, include_raw=True)
            answer: Any = await structured.ainvoke([("system", instructions), ("human", data)])
        except Exception as error:  # noqa: BLE001 - the providers share no base class; the message is passed on
            if "length limit" in str(error):
                return Reply("", 0, "gave a reply that was cut short")
            raise _translated(error) from None
        tokens = (answer["raw"].usage_metadata or {}).get("total_tokens", 0)
        metadata = answer["raw"].response_metadata
        is_cut = {"length", "max_tokens"} & {metadata.get(f"{word}_reason") for word in ("finish", "done", "stop")}
        return Reply(json.dumps(answer["parsed"]), tokens, "gave a reply that was cut short" if is_cut else "")

    async def close(self) -> None:
        """LangChain has no way to close a model. OpenAI's client, left open, complains in the process's next run."""
        if client := getattr(self._model, "root_async_client", None):
            await client.close()


def _translated(error: Exception) -> ServiceError:
    status = getattr(error, "status_code", None)
    if not isinstance(status, int):
        return ServiceError(f"service could not be reached ({type(error).__name__}: {error})", passing=True)
    hint = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
    return refusal(status, str(error), float(hint) if hint.isdecimal() else None)
