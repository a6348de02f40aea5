"""Find and read browsers and archives, and tell reading from chores."""
