"""Widgets, by what they do. Each module recognises one behaviour, reads its value and sets it."""
