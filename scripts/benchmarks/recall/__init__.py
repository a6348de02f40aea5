"""Search and ask on real articles: how often they are right, and what they cost."""
