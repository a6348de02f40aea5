"""What a command hands back: a summary, JSON, a page and tables."""
