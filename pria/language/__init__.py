"""The entities, topics and embedding of a text, and the models behind them."""
