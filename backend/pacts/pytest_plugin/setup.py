"""Reads the settings, and gives this process its parts: running specs, gathering results, or both."""

from __future__ import annotations

from pathlib import Path

import pytest

from pacts import settings
from pacts.domain.problem import UsageError
from pacts.pytest_plugin.items import Collector
from pacts.pytest_plugin.last_failed import follow_failures
from pacts.pytest_plugin.reporting import FAR_PATH, Reporter
from pacts.pytest_plugin.scheduling import ChainScheduler
from pacts.pytest_plugin.specs import SpecIndex
from pacts.runner.row_ids import RowIds


def register(config: pytest.Config) -> None:
    config.args = [argument.removeprefix(FAR_PATH) for argument in config.args]
    _add_listed_paths(config)
    config.pluginmanager.register(_Start(_settings(config)), "pacts-start")


class _Start:
    def __init__(self, chosen: settings.Settings) -> None:
        self._settings = chosen

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        """Before any worker starts, so that a fault in the shared steps is said once. `--help` never gets here."""
        config, index = session.config, SpecIndex(session.config, self._settings)
        config.pluginmanager.register(Collector(config, self._settings, index), "pacts-collector")
        if hasattr(config, "workerinput"):
            return
        config.pluginmanager.register(Reporter(config, self._settings, index.warnings), "pacts-reporter")
        if index.selection.needs:
            ids = {entry.number: entry.node_id for entry in index.entries}
            chain_of = {ids[number]: ids[chain[0]] for chain in index.selection.chains if chain[1:] for number in chain}
            config.pluginmanager.register(ChainScheduler(chain_of), "pacts-chains")
        if index.entries and hasattr(config, "cache"):
            follow_failures(config, index, RowIds(self._settings.folder))


def _add_listed_paths(config: pytest.Config) -> None:
    """Plain `pytest` walks only `testpaths`, or else the folder that it is started in."""
    listed: list[Path] = config.getini("pacts_paths")
    if missing := next((path for path in listed if not path.exists()), None):
        raise pytest.UsageError(f"pacts_paths lists {missing}, which does not exist.")
    if config.args_source is not config.ArgsSource.ARGS and config.invocation_params.dir == config.rootpath:
        config.args += map(str, listed)


def _settings(config: pytest.Config) -> settings.Settings:
    pairs, file = config.getoption("pacts_var"), config.getoption("pacts_config")
    if any("=" not in pair for pair in pairs):
        raise pytest.UsageError("--pacts-var takes NAME=VALUE.")
    given = {name: config.getoption(f"pacts_{name}") for name in ("base_url", "env", "out")}
    try:
        return settings.load(given | {"vars": dict(pair.split("=", 1) for pair in pairs)}, Path(file) if file else None)
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
