"""The instructor's own roster, and the same file with the grades filled in."""
