"""Personalized PageRank over the news, its reasons, and the order of the edition."""
