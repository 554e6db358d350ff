"""Options that several commands take."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pacts.domain.problem import UsageError

CHOOSING, BROWSER, HEALING, MODEL = "Choosing tests", "Browser", "Page objects", "Model"

Paths = Annotated[list[Path], Argument(help="Spec files, FILE:LINE, or folders searched for them.", show_default=False)]
Config = Annotated[Path | None, Option(metavar="FILE", help="Settings.", show_default="the nearest pacts.toml")]
Env = Annotated[str | None, Option(metavar="NAME", help="An environment of pacts.toml.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Where results go.", show_default="pacts-results")]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="What relative addresses are resolved against.")]
Var = Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A value for ${NAME}. Repeatable.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="How long one step may wait.", show_default="10")]
Tag = Annotated[
    list[str] | None,
    Option(metavar="TAG", help="Only tests with it, or that fit `a and not (b or c)`.", rich_help_panel=CHOOSING),
]
SkipTag = Annotated[list[str] | None, Option(metavar="TAG", help="Leave out tests with it.", rich_help_panel=CHOOSING)]
Name = Annotated[
    list[str] | None,
    Option("--name", "-k", metavar="TEXT", help="Only tests with it in their name.", rich_help_panel=CHOOSING),
]
Locators = Annotated[
    Path | None,
    Option(metavar="DIR", help="Where page objects are kept.", show_default="locators", rich_help_panel=HEALING),
]
UpdateLocators = Annotated[
    bool, Option("--update-locators", help="Write repairs into the page objects.", rich_help_panel=HEALING)
]
Headed = Annotated[bool, Option("--headed", help="Show the browser.", rich_help_panel=BROWSER)]
SlowMo = Annotated[int | None, Option(metavar="MS", help="Pause before each step.", rich_help_panel=BROWSER)]
Connect = Annotated[
    str | None,
    Option(metavar="URL", help="A Playwright server (ws://) or CDP endpoint (http://).", rich_help_panel=BROWSER),
]
Browser = Annotated[
    str | None,
    Option(metavar="chromium|firefox|webkit", help="Which kind.", show_default="chromium", rich_help_panel=BROWSER),
]
Device = Annotated[
    str | None, Option(metavar="NAME", help='A device that Playwright knows: "Pixel 7".', rich_help_panel=BROWSER)
]
Viewport = Annotated[
    str | None, Option(metavar="WxH", help="The page's size.", show_default="1280x720", rich_help_panel=BROWSER)
]
Locale = Annotated[str | None, Option(metavar="TAG", help="Such as de-DE.", rich_help_panel=BROWSER)]
Timezone = Annotated[str | None, Option(metavar="ZONE", help="Such as Asia/Tokyo.", rich_help_panel=BROWSER)]
Header = Annotated[
    list[str] | None,
    Option(metavar="NAME:VALUE", help="Sent to the sites that the specs name. Repeatable.", rich_help_panel=BROWSER),
]
BasicAuth = Annotated[
    str | None, Option(metavar="USER:PASSWORD", help="For HTTP authentication.", rich_help_panel=BROWSER)
]
Proxy = Annotated[str | None, Option(metavar="URL", help="For the browser's requests.", rich_help_panel=BROWSER)]
IgnoreHttpsErrors = Annotated[
    bool, Option("--ignore-https-errors", help="Accept self-signed certificates.", rich_help_panel=BROWSER)
]


def as_settings(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Most options are settings of the same name."""
    from pacts.settings import Settings

    given = {key: value for key, value in arguments.items() if key in Settings.model_fields and value is not False}
    headers = {key.strip(): value.strip() for key, value in pairs(arguments["header"], "--header", ":").items()}
    return given | {"env": arguments["env"], "vars": pairs(arguments["var"]), "headers": headers}


def pairs(given: list[str] | None, option: str = "--var", between: str = "=") -> dict[str, str]:
    if any(between not in pair or pair.startswith(between) for pair in given or ()):
        raise UsageError(f"{option} takes NAME{between}VALUE.")
    return dict(pair.split(between, 1) for pair in given or ())
