"""The encrypted store: the only SQL on PrIA's own data, its migrations and its key."""
