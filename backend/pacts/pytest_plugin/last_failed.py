"""`pytest --lf`. pytest knows a failure by its id, and `Sign up [row 2]` is another row once one is added above it."""

from __future__ import annotations

from pathlib import Path

import pytest

from pacts.pytest_plugin.specs import SpecIndex, is_spec
from pacts.runner.last_run import Identity, Today
from pacts.runner.row_ids import RowIds, title_of

FAILED_KEY = "cache/lastfailed"  # pytest's own
TESTS_KEY = "pacts/tests"  # the title and the row that each id stood for when that was written


def follow_failures(config: pytest.Config, index: SpecIndex, rows: RowIds) -> None:
    """Gives each failure in pytest's cache the id that its test has now. Every run does, or the ids would drift."""
    cache, root = config.cache, config.rootpath
    failed, known = cache.get(FAILED_KEY, {}), cache.get(TESTS_KEY, {})
    tests = {
        entry.node_id: Identity(entry.spec.file.resolve(), title_of(entry.shown_name), rows.of(entry.spec))
        for entry in index.entries
    }
    old = {node_id: _identity(node_id, known, root) for node_id in failed if is_spec(node_id)}
    # A failure in a file that this run does not read waits for one that does.
    waiting = {node_id for node_id, test in old.items() if test.file not in index.by_file and test.file.exists()}
    followed = _ids_of({test for node_id, test in old.items() if node_id not in waiting}, tests)
    others = [node_id for node_id in failed if node_id not in old or node_id in waiting]
    now = dict.fromkeys([*others, *sorted(followed)], True)
    kept = {node_id: known[node_id] for node_id in waiting & known.keys()}
    cache.set(TESTS_KEY, kept | {node_id: [test.title, test.row_id] for node_id, test in tests.items()})
    if now != failed:
        cache.set(FAILED_KEY, now)
        _read_again(config)


def _identity(node_id: str, known: dict[str, tuple[str, str | None]], root: Path) -> Identity:
    file, _, name = node_id.partition("::")
    return Identity((root / file).resolve(), *known.get(node_id, (title_of(name), None)))


def _ids_of(failures: set[Identity], tests: dict[str, Identity]) -> set[str]:
    """A renamed test may be any in its file, and one whose file has gone may be any at all."""
    today, found = Today(tests.values()), set[Identity]()
    for failure in failures:
        if not (alike := today.matching(failure) or today.in_file(failure.file)):
            return set(tests)
        found |= alike
    return {node_id for node_id, test in tests.items() if test in found}


def _read_again(config: pytest.Config) -> None:
    """pytest's plugin reads the cache as it is made, which is before any other plugin can write there."""
    manager = config.pluginmanager
    manager.unregister(name="lfplugin-collwrapper")
    if plugin := manager.unregister(name="lfplugin"):
        manager.register(type(plugin)(config), "lfplugin")
