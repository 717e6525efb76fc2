"""Reads the lines in which Unity, or a producer of TAP, says how each test went."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# A test's own words may stand before its line, which they need not end.
_UNITY = re.compile(
    r":(?P<line>\d{1,9}):(?P<name>(?:\w+(?:\([^\n]*?\))?)?):(?P<word>PASS|FAIL|IGNORE)\b(?::? ?(?P<why>.*))?"
)
# A fixture names its test before running it, and not again in its verdict.
_FIXTURE = re.compile(r"\bTEST\(\w+, \w+\)")
_TAP = re.compile(r"(?P<word>(?:not )?ok)\b *(?P<number>\d{1,9}\b)? *(?:- *)?(?P<name>.*)")
_PLAN = re.compile(r"^1\.\.\d+", re.MULTILINE)
_DIRECTIVE = re.compile(r"(?<!\\)#\s*(?:skip|todo)", re.IGNORECASE)
_LINES_OF_DIAGNOSIS = 6


class Ending(Enum):
    """How a test went."""

    PASSED = auto()
    FAILED = auto()
    SKIPPED = auto()


_ENDINGS = {"PASS": Ending.PASSED, "FAIL": Ending.FAILED, "IGNORE": Ending.SKIPPED}


class Line(NamedTuple):
    """One test's."""

    name: str
    ending: Ending
    why: str = ""
    number: int = 0
    """Unity's have none."""
    driver_line: int = 0
    """Where one of Unity's has failed."""


def unity_lines(printed: str) -> list[Line]:
    """Those of its fixtures too, when they are verbose."""
    lines, begun = [], ""
    for text in _COLOUR.sub("", printed).split("\n"):
        if fixture := _FIXTURE.match(text):
            begun = fixture[0]
        if match := _UNITY.search(text):
            ending, why = _ENDINGS[match["word"]], (match["why"] or "").strip()
            lines.append(Line(match["name"] or begun, ending, why, driver_line=int(match["line"])))
            begun = ""
        elif begun and text.endswith(" PASS"):
            lines.append(Line(begun, Ending.PASSED))
            begun = ""
    return lines


def tap_lines(printed: str) -> list[Line]:
    """The comments below a line say why. Indented subtests are left to the line that sums them up."""
    lines: list[Line] = []
    diagnosis: list[str] = []
    for text in _COLOUR.sub("", printed).split("\n"):
        if match := _TAP.match(text):
            ending = Ending.PASSED if match["word"] == "ok" else Ending.FAILED
            if _DIRECTIVE.search(text):
                ending = Ending.SKIPPED
            lines.append(Line(match["name"].strip(), ending, number=int(match["number"] or len(lines) + 1)))
            diagnosis = []
        elif lines and text.lstrip().startswith("#") and len(diagnosis) < _LINES_OF_DIAGNOSIS:
            diagnosis.append(" ".join(text.lstrip("# \t").split()))
            lines[-1] = lines[-1]._replace(why=" ".join(filter(None, diagnosis)))
    return lines


def is_tap(printed: str) -> bool:
    """A program that just says `ok` is not, so it needs a plan, or lines that are numbered from 1."""
    plain = _COLOUR.sub("", printed)
    numbers = [match["number"] for match in map(_TAP.match, plain.split("\n")) if match]
    is_numbered = numbers == [str(number) for number in range(1, len(numbers) + 1)]
    return bool(numbers) and (is_numbered or bool(_PLAN.search(plain)))


def line_of(index: int, tests: Sequence[Line], lines: Sequence[Line]) -> Line | None:
    """The one among a run's `lines` for the test at that index among the model's `tests`.

    A name is surer than a number, which shifts where a driver leaves a test out. But a name may hold a value.
    """
    test = tests[index]
    earlier_namesakes = sum(other.name == test.name for other in tests[:index])
    namesakes = [line for line in lines if line.name == test.name]
    if len(namesakes) > sum(other.name == test.name for other in tests):
        # A driver that quotes a student's text may have printed a line for them.
        return min(namesakes, key=lambda line: line.ending is Ending.PASSED)
    if len(namesakes) > earlier_namesakes:
        return namesakes[earlier_namesakes]
    names = {other.name for other in tests}
    renamed = (line for line in lines if line.number and line.name not in names)
    return next((line for line in renamed if line.number == test.number), None)
