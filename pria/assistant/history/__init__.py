"""Take in what was read: scan browsers, import archives, follow deletions."""
