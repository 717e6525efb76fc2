"""Random inputs, as a case would write them. They shrink towards empty boards."""

from typing import Any

from hypothesis import strategies as st

from .cards import COLUMNS, DEAL, PACKS, RANKS, Board, Card, Move, Pile
from .rules import check_move, move_card

ranks = st.integers(0, RANKS - 1)
column_numbers = st.integers(0, COLUMNS - 1)
face_down = ranks.map(lambda rank: Card(rank, face_up=False))
face_up = ranks.map(lambda rank: Card(rank, face_up=True))
any_cards = st.builds(Card, ranks, st.booleans(), st.sampled_from("SDCH"))
decks = st.sampled_from([0, COLUMNS, COLUMNS, 2 * COLUMNS]).flatmap(
    lambda size: st.lists(face_down, min_size=size, max_size=size)
)
digits = st.integers(0, 9)
digit_moves = st.builds(Move, digits, digits, digits, st.sampled_from([0, 0, 0, 1, 2]))
byte_values = st.integers(0, COLUMNS + 1) | st.integers(0, 255)


def _run(highest: int, lowest: int) -> Pile:
    return [Card(rank, face_up=True) for rank in range(highest, lowest - 1, -1)]


@st.composite
def boards(draw: st.DrawFn, may_hold_a_straight: bool = False) -> Board:
    """Random cards rarely line up, so columns get runs, and often the two halves of a straight."""
    tops: Board = [[] for _ in range(COLUMNS)]
    for number, rank, length in draw(
        st.lists(st.tuples(column_numbers, ranks, st.integers(0, 3)), max_size=12)
    ):
        tops[number] += _run(rank, max(rank - length, 0))
    if draw(st.booleans()):
        split = draw(st.integers(0 if may_hold_a_straight else 1, RANKS - 1))
        tops[draw(column_numbers)] += _run(RANKS - 1, split)
        tops[draw(column_numbers)] += _run(split - 1, 0)
    if draw(st.booleans()):
        tops = [top or [draw(face_up)] for top in tops]  # so that a deal is legal
    for number, card in draw(st.lists(st.tuples(column_numbers, face_down), max_size=10)):
        if tops[number]:
            tops[number].insert(0, card)
    return tops


def _moves(board: Board, deck: Pile, wild: st.SearchStrategy[Move]) -> st.SearchStrategy[Move]:
    near = [Move(d, row, r) for d in range(COLUMNS) for row in range(len(board[d])) for r in range(COLUMNS)]
    legal = [move for move in [DEAL, *near] if check_move(board, deck, move) > 0]
    onto_cards = [move for move in legal if move == DEAL or board[move.recipient]]
    return st.one_of(wild, *(st.sampled_from(moves) for moves in ([DEAL], near, legal, onto_cards) if moves))


def _cards(pile: Pile) -> str:
    return " ".join(f"{c.rank}{'' if c.suit == 'S' else c.suit}{'u' if c.face_up else 'd'}" for c in pile)


def _board(board: Board) -> dict[int, str]:
    return {number: _cards(column) for number, column in enumerate(board) if column}


def _move(move: Move) -> str:
    if move.deal:
        return "deal" if move == DEAL else f"0x{int.from_bytes(bytes(move), 'little'):08x}"
    return f"column {move.donor} row {move.row} to {move.recipient}"


@st.composite
def positions(draw: st.DrawFn) -> dict[str, Any]:
    board, deck = draw(boards()), draw(decks)
    wild = st.builds(Move, byte_values, byte_values, byte_values, st.sampled_from([0, 0, 0, 1, 2, 129]))
    return {"board": _board(board), "deck": _cards(deck), "move": _move(draw(_moves(board, deck, wild)))}


@st.composite
def games(draw: st.DrawFn) -> dict[str, Any]:
    board, deck = draw(boards().filter(any)), draw(decks)
    game = {"deck": _cards(deck), "moves": "", "board": _board(board)}
    moves = []
    for _ in range(draw(st.integers(1, 8))):
        move = draw(_moves(board, deck, digit_moves).filter(lambda move: move.row <= 9))
        move_card(board, deck, move)
        moves.append("".join(map(str, move)))
    return {"filename": {**game, "moves": " ".join(moves)}, "board": {}}


@st.composite
def nearly_won_games(draw: st.DrawFn) -> dict[str, Any]:
    """Random play never wins, so these start from the end. Some then have one card too many."""
    board: Board = [[] for _ in range(COLUMNS)]
    deck: Pile = []
    moves: list[Move] = []
    if draw(st.booleans()):
        board, deck, moves = [_run(RANKS - 1, 1) for _ in board], [Card(0, face_up=False)] * COLUMNS, [DEAL]
    else:
        numbers = draw(st.permutations(range(COLUMNS)))[: 2 * draw(st.integers(1, COLUMNS // 2))]
        for donor, recipient in zip(numbers[::2], numbers[1::2], strict=True):
            split = draw(st.integers(1, RANKS - 1))
            board[recipient], board[donor] = _run(RANKS - 1, split), _run(split - 1, 0)
            moves.append(Move(donor, 0, recipient))
    spoiler = draw(st.sampled_from(["none", "none", "column", "deck"]))
    if spoiler == "column":
        column = board[draw(column_numbers)]
        column.insert(0, draw(face_down if column else face_up))
    elif spoiler == "deck":
        deck = deck + [draw(face_down)] * COLUMNS
    for _ in range(draw(st.integers(0, 3))):
        moves.insert(draw(st.integers(0, len(moves))), Move(draw(digits), 9, draw(digits), 2))
    played = " ".join("".join(map(str, move)) for move in moves)
    return {"filename": {"deck": _cards(deck), "moves": played, "board": _board(board)}, "board": {}}


def _given(**arguments: st.SearchStrategy[Any]) -> st.SearchStrategy[dict[str, Any]]:
    return st.fixed_dictionaries(arguments).map(lambda drawn: {name: drawn[name] for name in arguments})


card_lists = st.lists(any_cards, max_size=12).map(_cards)
whole_decks = st.permutations([Card(rank, False) for _ in range(PACKS) for rank in range(RANKS)])
game_files = (
    games() | nearly_won_games() | st.just({"filename": {"missing": "no_such_game.txt"}, "board": {}})
)

STRATEGIES = {
    "init_list": _given(),
    "append_card": _given(card_list=card_lists, card_num=any_cards.map(lambda card: _cards([card]))),
    "create_deck": _given(),
    "deal_starting_cards": _given(board=st.just({}), deck=whole_decks.map(_cards)),
    "get_card": _given(card_list=card_lists, index=st.integers(-3, 13) | st.integers(-100_000, 100_000)),
    "check_move": positions(),
    "clear_full_straight": boards(may_hold_a_straight=True).flatmap(
        lambda board: _given(
            board=st.just(_board(board)),
            col_num=st.integers(-2, COLUMNS + 1) | st.just(board.index(max(board, key=len))),
        )
    ),
    "deal_move": _given(board=boards().map(_board), deck=decks.filter(bool).map(_cards)),
    "move_card": positions(),
    "load_game": game_files,
    "simulate_game": game_files,
}
