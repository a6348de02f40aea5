"""Parse feeds and Google News, and group articles into stories."""
