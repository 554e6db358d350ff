"""Reads a check by role. Any subject goes with any predicate, so a new wording is one word in one list."""
