"""`attack-lab aggregator`: how far a client's requests move an adversary's belief."""
