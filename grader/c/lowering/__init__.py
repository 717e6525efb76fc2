"""Puts any text of C, whether or not it compiles, into the steps that are compared."""
