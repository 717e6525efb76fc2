"""Finds out how one program is played: how its first turn is reached, and how a turn is typed and quit."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.c import CannotTell, Program, Run, Source, Wrong

from .menus import keys_to_enter, keys_to_leave
from .roles import function_for, prints_before_it_reads
from .screens import (
    ASKS_FOR_ENTER,
    NUMBER,
    QUIT,
    has_failed,
    keys_for,
    last_screen,
    lines_of,
    menu_items,
    prompt_in,
    screens,
    spelled_out,
)

GOOD_PICKS = (1, 3, 2, 3)
"""Any board has these cards, and they cannot finish it."""
_BAD_PICKS = (999, 998, 4, 4, 1, 999)
_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|\'(?:\\.|[^\'\\])\'|"((?:\\.|[^"\\\n])*)"', re.DOTALL)
_TWO_NUMBERS = re.compile(r'scanf\w*\s*\([^";]*"\s*%\w*[diu]([^%"]*)%\w*[diu]')
_OTHER_QUESTION = re.compile(
    r"\bname\b|how many|size|number of (cards|pairs|players)|ready|difficulty|y/n", re.IGNORECASE
)
_ASKS_FOR_CARDS = re.compile(r"card|first|two|numbers|#.{1,5}#", re.IGNORECASE)
# As in "1) Start a game", "1 to play" and "To play, press 1".
_MENU = re.compile(
    r"(^|\s)\W?\w[].):=-]\W*(to )?(play|start|begin|new game)\b.{0,20}($|\d)"
    r"|(?<!to )(?<![\w-])\w\W* (to|for a) (play|start|begin|new game)\b"
    r"|to (play|start|begin)\b.{0,20}(press|type|enter) \W?\w\W*($|or\b|,)",
    re.IGNORECASE | re.MULTILINE,
)
_SIZES, _USUAL_SIZE = range(4, 65), 20


class Way(NamedTuple):
    """How to play one program."""

    program: Program
    opening: list[str]
    """The keys that lead to its first turn."""
    between: str
    """What parts a turn's two numbers."""
    is_sure: bool
    """Whether AcceptInput's own prompt was seen there."""
    pause: str = ""
    """An Enter, if it waits for one after each turn."""

    def turns(self, picks: Sequence[int]) -> list[str]:
        """A key for each line."""
        pairs = zip(picks[::2], picks[1::2], strict=True)
        text = "".join(f"{one}{self.between}{other}\n{self.pause}" for one, other in pairs)
        return text.splitlines(keepends=True)

    def keys(self, picks: Sequence[int] = ()) -> list[str]:
        """From the program's start."""
        return [*self.opening, *self.turns(picks)]

    def keys_at_once(self, picks: Sequence[int]) -> list[str]:
        """The same for many picks, where waiting before each line would take seconds."""
        return [*self.opening, "".join(self.turns(picks))]

    def play(self, picks: Sequence[int] = (), **options: bool) -> Run:
        """It is left waiting after the picks."""
        return self.program.talk(self.keys(picks), (), None, **options)

    def turn_screens(self) -> list[str]:
        """Those of ordinary turns, and of refused ones."""
        runs = (self.play(picks, may_fail=True) for picks in (GOOD_PICKS, _BAD_PICKS))
        shown = (screens(run) if run.is_waiting else screens(run)[:-1] for run in runs)
        return [screen for some in shown for screen in some[len(self.opening) :]]

    def turn_prompts(self) -> set[str]:
        """A prompt that is not one of these is about something else."""
        return set(map(prompt_in, self.turn_screens()))

    def highest_card(self) -> int:
        """A guess, from the numbers that it shows."""
        shown = screens(self.play(GOOD_PICKS, may_fail=True))[len(self.opening) :]
        numbers = (abs(int(number[:9])) for number in re.findall(NUMBER, " ".join(shown)))
        return max((number for number in numbers if number in _SIZES), default=_USUAL_SIZE)

    def quitting_on_zero(self, keys: Sequence[str]) -> list[str] | None:
        """`keys`, and those that then end the program, of which the first is a 0."""
        pause = list(self.pause)
        for zeros in (["0\n"], ["0\n", *pause], self.turns((0, 0)), self.turns((0, 1))):
            if whole := keys_to_leave(self.program, [*keys, *zeros], self.turn_prompts()):
                return whole
        return None

    def quitting(self, keys: Sequence[str]) -> list[str] | None:
        """The same, or else with another key that it offers for that."""
        if whole := self.quitting_on_zero(keys):
            return whole
        for key in keys_for(last_screen(self.play(may_fail=True)), QUIT)[:2]:
            for typed in ([key], [key, key]):
                if whole := keys_to_leave(self.program, [*keys, *typed], self.turn_prompts()):
                    return whole
        return None

    def leaving(self, keys: Sequence[str]) -> list[str] | None:
        """The same, from a question such as "Play again?" or from a turn."""
        return keys_to_leave(self.program, keys, self.turn_prompts()) or self.quitting(keys)


