"""What a cloud KNN recommender would leak, shown by simulation."""
