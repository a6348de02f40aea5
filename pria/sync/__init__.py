"""Sealed envelopes and pairing."""
