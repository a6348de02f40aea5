"""Subscriptions, fetching, and the stories that articles form."""
