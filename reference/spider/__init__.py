"""Spider Solitaire on linked lists: the rules are in rules.py, and the memory layout in layout.py."""

from .layout import FUNCTIONS

__all__ = ["FUNCTIONS"]
