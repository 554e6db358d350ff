"""Gemini, through google-genai."""

from __future__ import annotations

import json
import re
from typing import Any

import httpx2
from google import genai
from google.auth.exceptions import GoogleAuthError
from google.genai import errors, types

from pacts.llm.transport import CUT_SHORT, Reply, ServiceError, asked_wait, refusal

LONGEST_REPLY_TOKENS = 8192  # thinking counts against it


class Gemini:
    def __init__(self, model: str, vertex: bool, key: str | None) -> None:
        """Without a key, google-genai takes GOOGLE_API_KEY, which it would even prefer to GEMINI_API_KEY."""
        # Left to itself, google-genai uses aiohttp wherever that is installed, which raises errors of its own.
        self._http = httpx2.AsyncClient(follow_redirects=True)
        # The names that do not retire exist only on v1beta. Vertex has versions of its own.
        options = types.HttpOptions(api_version=None if vertex else "v1beta", httpx_async_client=self._http)
        try:
            self._client = genai.Client(enterprise=vertex, api_key=None if vertex else key, http_options=options)
        except (ValueError, GoogleAuthError) as error:
            wanted = f"Vertex credentials: {error}" if vertex else "key: set GEMINI_API_KEY"
            raise ServiceError(f"has no {wanted}", passing=False) from None
        self._model = model

    async def send(self, instructions: str, data: str, schema: dict[str, Any], picture: bytes | None) -> Reply:
        config = types.GenerateContentConfig(
            system_instruction=instructions,
            response_mime_type="application/json",
            response_json_schema=schema,
            max_output_tokens=LONGEST_REPLY_TOKENS,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        pictures = [types.Part.from_bytes(data=picture, mime_type="image/jpeg")] if picture else []
        said = types.UserContent([types.Part.from_text(text=data), *pictures])
        try:
            response = await self._client.aio.models.generate_content(model=self._model, contents=said, config=config)
        except errors.APIError as error:
            raise refusal(error.code, str(error.message or ""), _retry_hint(error)) from None
        except GoogleAuthError as error:
            raise ServiceError(f"has no Vertex credentials: {error}", passing=False) from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            raise ServiceError(f"service could not be reached ({type(error).__name__})", passing=True) from None
        except (ValueError, TypeError, AttributeError, LookupError):  # a proxy's page of HTML, or JSON of another shape
            raise ServiceError("service answered with something that is not Gemini's format", passing=True) from None
        tokens = response.usage_metadata.total_token_count if response.usage_metadata else 0
        return Reply(response.text or "", tokens or 0, _fault(response))

    async def close(self) -> None:
        await self._client.aio.aclose()
        await self._http.aclose()


def _retry_hint(error: errors.APIError) -> float | None:
    found = re.search(r'"retryDelay": "(\d+(?:\.\d+)?)s"', json.dumps(error.details, default=str))
    return float(found[1]) if found else asked_wait(getattr(error.response, "headers", {}))


def _fault(response: types.GenerateContentResponse) -> str:
    if response.prompt_feedback and (blocked := response.prompt_feedback.block_reason):
        return f"blocked the request ({blocked.name})"
    ending = response.candidates[0].finish_reason if response.candidates else None
    if ending is types.FinishReason.MAX_TOKENS:
        return CUT_SHORT
    return f"blocked its own reply ({ending.name})" if ending and ending is not types.FinishReason.STOP else ""
