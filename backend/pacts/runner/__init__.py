"""Wires the layers together for a run."""
