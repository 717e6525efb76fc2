"""An autograder and reference checker for student submissions."""

__version__ = "0.1.0"
