"""Click-log replay, metrics and baseline rankers."""
