"""Read the user's own Mastodon and Bluesky accounts."""
