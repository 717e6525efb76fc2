"""Runs a whole program by hand, as MARS's command line does."""
