"""Mastodon and Bluesky accounts."""
