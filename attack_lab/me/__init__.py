"""`attack-lab me`: the user's own reading, placed in a simulated cloud service."""
