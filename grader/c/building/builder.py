"""What every way of building a student's code has."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from grader.c.building import harness
from grader.c.building.compiler import PROGRAM, Compiler
from grader.c.building.messages import Message, build_errors, compiler_messages
from grader.c.building.units import not_included, units_of, with_needed
from grader.c.memory import sanitizers
from grader.c.runner.worker import Outcome
from grader.c.source import Named, Source
from grader.support.errors import EngineError
from grader.support.location import Location

WITHOUT_MAIN = ("-Dmain=grader_unused_main", "-w")
_UNSET = re.compile(r"'(\w+)[^']*' (?:is|may be) used uninitialized")


class Built(NamedTuple):
    """An executable, or None and the errors that stood in its way."""

    program: bytes | None
    errors: list[Message]


@dataclass(frozen=True)
class Driver:
    """Source with a main, to stand in for the student's."""

    units: Mapping[str, str] = field(hash=False)
    """By their paths. The first has the main."""
    included: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The files of its own that those include."""
    tested: tuple[str, ...] = ()
    """The student's functions that it calls."""
    framework: tuple[str, ...] = ()
    """The provided files that print its verdicts for it."""
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """The path of its main file."""
        return next(iter(self.units))

    @property
    def text(self) -> str:
        """All of its files together."""
        return "\n".join((*self.units.values(), *self.included.values()))

    def includes(self, path: str) -> bool:
        """Whether it includes a file of that name, from any folder."""
        name = re.escape(posixpath.basename(path))
        return bool(re.search(rf'#\s*include\s*"(?:[^"]*/)?{name}"', self.text, re.IGNORECASE))


class Recipe(NamedTuple):
    """Which executable is wanted."""

    driver: Driver | None = None
    fails_allocations: bool = False
    is_sanitized: bool = False


class Builder(ABC):
    """For some of a student's files, with the provided ones that they need."""

    def __init__(self, source: Source, compiler: Compiler) -> None:
        self.source, self._compiler = source, compiler
        self._provided = provided = compiler.settings.provided
        self._files = {name: text.encode() for name, text in (*source.texts.items(), *provided.items())}
        self._headers = sorted(
            {f"-iquote./{posixpath.dirname(name)}" for name in source.texts if name.endswith(".h")}
            | {f"-I./{posixpath.dirname(name)}" for name in provided if name.endswith(".h")}
        )
        self._built: dict[Recipe, Built] = {}
        self.left_out: list[str] = []
        """Scratch files that do not compile, and that it builds without."""

    @property
    @abstractmethod
    def errors(self) -> list[Message]:
        """Those that keep the student's own code from building."""

    @abstractmethod
    def _build(self, recipe: Recipe) -> Built:
        """Each recipe is asked for once."""

    def build(self, recipe: Recipe) -> Built:
        """A sanitized one has no program if this gcc has no sanitizers."""
        if recipe not in self._built:
            try:
                self._built[recipe] = self._build(recipe)
            except EngineError:
                if not recipe.is_sanitized:
                    raise
                self._built[recipe] = Built(None, [])
        return self._built[recipe]

    @property
    def warnings(self) -> list[Message]:
        """There are none while there are errors, from which they may only follow."""
        return self._warnings_in(self._compile(self._units, Recipe()))

    def locate(self, file: str, line: int) -> Location | None:
        """The student's own file of that name."""
        # The sandbox's own folder may stand before it, and no two chosen files share a name.
        names = {posixpath.basename(name): name for name in self.source.code}
        return Location(name, line) if (name := names.get(posixpath.basename(file))) else None

    def maybe_unset(self) -> list[Named]:
        """The variables that gcc thinks may be used before they are set, each at its use."""
        compiled = self._compile(
            self._units, Recipe(), ("-O1", "-fno-inline", "-Wuninitialized", "-Wno-error")
        )
        warnings = compiler_messages(compiled, self.locate, are_errors=False)
        return [Named(match[1], one.at) for one in warnings if one.at and (match := _UNSET.search(one.text))]

    @cached_property
    def _with_provided(self) -> Source:
        if not self._provided:
            return self.source
        return Source({**self.source.code, **self._provided}, self._compiler.settings.flags)

    @property
    def _units(self) -> list[str]:
        """The student's, and the provided ones that those need."""
        return self._with_needed([])

    def _with_needed(self, provided: Sequence[str]) -> list[str]:
        own = [name for name in self.source.code if name.endswith(".c") and name not in self.left_out]
        if self._provided:
            units = {
                name: unit
                for name, unit in units_of(self._with_provided).items()
                if name not in self.left_out
            }
            own = with_needed([*own, *provided], units)
        return not_included(own, (one.name for one in self._with_provided.includes))

    def _with_main(self, units: Sequence[str]) -> list[str]:
        homes = {function.at.file for function in self._with_provided.named("main")}
        return [unit for unit in units if unit in homes]

    def _compile(self, units: Sequence[str], recipe: Recipe, options: Sequence[str] = ()) -> Outcome:
        files, options = self._files, [*self._headers, *self._options(recipe), *options]
        if recipe.fails_allocations:
            files = files | self._allocations_header
            options += ["-w", "-include", harness.ALLOCATIONS_HEADER]
        return self._compiler.compile(units, files, options)

    @property
    def _allocations_header(self) -> dict[str, bytes]:
        own = [function.name for function in self._with_provided.functions]
        return {harness.ALLOCATIONS_HEADER: harness.allocations_header(own)}

    def _options(self, recipe: Recipe) -> Sequence[str]:
        return sanitizers.FLAGS if recipe.is_sanitized else ()

    def _link(self, steps: Sequence[Outcome], recipe: Recipe) -> Built:
        """A later step's object replaces an earlier one's of the same name."""
        last = next((step for step in steps if not step.has_succeeded), None)
        if not last:
            objects = {
                name: data for step in (*steps, self._compiler.steady()) for name, data in step.files.items()
            }
            last = self._compiler.link(objects, sanitizers.LINK_FLAGS if recipe.is_sanitized else ())
        if not last.has_succeeded:
            return Built(None, build_errors(last, self.locate))
        return Built(last.files.get(PROGRAM), [])

    def _warnings_in(self, outcome: Outcome) -> list[Message]:
        if not outcome.has_succeeded:
            return []
        staffs = set(map(posixpath.basename, self._provided))
        warnings = compiler_messages(outcome, self.locate, are_errors=False)
        return [one for one in warnings if posixpath.basename(one.file) not in staffs]
