"""Carries out one action or check. Each family has a module; `perform` dispatches."""
