"""The simulated recommender and the attack on it. Arrays in, arrays out."""
