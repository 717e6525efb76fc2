"""Tells which .c files a program needs, from the names that each defines and uses."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.c.source import Source, without_prose


class Unit(NamedTuple):
    """One .c file."""

    offers: frozenset[str]
    """What other files can use, apart from a main."""
    uses: frozenset[str]
    """Every other word in it, and in the macros that it uses."""
    includes: frozenset[str]
    """Without their folders."""
    has_main: bool


def units_of(source: Source) -> dict[str, Unit]:
    """By their paths."""
    code = {name: without_prose(text) for name, text in source.code.items()}
    # A variable is for others only if it is declared so, or any local of that name would ask for it.
    declarations = " ".join(line for text in code.values() for line in re.findall(r"\bextern\b[^;]*", text))
    declared = set(re.findall(r"\w+", declarations))
    compiled_apart = {function.name for function in source.functions if function.at.file.endswith(".c")}
    units = {}
    for name in (name for name in code if name.endswith(".c")):
        functions = [function for function in source.functions if function.at.file == name]
        variables = {one.name for one in (*source.globals, *source.constants) if one.at.file == name}
        offers = {function.name for function in functions if not function.is_static} | variables & declared
        uses = source.reach(re.findall(r"[A-Za-z_]\w*", code[name]), without=compiled_apart)
        uses -= {function.name for function in functions}
        includes = {posixpath.basename(one.name) for one in source.includes if one.at.file == name}
        units[name] = Unit(
            frozenset(offers - {"main"}), frozenset(uses), frozenset(includes), "main" in offers
        )
    return units


def with_needed(start: Sequence[str], units: Mapping[str, Unit], wanted: Collection[str] = ()) -> list[str]:
    """And those that define what they use, or what is `wanted`, and so on. An earlier one is preferred."""
    chosen = list(start)
    while True:
        offered = {name for path in chosen for name in units[path].offers}
        lacking = {*wanted, *(name for path in chosen for name in units[path].uses)} - offered
        included = {name for path in chosen for name in units[path].includes}
        others = [path for path in units if path not in chosen]
        more = [path for path in others if posixpath.basename(path) in included]
        more = more or [path for path in others if units[path].offers & lacking][:1]
        if not more:
            return chosen
        chosen += more


def not_included(paths: Iterable[str], includes: Iterable[str]) -> list[str]:
    """A file that another includes is not compiled by itself."""
    included = set(map(posixpath.basename, includes))
    return [path for path in paths if posixpath.basename(path) not in included]
