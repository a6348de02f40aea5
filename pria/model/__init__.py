"""Plain typed records that every layer may import. No I/O, and no NumPy."""
