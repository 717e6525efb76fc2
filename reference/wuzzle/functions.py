"""The five functions whose behaviour the hand-out fixes. A driver reports values, to be judged here."""

from collections import Counter
from contextlib import suppress
from string import ascii_uppercase
from typing import Any

from grader.c import CannotTell, Program, Wrong

from . import rules
from .calling import call_driver, entries_of, fairly
from .rules import HAND_SIZE, TILES, Cells, Move

_SIZE = (8, 6)


def _returned(report: Any, function: str) -> Any:
    if report is None:
        raise Wrong(f"{function} ended the program, and did not return")
    return report


def _name(letter: int) -> str:
    return chr(letter) if 32 < letter < 127 else str(letter)


def makes_a_board(program: Program, width: int, height: int, valgrind: bool = False) -> None:
    call = f"new_board({width}, {height})"
    board = _returned(call_driver(program, "new_board", width, height, valgrind=valgrind), "new_board")[
        "board"
    ]
    if board is None:
        raise Wrong(f"{call} returned NULL")
    if (board["width"], board["height"]) != (width, height):
        raise Wrong(f"after {call}, the width is {board['width']} and the height is {board['height']}")
    for x, y, letter, owner in board["cells"]:
        wrong = "its owner is not NULL" if owner != -1 else f"its letter is {letter}, not EOF"
        raise Wrong(f"after {call}, matrix[{y}][{x}] is not blank: {wrong}")


def loads_scores(program: Program, order: str = ascii_uppercase, valgrind: bool = False) -> None:
    text = rules.scores_file(order)
    loaded = _returned(
        call_driver(program, "load_scores", "scores", files={"scores": text}, valgrind=valgrind),
        "load_scores",
    )["list"]
    if loaded is None:
        raise Wrong("load_scores returned NULL for a valid file")
    expected = rules.parse_scores(text) or {}
    found = {_name(letter): (score, count) for letter, score, count in loaded["scores"]}
    for field, wanted in (
        ("num_scores", len(expected)),
        ("total_count", sum(tile.copies for tile in expected.values())),
    ):
        if loaded[field] != wanted:
            raise Wrong(f"expected {field} to be {wanted}, not {loaded[field]}")
    for letter, tile in expected.items():
        if found.get(letter) != tile:
            raise Wrong(
                f"expected {letter} to have the score and count {tuple(tile)}, not {found.get(letter)}"
            )


def refuses_scores(program: Program, line: str | None = None, whole: str | None = None) -> None:
    """`line` takes the place of M's. With neither that nor `whole`, there is no file. Ending the program is a
    refusal too, since the hand-out does not say how to refuse."""
    if not (call_driver(program, "load_scores", "scores", files={"scores": rules.scores_file()}) or {}).get(
        "list"
    ):
        raise Wrong("refusing a bad file counts once load_scores takes a valid one")
    text = (
        whole if line is None else rules.scores_file().replace(rules.scores_file("M"), line and f"{line}\n")
    )
    assert rules.parse_scores(text or "") is None, "this file is valid"
    report = call_driver(program, "load_scores", "scores", files={} if text is None else {"scores": text})
    if report and (loaded := report["list"]):
        fault = (
            f"whose 13th line is '{line}'"
            if line
            else "without all 26 letters"
            if text is not None
            else "that is missing"
        )
        if loaded["num_scores"] <= 0:
            raise CannotTell(f"for a file {fault}, load_scores returns an empty list and not NULL")
        raise Wrong(f"load_scores returns a list for a file {fault}")


def deals(
    program: Program, deck: dict[str, int] | None = None, hand: str = "", valgrind: bool = False
) -> None:
    with fairly(program, "deal_letters"):
        _deals(program, deck, hand, valgrind)


def deals_at_random(program: Program) -> None:
    deals(program)
    source = program.source
    if source.reach(function.name for function in source.named("deal_letters")).isdisjoint(
        {"rand", "random"}
    ):
        raise CannotTell("deal_letters never calls rand, so its letters may not be random")


def _deals(
    program: Program, deck: dict[str, int] | None = None, hand: str = "", valgrind: bool = False
) -> None:
    """Any letters will do, as long as none is made or lost."""
    before = Counter(
        {
            letter: (deck or {}).get(letter, 0) if deck is not None else tile.copies
            for letter, tile in TILES.items()
        }
    )
    due = min(HAND_SIZE - len(hand), before.total())
    if not due:
        deals(program)  # doing nothing is right here, but must not be all that it can do
    report = _returned(
        call_driver(
            program,
            "deal_letters",
            *entries_of(before),
            *entries_of(dict.fromkeys(hand, 1)),
            valgrind=valgrind,
        ),
        "deal_letters",
    )
    drawn = before.copy()
    for letter, _, count in report["deck"]["scores"]:
        if count < 0:
            raise Wrong(f"the count of {_name(letter)} in the full list is {count} afterwards")
        drawn[_name(letter)] -= count
    if drawn.total() != due or min(drawn.values()) < 0:
        raise Wrong(f"expected the full list's counts to fall by {due} in all, not by {drawn.total()}")
    if (total := report["deck"]["total_count"]) != before.total() - due:
        raise Wrong(f"expected the full list's total_count to be {before.total() - due}, not {total}")
    # The hand-out leaves open whether a hand has an entry for each letter dealt, or counts them.
    entries = report["hand"]["scores"]
    each = Counter(_name(letter) for letter, _, _ in entries)
    counted = Counter(_name(letter) for letter, _, count in entries for _ in range(min(count, 100)))
    if (expected := +drawn + Counter(hand)) not in (each, counted):
        shown = ["".join(sorted(letters.elements())) for letters in (expected, counted or each)]
        if not entries and report["hand"]["total_count"] == expected.total():
            raise CannotTell("the hand's total_count is right, but its num_scores is 0")
        raise Wrong(
            f"by the full list's counts, the hand should hold '{shown[0]}', but it holds '{shown[1]}'"
        )


