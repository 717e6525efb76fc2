"""How the game lies in memory, and how each function is called."""

from pathlib import Path
from typing import Any

from grader.layout import (
    LENGTH,
    LINK,
    Array,
    File,
    Function,
    LinkedList,
    NotationError,
    Output,
    Pointer,
    Steps,
    Struct,
    Word,
)

from . import preconditions, rules
from .cards import COLUMNS, RANKS
from .game_file import Game, format_game
from .notation import CardOrCode, CardWord, ListedMove, MoveWord

CARD = CardWord()
MOVE = MoveWord()
CARD_LIST = LinkedList(header={"size": LENGTH, "head": LINK}, node={"num": CARD, "next": LINK})
PILE = Pointer(CARD_LIST)
BOARD = Pointer(Array(PILE, length=COLUMNS))
MOVES = Array(ListedMove())


class GameFile(File):
    """A case may spell a game out as its deck, moves and board."""

    default_name = "game.txt"

    def compose(self, written: dict[str, Any], folder: Path) -> str:
        game = Game(**Struct(deck=PILE, moves=MOVES, board=BOARD).parse(written, folder))
        try:
            return format_game(game)
        except ValueError as error:
            raise NotationError(str(error)) from None


MOVE_ARGUMENTS = {"board": BOARD, "deck": PILE, "move": MOVE}
GAME_ARGUMENTS = {"filename": GameFile(), "board": BOARD, "deck": Output(CARD_LIST), "moves": Output(MOVES)}

SIDE = Word({1: "face-down", 2: "face-up", -1: "invalid index"})
VERDICT = Word(
    {
        1: "a legal deal",
        2: "a legal move to an empty column",
        3: "a legal move onto a card",
        -1: "a malformed deal-move",
        -2: "the deck or a column is empty",
        -3: "an invalid column",
        -4: "an invalid row",
        -5: "the same column twice",
        -6: "the card is face-down",
        -7: "the cards do not descend one by one",
        -8: "the card does not fit the recipient's top",
    }
)
CLEARING = Word(
    {
        1: "cleared, with cards left",
        2: "cleared, leaving the column empty",
        -1: "an invalid column",
        -2: f"fewer than {RANKS} cards",
        -3: "no full straight on top",
    }
)
MOVED = Word({1: "the move was made", -1: "an illegal move"})
OPENED = Word({1: "the file was opened", -1: "no such file"})
COUNT = Word({-1: "no such file"})
OUTCOME = Word({1: "won", -2: "not won", -1: "no such file"})

MOVE_CARD = Function(rules.move_card, MOVE_ARGUMENTS, returns=[MOVED], requires=preconditions.before_move)
FUNCTIONS = [
    Function(rules.init_list, {"card_list": Output(CARD_LIST)}),
    Function(rules.append_card, {"card_list": PILE, "card_num": CARD}, returns=[Word()]),
    Function(rules.create_deck, returns=[PILE]),
    Function(
        rules.deal_starting_cards, {"board": BOARD, "deck": PILE}, requires=preconditions.before_first_deal
    ),
    Function(rules.get_card, {"card_list": PILE, "index": Word()}, returns=[SIDE, CardOrCode()]),
    Function(rules.check_move, MOVE_ARGUMENTS, returns=[VERDICT], requires=preconditions.before_move),
    Function(
        rules.clear_full_straight,
        {"board": BOARD, "col_num": Word()},
        returns=[CLEARING],
        requires=preconditions.before_clearing,
    ),
    Function(rules.deal_move, {"board": BOARD, "deck": PILE}, requires=preconditions.before_deal),
    MOVE_CARD,
    Function(rules.load_game, GAME_ARGUMENTS, returns=[OPENED, COUNT], requires=preconditions.before_loading),
    Function(
        rules.simulate_game,
        GAME_ARGUMENTS,
        returns=[COUNT, OUTCOME],
        requires=preconditions.before_playing,
        steps=Steps(MOVE_CARD, rules.play_game, "move"),
    ),
]
