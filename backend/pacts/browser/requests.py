"""Sends a test's own requests with the page's cookies, and answers the page's in the server's place."""

from __future__ import annotations

import json
from contextlib import suppress

from playwright import async_api as pw

from pacts.browser.options import BrowserOptions
from pacts.browser.window import BrowserWindow, first_line
from pacts.domain.addresses import origin_of
from pacts.domain.json_text import as_text
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.requests import LARGEST_RESPONSE, Response, Send, Stub, is_addressed_to


class BrowserRequests:
    def __init__(self, window: BrowserWindow, options: BrowserOptions) -> None:
        self._window, self._options = window, options
        self.unused_stubs: list[Stub] = []

    async def send(self, request: Send, url: str, seconds: float) -> Response:
        """A redirect is not followed: it could take credentials to another site, or pass a sign-in page off as the answer."""
        said, is_json = f"{request.method} {url}", bool(request.body) and not request.is_form
        own = self._options.headers if origin_of(url) in self._options.origins else {}
        given = [*[("Content-Type", "application/json")] * is_json, *own.items(), *request.headers]
        try:
            answer = await self._window.page.context.request.fetch(
                url,
                method=request.method,
                headers={name.lower(): value for name, value in given},
                data=request.body.encode() if is_json else None,
                form={name: as_text(value) for name, value in json.loads(request.body).items()}
                if request.is_form
                else None,
                max_redirects=0,
                timeout=seconds * 1000,
            )
            stated = answer.headers.get("content-length", "")
            body = None if stated.isdecimal() and int(stated) > LARGEST_RESPONSE else await answer.body()
            await answer.dispose()
        except pw.TimeoutError:
            raise Stopped(Problem(Category.REQUEST_FAILED, f"{said} gave no answer in {seconds:g} s.")) from None
        except pw.Error as error:
            category = Category.SPEC if "header" in first_line(error).lower() else Category.UNREACHABLE
            raise Stopped(Problem(category, f"{said} could not be sent: {first_line(error)}")) from None
        if body is None or len(body) > LARGEST_RESPONSE:
            limit = f"the limit of {LARGEST_RESPONSE // 1_000_000} MB"
            raise Stopped(Problem(Category.SPEC, f"The answer to {said} is larger than {limit}."))
        return Response(said, answer.status, body.decode("utf-8-sig", errors="replace"))

    async def stub(self, stub: Stub) -> None:
        async def answer(route: pw.Route) -> None:
            with suppress(pw.Error):  # the page has dropped the request
                if stub.method not in ("", route.request.method):
                    return await route.fallback()
                self._window.stubbed.add(route.request)
                self.unused_stubs[:] = [each for each in self.unused_stubs if each is not stub]
                if stub.status:
                    await route.fulfill(status=stub.status, body=stub.body, content_type=_type_of(stub.body))
                else:
                    await route.abort()

        self.unused_stubs += [] if stub.may_go_unused else [stub]
        await self._window.in_time(
            self._window.page.context.route(lambda url: is_addressed_to(url, stub.value), answer)
        )


def _type_of(body: str) -> str:
    return "application/json" if body.lstrip().startswith(("{", "[")) else "text/plain; charset=utf-8"
