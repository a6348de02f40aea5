"""Forget, exclude, pause, erase, export and back up; the ledger."""
