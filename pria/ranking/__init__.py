"""Personalized PageRank, the order of the digest, and its reasons."""
