"""The rules of Wuzzle, in plain values."""

import re
from string import ascii_uppercase
from typing import NamedTuple

HAND_SIZE = 5

Cells = dict[tuple[int, int], tuple[str, int]]
"""By column and row from 0, each letter and the number of its owner."""


class Tile(NamedTuple):
    score: int
    copies: int


TILES = {letter: Tile(1 + index * 7 % 11, 1 + index * 5 % 12) for index, letter in enumerate(ascii_uppercase)}


class Move(NamedTuple):
    word: str
    x: int
    y: int
    direction: str
    """`across` or `down`."""


def scores_file(order: str = ascii_uppercase) -> str:
    return "".join(f"{letter},{TILES[letter].score},{TILES[letter].copies}\n" for letter in order)


def scores_file_of_one_letter() -> str:
    """Whatever is dealt from this, a hand is AAAAA."""
    return "".join(f"{letter},{tile.score},{40 * (letter == 'A')}\n" for letter, tile in TILES.items())


def parse_scores(text: str) -> dict[str, Tile] | None:
    lines = [re.fullmatch(r"([A-Z]),(\d+),(\d+)", line) for line in text.splitlines()]
    tiles = {line[1]: Tile(int(line[2]), int(line[3])) for line in lines if line}
    return tiles if len(tiles) == len(lines) == len(ascii_uppercase) else None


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
    return sum(TILES[letter].score for letter, owner in cells.values() if owner == player)
