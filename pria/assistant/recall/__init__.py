"""Find again what was read."""
