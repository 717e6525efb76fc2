"""Refuses inputs that the hand-out leaves open, because good solutions disagree on them."""

from itertools import pairwise

from grader.layout import TextFile

from .cards import COLUMNS, DEAL, PACKS, RANKS, Board, Move, Pile
from .game_file import parse_game
from .rules import FULL_STRAIGHT, move_card


def before_first_deal(board: Board, deck: Pile) -> None:
    _require_empty(board)
    _require_deck(deck)
    _require(len(deck) == PACKS * RANKS, f"the deck must have exactly {PACKS * RANKS} cards")


def before_clearing(board: Board, col_num: int) -> None:
    _require_columns(board)


def before_deal(board: Board, deck: Pile) -> None:
    before_move(board, deck, DEAL)
    _require(bool(deck), "deal_move needs cards to deal")


def before_move(board: Board, deck: Pile, move: Move) -> None:
    _require_position(board, deck)
    _require_full_deal(deck, move)


def before_loading(file: TextFile, board: Board, deck: Pile, moves: list[Move]) -> None:
    _require_empty(board)
    if file.text is not None:
        game = parse_game(file.text)
        _require_position(game.board, game.deck)


def before_playing(file: TextFile, board: Board, deck: Pile, moves: list[Move]) -> None:
    before_loading(file, board, deck, moves)
    if file.text is not None:
        game = parse_game(file.text)
        for move in game.moves:
            _require_full_deal(game.deck, move)
            move_card(game.board, game.deck, move)


def _require_position(board: Board, deck: Pile) -> None:
    _require_columns(board)
    _require_deck(deck)
    for number, column in enumerate(board):
        starts = range(len(column) - RANKS + 1)
        has_straight = any(column[start : start + RANKS] == FULL_STRAIGHT for start in starts)
        _require(not has_straight, f"column {number} already holds a full straight")


def _require_columns(board: Board) -> None:
    for number, column in enumerate(board):
        _require(all(card.suit == "S" for card in column), f"column {number} may hold only spades")
        _require(not column or column[-1].face_up, f"the top card of column {number} is face-down")
        is_ordered = all(upper.face_up or not lower.face_up for lower, upper in pairwise(column))
        _require(is_ordered, f"column {number} has a face-down card above a face-up one")


def _require_deck(deck: Pile) -> None:
    _require(
        all(card.suit == "S" and not card.face_up for card in deck), "the deck may hold only face-down spades"
    )


def _require_full_deal(deck: Pile, move: Move) -> None:
    _require(
        move != DEAL or not 0 < len(deck) < COLUMNS, f"a deal from fewer than {COLUMNS} cards is left open"
    )


def _require_empty(board: Board) -> None:
    _require(not any(board), "the board must start empty")


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise ValueError(message)
