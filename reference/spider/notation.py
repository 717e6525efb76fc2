"""How cards and moves are written in cases, packed into words, and drawn in reports."""

import re
from functools import cache
from typing import Any

from grader.layout import Cell, NotationError, Word

from .cards import DEAL, RANKS, Card, Move

_SUIT_SIGNS = {"S": "♠", "D": "♦", "C": "♣", "H": "♥"}


@cache
def _card_word(card: Card) -> int:
    return int.from_bytes(f"{card.rank}{card.suit}{'u' if card.face_up else 'd'}".encode(), "little")


def _card_cell(card: Card) -> Cell:
    text = f"{card.rank}{'' if card.suit == 'S' else card.suit}{'u' if card.face_up else 'd'}"
    return Cell(
        text, "tile" if card.face_up else "shaded-tile", f"{card.rank}{_SUIT_SIGNS[card.suit]}{text[-1]}"
    )


_ALL_CARDS = [Card(rank, up, suit) for rank in range(RANKS) for up in (False, True) for suit in _SUIT_SIGNS]
_CELLS = {_card_word(card): _card_cell(card) for card in _ALL_CARDS}
_SPELLINGS = {
    spelling: card
    for card in _ALL_CARDS
    for text in [_card_cell(card).text]
    for spelling in (text, f"{card.rank}{card.suit}{text[-1]}", str(_card_word(card)))
}


class CardWord(Word):
    """`5Du` is the five of diamonds, face-up. Spades need no letter: `4d` is `4Sd`."""

    def read(self, written: Any) -> Card:
        if not isinstance(written, str) or written not in _SPELLINGS:
            raise NotationError(
                f"{written!r} is not a card. Write a rank, a suit unless it is spades, and u or d, "
                "such as 4d or 5Hu, with spaces between cards"
            )
        return _SPELLINGS[written]

    def to_word(self, value: Card) -> int:
        return _card_word(value)

    def cell(self, word: int) -> Cell:
        return _CELLS.get(word) or Cell(f"0x{word:08x}", "broken")


class CardOrCode(CardWord):
    def read(self, written: Any) -> Any:
        return -1 if written == "-1" else super().read(written)

    def to_word(self, value: Card | int) -> int:
        return value if isinstance(value, int) else super().to_word(value)

    def cell(self, word: int) -> Cell:
        return Cell(f"{word} (the card {_CELLS[word].text})") if word in _CELLS else Word.cell(self, word)


class MoveWord(Word):
    """`deal`, `column 5 row 2 to 1`, a game file's four digits `5210`, or the word `0x00010205`."""

    def read(self, written: Any) -> Move:
        text = " ".join(written.split()) if isinstance(written, str) else ""
        if text == "deal":
            return DEAL
        if named := re.fullmatch(r"column ([0-9]{1,3}) row ([0-9]{1,3}) to ([0-9]{1,3})", text):
            move = Move(*map(int, named.groups()))
            if max(move) > 0xFF:
                raise NotationError("each column and row of a move is one byte, from 0 to 255")
            return move
        if re.fullmatch(r"[0-9]{4}", text):
            return Move(*map(int, text))
        # A shorter decimal may be four digits that lost their leading zeros.
        if re.fullmatch(r"0[xX][0-9a-fA-F]+|[1-9][0-9]{4,}", text):
            return Move(*super().read(text).to_bytes(4, "little", signed=True))
        raise NotationError(
            f"{written!r} is not a move. Write `deal`, `column 5 row 2 to 1`, "
            "a game file's four digits such as 5210, or a word such as 0x00010205"
        )

    def to_word(self, value: Move) -> int:
        return int.from_bytes(bytes(value), "little")

    def cell(self, word: int) -> Cell:
        move = Move(*word.to_bytes(4, "little"))
        if move.deal:
            return Cell(f"0x{word:08x} ({'deal' if move == DEAL else f'deal byte {move.deal}'})")
        return Cell(f"0x{word:08x} (column {move.donor} row {move.row} to {move.recipient})")


class ListedMove(MoveWord):
    """In a list of moves there is room only for the word."""

    def cell(self, word: int) -> Cell:
        return Cell(f"0x{word:08x}")
