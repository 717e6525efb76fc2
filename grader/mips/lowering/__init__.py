"""Puts any text of assembly, whether or not it assembles, into the steps that are compared."""
