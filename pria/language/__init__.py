"""Entities, topics and embeddings of a text, and the models behind them."""
