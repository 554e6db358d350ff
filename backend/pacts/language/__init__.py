"""English in, actions out. Deterministic, and no I/O."""
