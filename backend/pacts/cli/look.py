"""`pacts look`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from pacts import output
from pacts.cli import options as o
from pacts.domain.problem import UsageError

if TYPE_CHECKING:
    from pacts.settings import Settings
    from pacts.wording.outline import Outline


# fmt: off
def look(
    url: Annotated[str, typer.Argument(help="The page.", show_default="the base URL")] = "",
    as_json: Annotated[bool, Option("--json", help="Print it as JSON.")] = False,
    screenshot: Annotated[Path | None, Option(metavar="FILE.jpg", help="Save the page with the controls' numbers on it.")] = None,
    after: Annotated[list[str] | None, Option(metavar="STEP", help="Do this first, such as a saved login. Repeatable.")] = None,
    base_url: o.BaseUrl = None,
    env: o.Env = None,
    var: o.Var = None,
    timeout: o.Timeout = None,
    config: o.Config = None,
    browser: o.Browser = None,
    headed: o.Headed = False,
    connect: o.Connect = None,
    device: o.Device = None,
    viewport: o.Viewport = None,
    locale: o.Locale = None,
    timezone: o.Timezone = None,
    header: o.Header = None,
    basic_auth: o.BasicAuth = None,
    proxy: o.Proxy = None,
    ignore_https_errors: o.IgnoreHttpsErrors = False,
) -> None:
    # fmt: on
    """List what PACTS sees on a page, with a step for each control."""
    arguments = dict(locals())
    import asyncio

    from pacts import settings
    from pacts.report.outline import show_outline
    from pacts.runner.application import application

    if screenshot and screenshot.suffix.lower() not in (".jpg", ".jpeg"):
        raise UsageError(f"The screenshot is a JPEG, so name it {screenshot.with_suffix('.jpg')}.")
    chosen = settings.load(o.as_settings(arguments) | {"llm": "off"}, config)
    with application(chosen):
        outline, picture = asyncio.run(_looked(chosen, url, after or [], bool(screenshot)))
    if as_json:
        output.say_json(asdict(outline), indent=1)
    else:
        show_outline(outline)
    if screenshot:
        save_picture(screenshot, picture)


async def _looked(settings: Settings, url: str, steps: list[str], with_picture: bool) -> tuple[Outline, bytes | None]:
    from pacts.report.findings import in_brief
    from pacts.runner.workbench import workbench

    async with workbench(settings, url, Path("look")) as bench:
        if steps and (result := await bench.do("\n".join(steps))).rca:
            raise UsageError(f"A step of --after did not pass.\n{in_brief(result)}")
        return await bench.look(with_picture)


def save_picture(file: Path, picture: bytes | None) -> None:
    if not picture:
        raise UsageError("The page could not be photographed.")
    try:
        output.write_bytes(file, picture)
    except OSError as error:
        raise UsageError(f"{file} cannot be written: {error.strerror}.") from None
