"""What a person or a CI system reads after a run."""
