"""Rank and order the cards, and take the user's marks and mutes."""
