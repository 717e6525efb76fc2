"""Makes the program that one part runs, from a student's files and staff's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.intake.submission import Sources
from grader.mips.assembler.assemble import assemble
from grader.mips.dialects.choice import dialect_of
from grader.mips.driving import with_driver
from grader.mips.includes import without_includes
from grader.mips.job import Program, Unit
from grader.mips.names import Names, names_in, without_exports
from grader.mips.padding import with_room
from grader.mips.settings import USUAL, Settings
from grader.mips.sources import NONE, SUFFIXES, unit_of
from grader.mips.staff import Driver
from grader.support.filenames import suffix_of
from grader.support.location import Location


class MissingFileError(Exception):
    """One of several files was not handed in. Its name is the argument."""


@dataclass(frozen=True)
class Build:
    """What goes into one part's program."""

    files: tuple[str, ...]
    """The student's, as the assignment names them. Only a driver includes more than one."""
    driver: Driver | None = None
    roomy: tuple[str, ...] = ()
    """The variables that have no declared size, and so get more room."""


def read_unit(
    sources: Sources, settings: Settings, name: str | None = None, provided: Mapping[str, str] = NONE
) -> Unit:
    """The file `name`, or else the main one, with a statement to a line. Raises IncludeError."""
    dialect, name = dialect_of(settings), name or sources.name
    if dialect.has_includes:
        return dialect.separate(unit_of(sources, name, provided))
    text = sources.text(name) if name in sources.originals else provided.get(name)
    return dialect.separate(without_includes(name, text or ""))


def link(
    build: Build,
    sources: Sources,
    provided: Mapping[str, str],
    functions: tuple[str, ...],
    settings: Settings,
) -> Program:
    """Raises IncludeError, or MissingFileError."""
    units = {}
    for name in build.files:
        if not (own := sources.file_for(name)):
            raise MissingFileError(name)
        units[name] = with_room(read_unit(sources, settings, own, provided), build.roomy)
    first = units[build.files[0]]
    required: set[str] = set()
    if build.driver:
        driver = replace(build.driver, unit=dialect_of(settings).separate(build.driver.unit))
        provided = driver.staff_sources(provided)  # only now, so that no student's file includes them
        from_staff = {name for text in provided.values() for name in exports_of(text, settings)}
        first = with_driver(driver, units, from_staff)
        required = names_in(driver.unit.lines).needed
    join = _with_all_others if settings.assemble_all else _with_libraries
    program = Program(join(first, sources, provided, settings), functions, settings, frozenset(required))
    if not build.driver:
        return program
    # A landmark in a macro gets a name of its own at each use, which only assembling shows.
    return replace(program, functions=(*functions, *assemble(program)[1].landmarks))


def exports_of(text: str, settings: Settings = USUAL) -> set[str]:
    """The labels that a file offers to others."""
    if ".globl" not in text.lower():
        return set()
    unit = Unit.of((line, Location("", 0)) for line in text.split("\n"))
    return names_in(dialect_of(settings).separate(unit).lines).exported


def unmet(names: Iterable[Names]) -> set[str]:
    """The labels that some of these files use, and none offers."""
    files = list(names)
    return {name for file in files for name in file.needed} - {
        name for file in files for name in file.exported
    }


def _with_all_others(
    first: Unit, sources: Sources, provided: Mapping[str, str], settings: Settings
) -> tuple[Unit, ...]:
    """In the order of their names. A file that another includes is not assembled by itself too."""
    names = sorted(
        name for name in {*provided, *sources.originals} if suffix_of(PurePosixPath(name)) in SUFFIXES
    )
    units = {name: read_unit(sources, settings, name, provided) for name in names}
    included = {origin.file for origin in first.origins}
    included |= {
        origin.file for name, unit in units.items() for origin in unit.origins if origin.file != name
    }
    taken = names_in(first.lines).exported & {"main"}  # a driver's, or that of the part's own program
    others = (unit for name, unit in units.items() if name not in included)
    return first, *(
        Unit.of((without_exports(text, taken), origin) for text, origin in unit) for unit in others
    )


def _with_libraries(
    first: Unit, sources: Sources, provided: Mapping[str, str], settings: Settings
) -> tuple[Unit, ...]:
    """Another file joins only if it exports a label that is lacking. So a broken one harms only its users."""
    included = {origin.file for origin in first.origins}
    texts = {
        **provided,
        **{name: sources.text(name) or "" for name in sources.originals if name not in included},
    }
    spare = {name: exports_of(text, settings) for name, text in texts.items() if name not in included}
    if not any(spare.values()):
        return (first,)
    units, names = [first], [names_in(first.lines)]
    while library := next((name for name, exports in spare.items() if exports & unmet(names)), None):
        del spare[library]
        taken = {name for file in names for name in file.exported}  # such as a `main` of its own
        unit = Unit.of(
            (without_exports(text, taken), origin)
            for text, origin in read_unit(sources, settings, library, provided)
        )
        units.append(unit)
        names.append(names_in(unit.lines))
    return tuple(units)
