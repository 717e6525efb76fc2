"""Grading a class, and making its reports again."""
