"""Names the cause of a failure. Pure rules over the timeline."""
