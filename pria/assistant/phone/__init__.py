"""Pair phones, hear what was done on them, and send them the edition."""
