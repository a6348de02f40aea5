"""A fictional reader and fictional feeds, for showing the real pipeline."""
