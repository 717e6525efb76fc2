"""The rules of Wuzzle, in plain values."""

import re
from string import ascii_uppercase
from typing import NamedTuple

HAND_SIZE = 5
SQUARE = (8, 8)
"""The size of board on which a width that is taken for the height does no harm."""

Cells = dict[tuple[int, int], tuple[str, int]]
"""By column and row from 0, each letter and the number of its owner."""


class Tile(NamedTuple):
    """What a line of the scores file says of its letter."""

    score: int
    copies: int


# Scrabble's, as the hand-out's example is, so that no limit which a student sets is likely to refuse them.
_SCORES = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)
_COPIES = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)
TILES = dict(zip(ascii_uppercase, map(Tile, _SCORES, _COPIES), strict=True))


class Move(NamedTuple):
    """A word, and the column and the row of its first letter."""

    word: str
    x: int
    y: int
    direction: str
    """`across` or `down`."""


def scores_file(order: str = ascii_uppercase) -> str:
    """A line for each of these letters."""
    return "".join(f"{letter},{TILES[letter].score},{TILES[letter].copies}\n" for letter in order)


def scores_file_of_as(others: int) -> str:
    """With so few of each other letter, a hand is likely to be AAAAA."""
    return "".join(
        f"{letter},{tile.score},{99 if letter == 'A' else others}\n" for letter, tile in TILES.items()
    )


def parse_scores(text: str) -> dict[str, Tile] | None:
    """None if the file is not valid."""
    lines = [re.fullmatch(r"([A-Z]),(\d+),(\d+)", line) for line in text.splitlines()]
    tiles = {line[1]: Tile(int(line[2]), int(line[3])) for line in lines if line}
    return tiles if len(tiles) == len(lines) == len(ascii_uppercase) else None


def parse_move(text: str) -> Move:
    """From a case's `CAT 0 0 across`."""
    word, x, y, direction = text.split()
    return Move(word, int(x), int(y), direction)


def play(cells: Cells, size: tuple[int, int], move: Move, player: int) -> bool:
    """A valid move is made, and takes over the letters that it crosses."""
    step_x, step_y = (1, 0) if move.direction == "across" else (0, 1)
    laid = {
        (move.x + index * step_x, move.y + index * step_y): letter for index, letter in enumerate(move.word)
    }
    fits = all(0 <= x < size[0] and 0 <= y < size[1] for x, y in laid)
    crossed = [cells[place][0] == letter for place, letter in laid.items() if place in cells]
    if not fits or not all(crossed) or (cells and not crossed):
        return False
    cells |= {place: (letter, player) for place, letter in laid.items()}
    return True


def score(cells: Cells, player: int) -> int:
    """The worth of the letters that a player owns."""
    return sum(TILES[letter].score for letter, owner in cells.values() if owner == player)
