"""What markers have decided at the desk, and how that meets marks.csv and the scores."""
