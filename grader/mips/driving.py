"""Joins a driver and a student's files into one unit, which starts in the driver.

A driver that includes none of them is treated as if it ended by including one. So a student need not have
remembered `.globl`, and both kinds of driver meet the student's names in the same way.
"""

from collections.abc import Callable, Collection, Iterator, Mapping

from grader.mips.job import LANDMARK, Unit
from grader.mips.names import code_lines, defined_labels, names_in, read_line, renamed, without_exports
from grader.mips.staff import Driver
from grader.support.location import Location

DRIVER_START = f"{LANDMARK}start"
DRIVERS_OWN = "driver."
"""Goes before a name of the driver's that the student has too."""

_STUDENTS_OWN = "own."
_EXIT = (".text", "li $v0, 10", "syscall")
_DATA_DIRECTIVES = (".word", ".half", ".byte", ".float", ".double", ".ascii", ".asciiz", ".space", ".align")


def _landmarks_of(driver: Driver) -> dict[int, str]:
    """A label to follow each call of another file's function, by the index of that call's line."""
    own = defined_labels(driver.unit.lines)
    calls = [
        index
        for index, line in enumerate(map(read_line, driver.unit.lines))
        if line.head.lower() in ("jal", "jalr") and own.isdisjoint(line.operands)
    ]
    return {index: f"{LANDMARK}{number}" for number, index in enumerate(calls, start=1)}


def files_driven(driver: Driver, submission: Collection[str]) -> list[str]:
    """The student's files that it includes."""
    return [origin.file for origin in driver.unit.origins if origin.file in submission]


def with_driver(driver: Driver, units: Mapping[str, Unit], from_staff: Collection[str]) -> Unit:
    """`units` are the student's, by the assignment's names. The labels `from_staff` are a library's."""
    ours = names_in(driver.unit.lines)
    theirs = names_in(line for unit in units.values() for line in unit.lines)
    # The driver's call of a library must not end at a student's private label of the same name.
    captured = {
        name: _STUDENTS_OWN + name
        for name in ours.needed & theirs.defined - theirs.exported
        if name in from_staff
    }
    units = {name: _prepared(unit, driver.replaces, captured) for name, unit in units.items()}

    private = ours.defined & theirs.defined - set(driver.replaces)
    if not files_driven(driver, units) and ours.exported - {"main"}:  # it has said what it offers
        private |= ours.defined & theirs.used - ours.exported
    new_names = {name: DRIVERS_OWN + name for name in private}

    def own_line(text: str) -> str:
        return without_exports(renamed(text, new_names), theirs.exported)

    return Unit.of(_joined(driver, units, own_line))


def _joined(
    driver: Driver, units: Mapping[str, Unit], own_line: Callable[[str], str]
) -> Iterator[tuple[str, Location]]:
    landmarks, start = _landmarks_of(driver), _start_of(driver)
    end_of_code = max((index for index, _ in code_lines(driver.unit.lines)), default=0)
    last = Location(driver.name, 1)
    for index, (text, origin) in enumerate(driver.unit):
        if index == start:
            yield f"{DRIVER_START}:", last
        if origin.file in units:
            if landmarks and index > end_of_code:  # one that calls nothing is meant to run on into it
                yield from ((text, last) for text in _EXIT)
            yield from _set_apart(units[origin.file], last)
            yield _segment_for(driver.unit.lines[index:]), last
            continue
        yield own_line(text), origin
        if origin.file == driver.name:
            last = origin
        if index in landmarks:
            yield f"{landmarks[index]}:", last
    if not files_driven(driver, units):
        yield from ((text, last) for text in _EXIT)
        for unit in units.values():
            yield from _set_apart(unit, last)


def _start_of(driver: Driver) -> int:
    """Its `main`, unless code without a label comes first. Otherwise its own first instruction."""
    code = list(code_lines(driver.unit.lines))
    own = [(index, line) for index, line in code if driver.unit.origins[index].file == driver.name]
    if own and not own[0][1].label:
        return own[0][0]
    mains = [index for index, line in code if line.label == "main"]
    return (mains or [index for index, _ in own] or [0])[0]


def _set_apart(unit: Unit, origin: Location) -> Iterator[tuple[str, Location]]:
    """Neither side's data is left unaligned by the other's, or its code dropped in the other's `.data`."""
    yield from ((text, origin) for text in (".data", ".align 3", _segment_for(unit.lines)))
    yield from unit
    yield from ((text, origin) for text in (".data", ".align 3"))


def _segment_for(lines: Collection[str]) -> str:
    heads = (line.head for line in map(read_line, lines) if line.head)
    return ".data" if next(heads, "") in _DATA_DIRECTIVES else ".text"


def _prepared(unit: Unit, replaced: Collection[str], new_names: Mapping[str, str]) -> Unit:
    """The code of a `replaced` label stays, but nothing leads to it."""
    if not replaced and not new_names:
        return unit
    lines = (
        (text.partition(":")[2] if read_line(text).label in replaced else text, origin)
        for text, origin in unit
    )
    return Unit.of((renamed(text, new_names), origin) for text, origin in lines)
