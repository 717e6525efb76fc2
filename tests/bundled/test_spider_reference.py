"""The Spider reference against the hand-out, and its invariants."""

import copy
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.layout import TextFile
from reference.spider import preconditions, rules
from reference.spider.cards import DEAL, Card, Move
from reference.spider.game_file import Game, format_game, parse_game
from reference.spider.notation import MoveWord
from tests.helpers import ROOT

EXAMPLES = [
    json.loads(line) for line in (ROOT / "tests/data/spider_examples.jsonl").read_bytes().splitlines()
]


def words(name, written):
    """The hand-out's figures as words, by code that shares nothing with the reference."""
    if isinstance(written, int):
        return written & 0xFFFFFFFF
    if name == "board":
        return [words("deck", column) for column in written]
    if name in ("move", "card"):
        return words(f"{name}s", written)[0]
    if name == "moves":
        return [int(move, 16) for move in written.split()]
    cards = (card if len(card) == 3 else f"{card[0]}S{card[1]}" for card in written.split())
    return [int.from_bytes(card.encode(), "little") for card in cards]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_the_suite_reproduces_the_hand_outs_example(spider, example):
    (case,) = spider.select((), [example["id"]]).parts[0].cases
    assert case.signature.name == example["function"]
    for name, written in example["given"].items():
        if name == "file":
            assert case.given["filename"]["name"] == written
        else:
            assert case.given[{"card": "card_num"}.get(name, name)] == words(name, written)
    for name, written in example["expect"].items():
        key = "v0" if example["function"] == "create_deck" else name
        assert {**case.returns, **case.leaves}[key] == words(name, written)


def test_the_suite_is_whole(spider):
    assert len(EXAMPLES) == 44
    assert sum(part.points for part in spider.parts) == 100
    cases = [case for part in spider.parts for case in part.cases]
    assert f"has {len(cases)} public cases" in (ROOT / "docs/spider.md").read_text(encoding="utf-8")
    assert not any(case.hidden for case in cases)


@pytest.mark.parametrize(
    ("part", "register", "codes"),
    [
        ("get_card", "v0", {-1, 1, 2}),
        ("check_move", "v0", {*range(-8, 0), 1, 2, 3}),
        ("clear_full_straight", "v0", {-3, -2, -1, 1, 2}),
        ("move_card", "v0", {-1, 1}),
        ("load_game", "v0", {-1, 1}),
        ("simulate_game", "v1", {-2, -1, 1}),
    ],
)
def test_every_return_code_has_a_case(spider, part, register, codes):
    cases = spider.select([part], ()).parts[0].cases
    assert {case.returns[register] for case in cases} == {code & 0xFFFFFFFF for code in codes}


ranks = st.integers(0, 9)
face_down = ranks.map(lambda rank: Card(rank, face_up=False))


@st.composite
def columns(draw):
    """Often a long run, so that legal moves and straights do happen."""
    top, length = draw(st.sampled_from([9, 9, 8, 4, 0])), draw(st.sampled_from([0, 1, 1, 5, 9]))
    run = [Card(rank, True) for rank in range(top, max(top - length, -1), -1)]
    return draw(st.lists(face_down, max_size=3)) + run if run else []


boards = st.lists(columns(), min_size=9, max_size=9)
decks = st.sampled_from([0, 9, 18]).flatmap(lambda size: st.lists(face_down, min_size=size, max_size=size))
digit_moves = st.just(DEAL) | st.builds(Move, ranks, ranks, ranks, st.sampled_from([0, 0, 0, 1, 2]))


def ranks_in(*piles):
    return Counter(card.rank for pile in piles for card in pile)


@given(boards, decks, st.data())
def test_a_legal_move_conserves_cards_and_keeps_the_position_fair(board, deck, data):
    candidates = [Move(d, r, t) for d in range(9) for r in range(len(board[d])) for t in range(9)]
    for move in data.draw(
        st.permutations([m for m in [DEAL, *candidates] if rules.check_move(board, deck, m) > 0])
    )[:8]:
        after, rest = copy.deepcopy((board, deck))
        assert rules.move_card(after, rest, move) == 1
        gone = ranks_in(deck, *board)
        gone.subtract(ranks_in(rest, *after))
        assert len({gone[rank] for rank in range(10)}) == 1  # only whole straights leave
        assert gone[0] >= 0
        assert (after, rest) != (board, deck)
        preconditions.before_move(after, rest, DEAL)


@given(boards, decks, digit_moves)
def test_checking_and_illegal_moves_change_nothing(board, deck, move):
    before = copy.deepcopy((board, deck))
    verdict = rules.check_move(board, deck, move)
    assert (board, deck) == before
    assert rules.move_card(board, deck, move) == (1 if verdict > 0 else -1)
    assert ((board, deck) == before) == (verdict < 0)


@given(st.permutations(rules.create_deck()))
def test_the_first_deal_conserves_cards(deck):
    board, rest = [[] for _ in range(9)], list(deck)
    rules.deal_starting_cards(board, rest)
    assert ranks_in(rest, *board) == ranks_in(deck)
    assert [[card.face_up for card in column] for column in board] == [[False] * 4 + [True]] * 8 + [
        [False] * 3 + [True]
    ]


@given(boards.filter(any), decks, st.lists(digit_moves, min_size=1))
def test_a_game_file_reads_back_as_it_was_written(board, deck, moves):
    game = Game(deck, moves, board)
    assert parse_game(format_game(game)) == game


@given(st.builds(Move, *[st.integers(0, 255)] * 4))
def test_a_move_reads_back_from_its_word(move):
    assert MoveWord().read(f"0x{MoveWord().to_word(move):08x}") == move


@pytest.mark.parametrize("written", ["0170", "0x00070100", "459008", "column 0 row 1 to 7"])
def test_every_spelling_of_a_move_means_the_same(written):
    assert MoveWord().read(written) == Move(0, 1, 7)


@pytest.mark.parametrize(
    "written", ["170", "1", "00170", "0o170", "column 256 row 0 to 1", "0x100000000", ["1"]]
)
def test_a_doubtful_move_is_refused(written):
    with pytest.raises(ValueError, match=r"move|32 bits"):
        MoveWord().read(written)


UP, DOWN = Card(3, True), Card(3, False)


@pytest.mark.parametrize(
    ("column", "deck", "reason"),
    [
        ([Card(3, True, "H")], [], "only spades"),
        ([DOWN], [], "top card of column 0 is face-down"),
        ([UP, DOWN, UP], [], "face-down card above"),
        ([*rules.FULL_STRAIGHT, UP], [], "full straight"),
        ([UP], [UP] * 9, "face-down spades"),
        ([UP], [DOWN] * 8, "fewer than 9"),
    ],
)
def test_what_the_hand_out_leaves_open_is_refused(column, deck, reason):
    with pytest.raises(ValueError, match=reason):
        preconditions.before_move([column] + [[UP]] * 8, deck, DEAL)


@pytest.mark.parametrize("text", ["1d\n\n1u\n", "1d\n0001\n1u", "\n0010\n  1u\n2u3u\n", "1d\n0001\n1u\n"])
def test_a_game_that_the_hand_out_leaves_open_is_refused(text):
    with pytest.raises(ValueError, match=r"game file|fewer than 9"):
        preconditions.before_playing(TextFile("game.txt", text), [[]] * 9, [], [])
