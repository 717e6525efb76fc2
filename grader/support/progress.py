"""How work that takes a while keeps its caller informed, without printing."""

from collections.abc import Callable
from contextlib import AbstractContextManager

Say = Callable[[str], None]
"""Takes a sentence for a person."""

Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]
"""Takes a stage's title and its number of steps. Entered, it gives a function to call after each step."""
