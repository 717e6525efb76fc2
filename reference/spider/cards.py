"""The plain values of the game."""

from typing import NamedTuple

from grader.layout import parameter

RANKS = parameter("ranks", 10)
COLUMNS = parameter("columns", 9)
PACKS = parameter("packs", 8)
STARTING_CARDS = parameter("dealt", 44)

if not COLUMNS <= STARTING_CARDS <= PACKS * RANKS:
    raise ValueError(f"dealt must be from {COLUMNS} (a card a column) to {PACKS * RANKS} (the whole deck)")


class Card(NamedTuple):
    rank: int
    face_up: bool
    suit: str = "S"

    def turned_up(self) -> "Card":
        return Card(self.rank, True, self.suit)


class Move(NamedTuple):
    """Four bytes, in the order in which memory and game files hold them."""

    donor: int
    row: int
    recipient: int
    deal: int = 0


DEAL = Move(0, 0, 0, 1)

Pile = list[Card]
"""A deck from its next card on, or a column from row 0 to its top."""
Board = list[Pile]