def _own_words(source: Source) -> set[str]:
    """What only AcceptInput prints, if it prompts."""
    with suppress(Wrong, CannotTell):
        function = function_for(source, "AcceptInput")
        if prints_before_it_reads(source, function):
            shared = source.reached_functions(["main"], without=[function.name])
            own = (one for one in source.reached_functions([function.name]) if one not in shared)
            texts = (text for one in own for text in _STRING.findall(source.text_of(one)))
            pieces = (piece.strip() for text in texts for piece in re.split(r"%[-\d.*l]*\w|\\.", text))
            elsewhere = "\n".join(map(source.text_of, shared))
            return {piece for piece in pieces if re.search("[A-Za-z]{4}", piece) and piece not in elsewhere}
    return set()


def opening_of(program: Program) -> tuple[list[str], bool]:
    """The keys that lead to the first turn, or to a fault before it, and whether that is sure."""
    words = _own_words(program.source)

    def has_own_words(screen: str) -> bool:
        return any(piece in screen for piece in words)

    def asks_nothing_else(screen: str) -> bool:
        return not (_OTHER_QUESTION.search(prompt_in(screen)) or ASKS_FOR_ENTER.search(prompt_in(screen)))

    def is_no_list_either(screen: str) -> bool:
        is_a_list = menu_items(screen) and not _ASKS_FOR_CARDS.search(prompt_in(screen))
        return asks_nothing_else(screen) and not is_a_list

    def keys_to(is_a_turn: Callable[[str], bool]) -> list[str] | None:
        def is_reached(run: Run) -> bool:
            screen = last_screen(run)
            is_a_menu = _MENU.search(spelled_out(screen))
            return has_failed(run) or (run.is_waiting and is_a_turn(screen) and not is_a_menu)

        return keys_to_enter(program, [], is_reached)

    if words and (keys := keys_to(has_own_words)) is not None:
        return keys, True
    if (keys := keys_to(is_no_list_either)) is not None:
        return keys, False
    return keys_to(asks_nothing_else) or [], False  # a list of rules may come before each turn


def _with_a_separator(way: Way) -> Way:
    """A format in the source gives it. Otherwise it is the first that the program seems to understand."""
    if written := _TWO_NUMBERS.search("".join(way.program.source.code.values())):
        return way._replace(between=written[1].replace("\\n", "").strip() or " ")
    after_each = screens(way.play(GOOD_PICKS, may_fail=True))[len(way.opening) + 1 :]
    if len(after_each) < 2 or lines_of(after_each[0]) != lines_of(after_each[1]):
        return way  # it tells a turn's first line from its second
    for between in (" ", ","):
        one = way._replace(between=between)
        good, bad = (screens(one.play(picks, may_fail=True)) for picks in (GOOD_PICKS, _BAD_PICKS))
        if good != bad[: len(good)]:
            return one
    return way


def way_of(program: Program) -> Way:
    """Raises CannotTell, which costs nothing, if a fault comes before the first turn."""
    opening, is_sure = opening_of(program)
    run = program.talk(opening, may_fail=True)
    if run.fault:
        raise CannotTell(f"it cannot be tried, since before the first turn {run.fault}")
    if not run.is_waiting:
        raise Wrong("the program reads no input")
    way = _with_a_separator(Way(program, opening, "\n", is_sure))
    after_a_turn = screens(way.play(GOOD_PICKS, may_fail=True))[len(way.keys(GOOD_PICKS[:2])) :]
    if after_a_turn and ASKS_FOR_ENTER.search(prompt_in(after_a_turn[0])):
        return way._replace(pause="\n")
    return way
