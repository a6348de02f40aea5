"""The graph of what was read: its growth, core interests and decay."""
