"""What a person sees on a page, worked out from a snapshot. It does no I/O and has no step in view."""