def _try_moves(program: Program, moves: list[Move], valgrind: bool = False) -> list[tuple[bool, Cells]]:
    numbers = [item for move in moves for item in (move.word, move.x, move.y, int(move.direction == "down"))]
    report = call_driver(
        program,
        "validate_move",
        *_SIZE,
        *entries_of({letter: tile.copies for letter, tile in TILES.items()}),
        *numbers,
        valgrind=valgrind,
    )
    return [
        (bool(is_valid), {(x, y): (_name(letter), owner) for x, y, letter, owner in board["cells"]})
        for is_valid, board in _returned(report, "validate_move")["moves"]
    ]


def _coordinates(program: Program) -> tuple[int, bool]:
    """Do they count from 0 or from 1, and is x the row? The hand-out does not say, so a first move shows."""
    ((is_valid, cells),) = _try_moves(program, [Move("CAT", 3, 2, "across")])
    for base, is_swapped in ((0, False), (1, False), (0, True), (1, True)):
        start = (2 - base, 3 - base) if is_swapped else (3 - base, 2 - base)
        if is_valid and cells.get(start, "?")[0] == "C":
            return base, is_swapped
    if is_valid and cells:
        raise CannotTell("validate_move lays CAT somewhere unexpected, so its coordinates are not understood")
    if is_valid:
        raise CannotTell("validate_move accepts a move but does not lay it. Another function may")
    raise Wrong("validate_move refuses a trial that every case needs: CAT across from 3, 2 on an empty board")


def judges_moves(program: Program, moves: list[str], valgrind: bool = False) -> None:
    """Each is `WORD column row across|down`, counted from 0. The players take turns."""
    with fairly(program, "validate_move"):
        _judges_moves(program, moves, valgrind)


def _judges_moves(program: Program, moves: list[str], valgrind: bool) -> None:
    base, is_swapped = _coordinates(program)
    meant = [Move(word, int(x), int(y), direction) for word, x, y, direction in map(str.split, moves)]
    given = [
        move._replace(
            x=(move.y if is_swapped else move.x) + base, y=(move.x if is_swapped else move.y) + base
        )
        for move in meant
    ]
    expected: Cells = {}
    for number, (move, (is_valid, cells)) in enumerate(
        zip(meant, _try_moves(program, given, valgrind), strict=True)
    ):
        laid = (f"{one.word} {one.direction} from matrix[{one.y}][{one.x}]" for one in meant[: number + 1])
        title = f"on a board {_SIZE[0]} wide and {_SIZE[1]} high, after {', then '.join(laid)}"
        if rules.play(expected, _SIZE, move, number % 2) != is_valid:
            raise Wrong(f"{title}: that is {'not valid, but accepted' if is_valid else 'valid, but refused'}")
        for x, y in sorted(place for place in {*expected, *cells} if expected.get(place) != cells.get(place)):
            wanted, found = (
                f"{cell[0]} of player {cell[1]}" if cell else "blank"
                for cell in (expected.get((x, y)), cells.get((x, y)))
            )
            raise Wrong(f"{title}: expected matrix[{y}][{x}] to be {wanted}, not {found}")


def adds_up(program: Program, moves: list[str], order: str = "", valgrind: bool = False) -> None:
    """With an `order`, the list is as the student's own load_scores leaves a file in that order."""
    letters = list(TILES)
    with suppress(Wrong, CannotTell):
        report = order and call_driver(
            program, "load_scores", "scores", files={"scores": rules.scores_file(order)}
        )
        loaded = (
            [_name(letter) for letter, _, _ in report["list"]["scores"]] if report and report["list"] else []
        )
        letters = loaded if sorted(loaded) == letters else letters
    with fairly(program, "calculate_score"):
        _adds_up(program, moves, letters, valgrind)


def _adds_up(program: Program, moves: list[str], order: list[str], valgrind: bool) -> None:
    cells: Cells = {}
    for number, (word, x, y, direction) in enumerate(map(str.split, moves)):
        assert rules.play(cells, _SIZE, Move(word, int(x), int(y), direction), number % 2), (
            "a move is not valid"
        )
    numbers = [item for (x, y), (letter, owner) in cells.items() for item in (x, y, ord(letter), owner)]
    deck = entries_of({letter: TILES[letter].copies for letter in order})
    report = _returned(
        call_driver(program, "calculate_score", *_SIZE, *deck, *numbers, valgrind=valgrind), "calculate_score"
    )
    for player, pair in enumerate(report["scores"]):
        letters = "".join(letter for letter, owner in cells.values() if owner == player) or "nothing"
        for what, found in zip(
            ("calculate_score to return", "the player's score to become"), pair, strict=True
        ):
            if found != (wanted := rules.score(cells, player)):
                raise Wrong(
                    f"for a player who had 99 and now owns {letters}, expected {what} {wanted}, not {found}"
                )
