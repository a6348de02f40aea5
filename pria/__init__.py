"""PrIA, a private news assistant."""

__version__ = "0.2.0"
