"""A seeded life with PrIA in which everything goes wrong, and what must hold all the same."""
