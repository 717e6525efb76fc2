"""Deadlines, when work was handed in, and what lateness costs."""
