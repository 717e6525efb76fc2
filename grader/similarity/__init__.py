"""Finds work that has too much in common, in no language in particular."""
