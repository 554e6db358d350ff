"""Words a step for an element. The recorder, the suggestions, `pacts look` and help all do it here."""
