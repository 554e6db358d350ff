"""Any chat model that LangChain knows, named as `provider:model`."""

from __future__ import annotations

import base64
import json
from typing import Any

from langchain_core.exceptions import ContextOverflowError, ModelRefusalError

from pacts.domain.advice import ModelError
from pacts.llm.transport import CUT_SHORT, Reply, ServiceError, asked_wait, refusal

BLOCKED = "blocked its own reply"
# Each provider has its own words for why a reply ended, and its own key for them.
_ENDING_KEYS = ("finish_reason", "done_reason", "stop_reason", "stopReason")
_BAD_ENDINGS = {
    **dict.fromkeys("length max_tokens model_length model_context_window_exceeded pause_turn".split(), CUT_SHORT),
    **dict.fromkeys("content_filter content_filtered guardrail_intervened refusal safety".split(), BLOCKED),
    "schema_enforcement_failed": "gave a reply that is not in the form asked for",
}
# OpenAI's client raises these for a reply that came. They go by name, since the package may not be installed.
_BAD_ENDING_ERRORS = {"LengthFinishReasonError": CUT_SHORT, "ContentFilterFinishReasonError": BLOCKED}


class Chat:
    def __init__(self, name: str) -> None:
        try:
            from langchain.chat_models import init_chat_model
        except ImportError:
            raise ServiceError("needs a package that is not installed: pip install langchain", passing=False) from None
        try:
            self._model = init_chat_model(name, max_retries=0)
        except Exception as error:  # noqa: BLE001 - each provider has its own classes; LangChain names a missing package
            said = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            raise ServiceError(f"could not be set up: {said}", passing=False) from None

    async def send(self, instructions: str, data: str, schema: dict[str, Any], picture: bytes | None) -> Reply:
        said: Any = data
        if picture:
            image = {"type": "image", "base64": base64.b64encode(picture).decode(), "mime_type": "image/jpeg"}
            said = [{"type": "text", "text": data}, image]
        try:
            structured = self._model.with_structured_output(schema, include_raw=True)
            answer: Any = await structured.ainvoke([("system", instructions), ("human", said)])
        except Exception as error:  # noqa: BLE001 - the providers share no base class; the message is passed on
            raise _translated(error) from None
        tokens = (answer["raw"].usage_metadata or {}).get("total_tokens", 0)
        endings = (str(answer["raw"].response_metadata.get(key)).lower() for key in _ENDING_KEYS)
        fault = next((_BAD_ENDINGS[ending] for ending in endings if ending in _BAD_ENDINGS), "")
        return Reply(json.dumps(answer["parsed"]), tokens, fault)

    async def close(self) -> None:
        """LangChain has no way to close a model. OpenAI's client, left open, complains in the process's next run."""
        if client := getattr(self._model, "root_async_client", None):
            await client.close()


def _translated(error: Exception) -> ModelError:
    if isinstance(error, ModelRefusalError):
        return ModelError(BLOCKED)
    if isinstance(error, ContextOverflowError):
        return ModelError("refused a question as too long (see llm_page_tokens)")
    if fault := _BAD_ENDING_ERRORS.get(type(error).__name__):
        return ModelError(fault)
    status = getattr(error, "status_code", None)
    if not isinstance(status, int):
        return ServiceError(f"service could not be reached ({type(error).__name__}: {error})", passing=True)
    return refusal(status, str(error), asked_wait(getattr(getattr(error, "response", None), "headers", {})))
