"""The shared steps and the Python steps that the `steps` setting lists."""

from __future__ import annotations

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pacts.custom import MARK, Custom
from pacts.domain.plan import Shared
from pacts.domain.problem import UsageError
from pacts.spec.files import SHARED_SUFFIX, shared_in, short_path


@dataclass
class StepLibrary:
    shared: list[Shared] = field(default_factory=list)
    custom: dict[str, Custom] = field(default_factory=dict)


def load_library(paths: Sequence[Path]) -> StepLibrary:
    """Python is imported only from files that are named, never from a folder's contents."""
    library = StepLibrary()
    for path in dict.fromkeys(paths):
        if not path.exists():
            raise UsageError(f"`steps` lists {path}, which does not exist.")
        if path.suffix != ".py":
            library.shared += shared_in(sorted(path.rglob(f"*{SHARED_SUFFIX}")) if path.is_dir() else [path])
            continue
        for custom in _imported(path):
            line = getattr(getattr(inspect.unwrap(custom.function), "__code__", None), "co_firstlineno", 1)
            file, library.custom[custom.phrase] = short_path(path), custom
            library.shared.append(Shared(custom.phrase, file, line, is_code=True, remembers=custom.remembers))
    return library


def _imported(file: Path) -> list[Custom]:
    spec = importlib.util.spec_from_file_location(f"pacts_steps_{file.stem}", file)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if (folder := str(file.resolve().parent)) not in sys.path:  # as for a script, its neighbours can be imported
        sys.path.append(folder)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - whatever the user's code raises is reported with its place
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == spec.origin]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise UsageError(f"{file}:{line}: {type(error).__name__}: {error}") from None
    return [
        custom for value in vars(module).values() if inspect.isfunction(value) for custom in getattr(value, MARK, ())
    ]
