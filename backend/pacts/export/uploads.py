"""Copies of the files that the tests upload."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from pacts.domain.secrets import Secrets
from pacts.export.code import UnexportableError, literal


class Uploads:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._places: dict[Path, str] = {}
        self._by_name: dict[str, dict[bytes, str]] = defaultdict(dict)
        self.files: dict[str, bytes] = {}

    def path_to(self, source: Path) -> str:
        """An expression for the copy."""
        if source not in self._places:
            self._places[source] = self._copied(source)
        return f"Path(__file__).parent / {literal(self._places[source])}"

    def _copied(self, source: Path) -> str:
        try:
            content = source.read_bytes()
        except (OSError, ValueError) as error:
            raise UnexportableError(f"{source} cannot be read: {getattr(error, 'strerror', error)}") from None
        if self._secrets.is_in(source.name) or self._secrets.is_in(content.decode("utf-8", "replace")):
            raise UnexportableError(f"{source} holds a secret, so it is not copied")
        # The page sees a file's name, so two of one name go in folders of their own.
        known = self._by_name[source.name]
        folder = f"files/{len(known) + 1}" if known else "files"
        place = known.setdefault(content, f"{folder}/{source.name}")
        self.files[place] = content
        return place
