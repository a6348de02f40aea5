"""Readers of archives and exports. Each yields the same records as a browser does."""
