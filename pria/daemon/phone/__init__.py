"""The daemon's side of the link to phones."""
