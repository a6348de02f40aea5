"""PrIA, a private news assistant."""

__version__ = "0.1.0"
