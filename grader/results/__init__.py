"""What a run finds, how that is scored, and the files that store it."""
