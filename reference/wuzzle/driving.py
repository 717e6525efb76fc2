"""Fits a driver to one student's declarations, and runs it."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from grader.c import Function, Program, Source, Wrong

from .answers import SET_UPS, typed
from .declarations import head_and_body, struct_with, without_comments
from .rules import TILES, scores_file

_DRIVERS = Path(__file__).parent / "drivers"


class Driver(NamedTuple):
    """Its files in drivers/, the macros that they need, and the student's functions that it calls."""

    files: tuple[str, ...]
    macros: Mapping[str, str]
    functions: tuple[Function, ...]
    """The one that is tested comes first."""
    structs: tuple[str, ...] = ()
    """Those that it uses, each by a member."""

    def adding(self, macros: Mapping[str, str], *functions: Function) -> "Driver":
        """The same, with more macros and functions."""
        return self._replace(macros={**self.macros, **macros}, functions=(*self.functions, *functions))


def _opening(source: Source, driver: Driver) -> Iterator[str]:
    """The headers come in the student's own order, since one may rely on another."""
    yield from (f"#include <{name}.h>" for name in ("stdio", "stdlib", "string"))
    texts = (without_comments(source.code[function.at.file]) for function in driver.functions)
    included = [name for text in texts for name in re.findall(r'#\s*include\s*"([^"]+\.h)"', text)]
    homes = [struct_with(source, member).file for member in driver.structs]
    headers = {posixpath.basename(name): text for name, text in source.code.items() if name.endswith(".h")}
    guarded = [name for name in homes if re.search(r"#\s*(ifndef|pragma)", source.code[name])]
    names = dict.fromkeys(map(posixpath.basename, [*included, *guarded]))
    yield from (f'#include "{name}"' for name in names if name in headers)
    declared = set(re.findall(r"(\w+)\s*\(", without_comments("\n".join(headers.values()))))
    yield from (f"{head_and_body(source, one)[0]};" for one in driver.functions if one.name not in declared)
    yield from (f"#define DRIVER_{name} {value}" for name, value in driver.macros.items())


def drive(
    program: Program,
    driver: Driver,
    *words: object,
    files: Mapping[str, str] | None = None,
    valgrind: bool = False,
) -> Any:
    """What the driver reports, or None if a function ended the program."""
    pieces = ((_DRIVERS / f"{name}.c").read_text(encoding="utf-8") for name in ("common", *driver.files))
    run = program.call(
        "\n".join([*_opening(program.source, driver), *pieces]),
        [function.name for function in driver.functions],
        typed(SET_UPS[0]) * 2,  # for the student's own set-up, where a driver calls it
        list(map(str, words)),
        {"scores": scores_file()} if files is None else files,
        valgrind=valgrind,
    )
    try:
        return json.loads(run.report or "") | {"stderr": run.stderr}
    except ValueError:
        return None


def returned(report: Any, driver: Driver) -> Any:
    """The report, which there is only if the function returned."""
    if report is None:
        raise Wrong(f"{driver.functions[0].name} ended the program, and did not return")
    return report


def with_any(program: Program, drivers: Iterable[Driver], check: Callable[[Driver], None]) -> None:
    """The check must pass with one of them. Otherwise the first one's fault stands."""
    failed = []
    for driver in drivers:
        with suppress(Wrong):
            return check(driver)
        failed.append(driver)
    check(failed[0])  # again, so that its run is the one that the student is shown


def entries_of(letters: Mapping[str, int]) -> Sequence[int]:
    """A list of scores, as a driver reads it."""
    numbers = (n for letter, count in letters.items() for n in (ord(letter), TILES[letter].score, count))
    return [len(letters), *numbers]


def letter_name(letter: int) -> str:
    """The capital, or the number if it is no character."""
    return chr(letter).upper() if 32 < letter < 127 else str(letter)
