"""Game files: a line for the deck, a line for the moves, then a line for each row of the board."""

import re
from typing import NamedTuple

from .cards import COLUMNS, Board, Card, Move, Pile

_EMPTY_CELL = "  "
_WELL_FORMED = re.compile(rf"(\d[ud])*\n\d{{4}}( \d{{4}})*\n((\d[ud]|  ){{1,{COLUMNS}}}\n)+", re.ASCII)


class Game(NamedTuple):
    deck: Pile
    moves: list[Move]
    board: Board


def parse_game(text: str) -> Game:
    if not _WELL_FORMED.fullmatch(text):
        raise ValueError("a game file needs a deck line, at least one move and one row, and a final newline")
    deck, moves, *rows = text.splitlines()
    board: Board = [[] for _ in range(COLUMNS)]
    for row_number, row in enumerate(rows):
        for column, cell in zip(board, _pairs(row), strict=False):
            if cell == _EMPTY_CELL:
                continue
            if len(column) != row_number:
                raise ValueError(f"row {row_number} of the game file has a card above an empty cell")
            column.append(_card(cell))
    return Game(
        [_card(pair) for pair in _pairs(deck)], [Move(*map(int, move)) for move in moves.split()], board
    )


def format_game(game: Game) -> str:
    if any(byte > 9 for move in game.moves for byte in move):
        raise ValueError("a game file has one digit for each byte of a move")
    if any(card.suit != "S" for pile in (game.deck, *game.board) for card in pile):
        raise ValueError("a game file holds only spades")
    lines = ["".join(map(_pair, game.deck)), " ".join("".join(map(str, move)) for move in game.moves)]
    for row in range(max(map(len, game.board))):
        lines.append(
            "".join(_pair(column[row]) if row < len(column) else _EMPTY_CELL for column in game.board)
        )
    return "\n".join(lines) + "\n"


def _pairs(line: str) -> list[str]:
    return [line[start : start + 2] for start in range(0, len(line), 2)]


def _card(pair: str) -> Card:
    return Card(int(pair[0]), face_up=pair[1] == "u")


def _pair(card: Card) -> str:
    return f"{card.rank}{'u' if card.face_up else 'd'}"
