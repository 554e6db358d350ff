"""`pytest --pacts`. pytest loads this module in every project, so it does nothing, and imports nothing, until asked."""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pacts", "plain-English browser tests")
    group.addoption("--pacts", action="store_true", help="Collect PACTS specs from the paths given.")
    group.addoption("--pacts-base-url", metavar="URL", help="What relative addresses are resolved against.")
    group.addoption("--pacts-env", metavar="NAME", help="An environment of pacts.toml.")
    group.addoption("--pacts-var", metavar="NAME=VALUE", action="append", default=[], help="A value for ${NAME}.")
    group.addoption("--pacts-out", metavar="DIR", help="Where results go.")
    group.addoption("--pacts-config", metavar="FILE", help="Settings, in place of the nearest pacts.toml.")
    parser.addini("pacts_paths", "Folders whose PACTS specs are collected without --pacts.", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("pacts") or config.getini("pacts_paths"):
        from pacts.pytest_plugin.setup import register

        register(config)
