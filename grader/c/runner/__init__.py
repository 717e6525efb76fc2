"""Runs native programs, such as gcc and what it builds, under limits."""
