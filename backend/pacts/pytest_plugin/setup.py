"""Reads the settings, and gives this process its parts: running specs, gathering results, or both."""

from __future__ import annotations

from pathlib import Path

import pytest

from pacts import settings
from pacts.model.problem import UsageError
from pacts.pytest_plugin.gathering import FAR_PATH, Gatherer
from pacts.pytest_plugin.items import Collector


def register(config: pytest.Config) -> None:
    config.args = [argument.removeprefix(FAR_PATH) for argument in config.args]
    pairs, file = config.getoption("pacts_var"), config.getoption("pacts_config")
    if any("=" not in pair for pair in pairs):
        raise pytest.UsageError("--pacts-var takes NAME=VALUE.")
    given = {name: config.getoption(f"pacts_{name}") for name in ("base_url", "env", "out")}
    try:
        chosen = settings.load(
            given | {"vars": dict(pair.split("=", 1) for pair in pairs)}, Path(file) if file else None
        )
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(Collector(config, chosen), "pacts-collector")
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Gatherer(config, chosen), "pacts-gatherer")
