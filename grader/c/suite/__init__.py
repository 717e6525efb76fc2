"""A C assignment's files, and what its model solution expects."""
