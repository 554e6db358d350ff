"""PACTS runs browser tests written in plain English. Its public surface is the `pacts` command."""

__version__ = "0.1.0"
