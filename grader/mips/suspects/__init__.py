"""Finds the lines that are likeliest to be wrong, by trying the failing cases again with small changes."""
