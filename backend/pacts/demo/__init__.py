"""A small shop to try PACTS on."""

from __future__ import annotations

from pathlib import Path


def example_specs() -> Path:
    """A wheel carries them in the package; a checkout has them at its top."""
    packaged = Path(__file__).with_name("requirements")
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / "requirements"
