"""Asks whether a suite can be trusted, by trying it on a model solution and on mutants of that."""
