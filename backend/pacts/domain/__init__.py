"""The types that every layer shares, and the pure rules that belong to them. No I/O."""
