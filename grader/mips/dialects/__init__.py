"""Whose assembly language a program is in. `choice.py` is the way in."""
