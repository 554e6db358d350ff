"""Which browser to use, and what it should seem to be."""

from __future__ import annotations

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from pacts.domain.problem import UsageError


@dataclass(frozen=True, slots=True)
class BrowserOptions:
    program: str | None = None
    headed: bool = False
    timeout: float = 10
    kind: str = "chromium"
    connect: str | None = None
    device: str | None = None
    viewport: str | None = None  # "1280x720"
    locale: str | None = None
    timezone: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    basic_auth: str | None = None  # "user:password"
    origins: frozenset[str] = frozenset()  # the only ones that may be told it, or the headers
    proxy: str | None = None
    ignore_https_errors: bool = False


def context_arguments(options: BrowserOptions, devices: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    arguments: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
    if options.device:
        arguments |= _device(options.device, devices)
        if options.kind == "firefox":  # it has no mobile mode
            arguments.pop("is_mobile", None)
    if options.viewport:
        width, height = map(int, options.viewport.split("x"))
        arguments["viewport"] = {"width": width, "height": height}
    if options.basic_auth and options.origins:
        user, _, password = options.basic_auth.partition(":")
        arguments["http_credentials"] = [
            {"username": user, "password": password, "origin": origin} for origin in sorted(options.origins)
        ]
    if options.proxy:
        proxy = urlsplit(options.proxy)
        login = (
            {"username": unquote(proxy.username), "password": unquote(proxy.password or "")} if proxy.username else {}
        )
        arguments["proxy"] = {"server": f"{proxy.scheme}://{proxy.netloc.rpartition('@')[2]}", **login}
    return arguments | {
        "locale": options.locale,
        "timezone_id": options.timezone,
        "ignore_https_errors": options.ignore_https_errors or None,
    }


def _device(name: str, devices: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    known = {each.lower(): each for each in devices}
    if name.lower() not in known:
        close = ", ".join(known[each] for each in difflib.get_close_matches(name.lower(), known, cutoff=0.3))
        raise UsageError(f"There is no device `{name}`." + (f" The nearest are: {close}." if close else ""))
    return {key: value for key, value in devices[known[name.lower()]].items() if key != "default_browser_type"}
