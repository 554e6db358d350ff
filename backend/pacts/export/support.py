"""The files that every export has: conftest.py and the package of helpers."""

from __future__ import annotations

import re
from importlib.resources import files

from pacts.browser.executable import BROWSERS, SHELLS
from pacts.domain.secrets import Secrets
from pacts.export.code import literal
from pacts.settings import Settings

# The run's own rules for texts, dates and codes go along, so that an exported test cannot come to judge otherwise.
_SHARED = ("domain/matching.py", "domain/dates.py", "runner/one_time_code.py")


def support_files() -> dict[str, str]:
    package = files("pacts")
    templates = (
        each for each in (package / "export/templates/support").iterdir() if each.name.endswith((".py", ".js"))
    )
    sources = {each.name: each.read_text("utf-8") for each in templates}
    for path in _SHARED:
        source = re.sub(r"(?m)^from pacts\.\w+\.", "from .", (package / path).read_text("utf-8"))
        # Ruff's default rules want the flag spelt out.
        sources[path.partition("/")[2]] = re.sub(r"\bre\.I\b", "re.IGNORECASE", source)
    return {f"support/{name}": source for name, source in sorted(sources.items())}


def conftest(settings: Settings, secrets: Secrets) -> str:
    width, _, height = (settings.viewport or "").partition("x")
    context = {
        "viewport": {"width": int(width), "height": int(height)} if settings.viewport else None,
        "locale": settings.locale,
        "timezone_id": settings.timezone,
        "ignore_https_errors": settings.ignore_https_errors,
    }
    constants = {
        "BASE_URL": base_url(settings, secrets),
        "TIMEOUT_SECONDS": settings.timeout,
        "BROWSER": settings.browser,
        "DEVICE": settings.device,
        "CONTEXT": {name: value for name, value in context.items() if value},
        "HEADLESS_SHELLS": SHELLS,
        "BROWSERS": BROWSERS,
    }
    template = (files("pacts.export") / "templates/conftest.py").read_text("utf-8")
    return re.sub(r"(?m)^([A-Z_]+) = .*", lambda line: f"{line[1]} = {literal(constants[line[1]])}", template)


def base_url(settings: Settings, secrets: Secrets) -> str | None:
    """None where it holds a secret, and must be given to pytest."""
    return settings.base_url if secrets.scrub(settings.base_url) == settings.base_url else None
