"""English steps on a Playwright page that the caller owns."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pacts.api.run_specs import Place

if TYPE_CHECKING:
    from playwright import async_api, sync_api

    from pacts.runner.attached_page import AttachedPage


class StepError(AssertionError):
    """A step was not understood, could not be done, or did not hold."""

    def __init__(self, message: str, category: str) -> None:
        super().__init__(message)
        self.category = category


class AsyncSteps:
    """Made by `async_steps`."""

    def __init__(self, attached: AttachedPage) -> None:
        self._attached = attached

    async def __call__(self, sentences: str) -> None:
        """Carry out one step, or several on lines of their own."""
        from pacts.report.findings import in_brief

        __tracebackhide__ = True
        result = await self._attached.do(sentences)
        if result.rca:
            raise StepError(in_brief(result), str(result.rca.category))
        for step in (step for step in result.steps if step.repair):
            warnings.warn(f"PACTS healed {step.text!r}: {step.repair and step.repair.why}", stacklevel=2)

    def __getitem__(self, name: str) -> str:
        """What a step remembered."""
        return self._attached.remembered[name]


class Steps:
    """Made by `steps`."""

    def __init__(self, page: sync_api.Page, inner: AsyncSteps) -> None:
        self._page, self._inner = page, inner

    def __call__(self, sentences: str) -> None:
        """Carry out one step, or several on lines of their own."""
        from pacts.browser.attached_window import run_beside

        __tracebackhide__ = True
        run_beside(self._page, self._inner(sentences))

    def __getitem__(self, name: str) -> str:
        """What a step remembered."""
        return self._inner[name]


async def async_steps(
    page: async_api.Page,
    *,
    base_url: str | None = None,
    variables: Mapping[str, str] | None = None,
    timeout: float | None = None,
    locators: Place | None = None,
) -> AsyncSteps:
    """As `steps`, for Playwright's asynchronous API."""
    from pacts import settings
    from pacts.browser.attached_window import is_async
    from pacts.runner.attached_page import AttachedPage

    if not is_async(page):
        raise TypeError("async_steps() takes a page of playwright.async_api. For a synchronous one, use steps().")
    given = {"base_url": base_url, "vars": dict(variables or {}), "timeout": timeout}
    given_all = given | ({"locators": Path(locators)} if locators else {"read_only_locators": True})
    return AsyncSteps(await AttachedPage.on(page, settings.load(given_all)))


def steps(
    page: sync_api.Page,
    *,
    base_url: str | None = None,
    variables: Mapping[str, str] | None = None,
    timeout: float | None = None,
    locators: Place | None = None,
) -> Steps:
    """A function that carries out English steps on the page. Call this before the page loads the application.

    Page objects are written only where `locators` is given. Other settings come from pacts.toml.
    """
    from pacts.browser.attached_window import as_async, is_async, run_beside

    if is_async(page):
        raise TypeError("steps() takes a page of playwright.sync_api. For an asynchronous one, await async_steps().")
    made = async_steps(as_async(page), base_url=base_url, variables=variables, timeout=timeout, locators=locators)
    return Steps(page, run_beside(page, made))
