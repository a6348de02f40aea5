"""How articles become stories and threads. Nothing here reads or writes the store."""
