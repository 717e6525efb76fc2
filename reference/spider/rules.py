"""The eleven functions of the assignment. Like the originals, they change their arguments in place."""

from collections.abc import Iterator
from itertools import pairwise

from grader.layout import TextFile

from .cards import COLUMNS, DEAL, PACKS, RANKS, STARTING_CARDS, Board, Card, Move, Pile
from .game_file import parse_game

FULL_STRAIGHT = [Card(rank, face_up=True) for rank in reversed(range(RANKS))]


def init_list(card_list: Pile) -> None:
    card_list.clear()


def append_card(card_list: Pile, card: Card) -> int:
    card_list.append(card)
    return len(card_list)


def create_deck() -> Pile:
    return [Card(rank, face_up=False) for _ in range(PACKS) for rank in range(RANKS)]


def deal_starting_cards(board: Board, deck: Pile) -> None:
    for dealt in range(STARTING_CARDS):
        board[dealt % COLUMNS].append(deck.pop(0))
    for column in board:
        _turn_up_top(column)


def get_card(card_list: Pile, index: int) -> tuple[int, Card | int]:
    if not 0 <= index < len(card_list):
        return -1, -1
    card = card_list[index]
    return (2 if card.face_up else 1), card


def check_move(board: Board, deck: Pile, move: Move) -> int:
    if move == DEAL:
        return 1 if deck and all(board) else -2
    if move.deal:
        return -1
    if move.donor >= COLUMNS or move.recipient >= COLUMNS:
        return -3
    pack, recipient = board[move.donor][move.row :], board[move.recipient]
    if not pack:
        return -4
    if move.donor == move.recipient:
        return -5
    if not pack[0].face_up:
        return -6
    if any(upper.rank != lower.rank - 1 for lower, upper in pairwise(pack)):
        return -7
    if not recipient:
        return 2
    return 3 if pack[0].rank == recipient[-1].rank - 1 else -8


def clear_full_straight(board: Board, col_num: int) -> int:
    if not 0 <= col_num < COLUMNS:
        return -1
    column = board[col_num]
    if len(column) < RANKS:
        return -2
    if column[-RANKS:] != FULL_STRAIGHT:
        return -3
    del column[-RANKS:]
    _turn_up_top(column)
    return 1 if column else 2


def deal_move(board: Board, deck: Pile) -> None:
    for column in board:
        column.append(deck.pop(0).turned_up())


def move_card(board: Board, deck: Pile, move: Move) -> int:
    if check_move(board, deck, move) < 0:
        return -1
    if move == DEAL:
        deal_move(board, deck)
        for col_num in range(COLUMNS):
            clear_full_straight(board, col_num)
    else:
        donor = board[move.donor]
        board[move.recipient] += donor[move.row :]
        del donor[move.row :]
        _turn_up_top(donor)
        clear_full_straight(board, move.recipient)
    return 1


def load_game(file: TextFile, board: Board, deck: Pile, moves: list[Move]) -> tuple[int, int]:
    if file.text is None:
        return -1, -1
    deck[:], moves[:], board[:] = parse_game(file.text)
    return 1, len(moves)


def simulate_game(file: TextFile, board: Board, deck: Pile, moves: list[Move]) -> tuple[int, int]:
    if load_game(file, board, deck, moves) == (-1, -1):
        return -1, -1
    # Once the game is won no move is valid, so playing on is the same as stopping.
    executed = sum(move_card(board, deck, move) == 1 for move in moves)
    return executed, (-2 if deck or any(board) else 1)


def play_game(file: TextFile, board: Board, deck: Pile, moves: list[Move]) -> Iterator[dict[str, Move]]:
    """simulate_game a move at a time, for replays."""
    if load_game(file, board, deck, moves) != (-1, -1):
        yield {}
        for move in moves:
            move_card(board, deck, move)
            yield {"move": move}


def _turn_up_top(column: Pile) -> None:
    if column:
        column[-1] = column[-1].turned_up()
