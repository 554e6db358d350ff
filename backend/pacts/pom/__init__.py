"""Page objects and the healing log on disk."""
