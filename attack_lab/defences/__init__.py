"""`attack-lab defences`: stronger attacks against other services."""
