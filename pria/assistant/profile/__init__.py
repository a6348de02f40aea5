"""Analyse texts, learn each night, and show the interests."""
