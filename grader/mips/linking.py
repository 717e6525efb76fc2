"""Makes the program that one part runs, from a student's files and staff's."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from grader.intake.submission import Sources
from grader.mips.assembler.assemble import assemble
from grader.mips.driving import with_driver
from grader.mips.job import Program, Unit
from grader.mips.names import Names, names_in, read_line, without_exports
from grader.mips.sources import unit_of
from grader.mips.staff import Driver
from grader.support.location import Location

ROOM_BYTES = 16_384
"""What a variable that is declared without a size is sure to hold."""

_ADDED = Location("(the grader)", 1)
_ENDS_A_VARIABLE = (".text", ".ktext", ".kdata", ".macro")


class MissingFileError(Exception):
    """One of several files was not handed in. Its name is the argument."""


@dataclass(frozen=True)
class Build:
    """What goes into one part's program."""

    files: tuple[str, ...]
    """The student's, as the assignment names them. Only a driver includes more than one."""
    driver: Driver | None = None
    roomy: tuple[str, ...] = ()
    """The variables that have no declared size, and so get ROOM_BYTES more."""


def link(build: Build, sources: Sources, provided: Mapping[str, str], functions: tuple[str, ...]) -> Program:
    """Raises IncludeError, or MissingFileError."""
    units = {}
    for name in build.files:
        if not (own := sources.file_for(name)):
            raise MissingFileError(name)
        units[name] = _with_room(unit_of(sources, own, provided), build.roomy)
    first = with_driver(build.driver, units) if build.driver else units[build.files[0]]
    program = Program(_with_libraries(first, sources, provided), functions)
    if not build.driver:
        return program
    # A landmark in a macro gets a name of its own at each use, which only assembling shows.
    return Program(program.units, (*functions, *assemble(program)[1].landmarks))


def exports_of(text: str) -> set[str]:
    """The labels that a file offers to others."""
    return names_in(text.split("\n")).exported if ".globl" in text.lower() else set()


def unmet(names: Iterable[Names]) -> set[str]:
    """The labels that some of these files use, and none offers."""
    files = list(names)
    return {name for file in files for name in file.needed} - {
        name for file in files for name in file.exported
    }


def _with_libraries(first: Unit, sources: Sources, provided: Mapping[str, str]) -> tuple[Unit, ...]:
    """Another file joins only if it exports a label that is lacking. So a broken one harms only its users."""
    included = {origin.file for origin in first.origins}
    texts = {
        **provided,
        **{name: sources.text(name) or "" for name in sources.originals if name not in included},
    }
    spare = {name: exports_of(text) for name, text in texts.items() if name not in included}
    if not any(spare.values()):
        return (first,)
    units, names = [first], [names_in(first.lines)]
    while library := next((name for name, exports in spare.items() if exports & unmet(names)), None):
        del spare[library]
        taken = {name for file in names for name in file.exported}  # such as a `main` of its own
        unit = Unit.of(
            (without_exports(text, taken), origin) for text, origin in unit_of(sources, library, provided)
        )
        units.append(unit)
        names.append(names_in(unit.lines))
    return tuple(units)


def _with_room(unit: Unit, variables: Collection[str]) -> Unit:
    """The room follows each variable's own values, which stay where they are."""
    if not variables:
        return unit
    room = (f".space {ROOM_BYTES}", _ADDED)
    lines: list[tuple[str, Location]] = []
    is_in_data = is_waiting = has_values = False
    for text, origin in unit:
        line = read_line(text)
        if is_waiting and (line.head in _ENDS_A_VARIABLE or (line.label and has_values)):
            lines.append(room)
            is_waiting = False
        if line.head in (".data", ".text", ".ktext"):
            is_in_data = line.head == ".data"
        if is_in_data and line.label in variables:
            is_waiting, has_values = True, False
        has_values = has_values or line.head not in ("", ".align")
        lines.append((text, origin))
    return Unit.of([*lines, room] if is_waiting else lines)
