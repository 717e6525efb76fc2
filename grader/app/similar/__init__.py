"""`grader similar`: from a download to the report on which work is alike."""
