"""Spec files in, tests out."""
