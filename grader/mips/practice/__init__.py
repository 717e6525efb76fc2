"""What a student can do beyond the suite: cases of their own, a search for failures, and export to MARS."""
