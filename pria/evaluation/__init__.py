"""Replay a click log through the product's own profile and ranking code."""
