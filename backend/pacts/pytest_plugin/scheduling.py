"""Keeps each chain of tests on one worker of pytest-xdist."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pytest


class ChainScheduler:
    def __init__(self, chain_of: Mapping[str, str]) -> None:
        self._chain_of = chain_of

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        from xdist import scheduler  # type: ignore[import-untyped]

        mode, chain_of = config.getoption("dist"), self._chain_of
        if mode == "each":  # every worker runs every test
            return None
        grouping = {"loadscope": scheduler.LoadScopeScheduling, "loadfile": scheduler.LoadFileScheduling}
        base: Any = grouping.get(mode, scheduler.LoadGroupScheduling)

        class ByChain(base):  # type: ignore[misc]
            def _split_scope(self, nodeid: str) -> str:
                return chain_of.get(nodeid) or super()._split_scope(nodeid)

        return ByChain(config, log)
