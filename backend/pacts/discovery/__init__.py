"""From the words of a step to one element, or none."""
