"""Seeded programs on which the builtin engine must do exactly as MARS does."""
