"""Builds a student's functions with one of staff's drivers, or with one generated for a declaration."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property

from grader.c.building import harness
from grader.c.building.builder import WITHOUT_MAIN, Builder, Built, Driver, Recipe
from grader.c.building.messages import Message, build_errors
from grader.c.building.units import not_included, units_of, with_needed
from grader.c.runner.worker import Outcome
from grader.c.source import Source
from grader.intake.choice import original_name

_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*)"([^"\n]+)"', re.MULTILINE)
_FOR_A_DRIVER = ("-finstrument-functions", "-fno-builtin")


class LibraryBuilder(Builder):
    """The student's own main is never linked to anything, so only their files need compile."""

    @cached_property
    def errors(self) -> list[Message]:
        """The compiler's, since a driver may define what the linker would miss."""
        compiled = self._compile(self._units, Recipe())
        return [] if compiled.has_succeeded else build_errors(compiled, self.locate)

    def borrowed_from(self, driver: Driver) -> list[str]:
        """The files of its framework that the student's own code needs."""
        return [name for name in self._units if name in driver.framework]

    def only_for(self, driver: Driver) -> list[str]:
        """The provided files that it needs, and the student's code does not."""
        source, own = self._with_driver(driver), self._units
        units = {name: unit for name, unit in units_of(source).items() if name not in driver.included}
        needed = with_needed([*driver.units, *own], units)
        compiled = not_included(needed, (one.name for one in source.includes))
        return [name for name in compiled if name in self._provided and name not in own]

    def _with_driver(self, driver: Driver) -> Source:
        own = {
            name: self._with_plain_includes(text)
            for name, text in (*driver.included.items(), *driver.units.items())
        }
        return Source({**self._with_provided.code, **own}, self._compiler.settings.flags)

    def _build(self, recipe: Recipe) -> Built:
        driver = recipe.driver
        assert driver
        source = self._with_driver(driver)
        units = not_included(self._units, (one.name for one in source.includes))
        if renames := self._renames(driver, source):
            steps = [self._compile(units, recipe, [*WITHOUT_MAIN, *renames])]
        else:
            steps = [
                self._compile(units, recipe),
                self._compile(self._with_main(units), recipe, WITHOUT_MAIN),
            ]

        staffs = self.only_for(driver)
        steps += [
            self._driver(driver, recipe, [*harness.STAFF_OPTIONS, *_FOR_A_DRIVER, *self._options(recipe)]),
            self._staffs(
                [name for name in staffs if name in driver.framework], source, harness.STAFF_OPTIONS
            ),
            self._staffs([name for name in staffs if name not in driver.framework], source, ()),
            self._compiler.harness(),
            self._compiler.compile_own("missing.c", harness.stand_ins(driver.tested)),
        ]
        return self._link(steps, recipe)

    def _renames(self, driver: Driver, source: Source) -> list[str]:
        """A name that both define stays the driver's, and the student's code keeps its own."""
        defined = [*((one.name, one.at) for one in source.functions if not one.is_static), *source.globals]
        ours = {name for name, at in defined if at.file in driver.units}
        theirs = {name for name, at in defined if at.file in self.source.code}
        return [f"-D{name}=grader_own_{name}" for name in sorted(ours & theirs - {"main"})]

    def _driver(self, driver: Driver, recipe: Recipe, options: Sequence[str]) -> Outcome:
        files = self._files | self._allocations_header
        for name, text in (*driver.included.items(), *driver.units.items()):
            files[name] = harness.with_tests_announced(self._with_plain_includes(text, wraps=True)).encode()
        for name in (name for name in self.source.code if name.endswith(".c")):
            files[_wrapper_of(name)] = harness.as_students(name, recipe.fails_allocations)
        folders = sorted(
            {f"-idirafter./{posixpath.dirname(name)}" for name in files if name.endswith((".c", ".h"))}
        )
        words = [*self._headers, *folders, *options, *driver.options, "-w"]
        return self._compiler.compile(list(driver.units), files, words)

    def _staffs(self, units: Sequence[str], source: Source, options: Sequence[str]) -> Outcome:
        """They are not sanitized. Unless they include a student's header, one build serves the class."""
        files = {name: self._with_plain_includes(text).encode() for name, text in self._provided.items()}
        words = [*WITHOUT_MAIN, *options]
        wanted = {posixpath.basename(one.name) for one in source.includes if one.at.file in files}
        if wanted <= set(map(posixpath.basename, files)):
            folders = sorted({f"-I./{posixpath.dirname(name)}" for name in files})
            if (outcome := self._compiler.compile_staffs(units, files, [*folders, *words])).has_succeeded:
                return outcome
        return self._compiler.compile(units, self._files | files, [*self._headers, *words])

    def _with_plain_includes(self, text: str, wraps: bool = False) -> str:
        """Staff's paths, such as ../src/list.h, are those of their own folders and not the student's."""

        def plain(include: re.Match[str]) -> str:
            if not (path := self._file_called(posixpath.basename(include[2]))):
                return include[0]
            if wraps and path in self.source.code and path.endswith(".c"):
                return f'{include[1]}"{_wrapper_of(path)}"'
            return f'{include[1]}"{posixpath.basename(path)}"'

        return _INCLUDE.sub(plain, text)

    def _file_called(self, name: str) -> str | None:
        """A student's only .c file is the one that is asked for, whatever they have called it."""
        for spell in (str, str.lower, original_name):
            for path in self._files:
                if spell(posixpath.basename(path)) == spell(name):
                    return path
        own = [path for path in self.source.code if path.endswith(".c")]
        return own[0] if len(own) == 1 and self._compiler.settings.submission == (name,) else None


def _wrapper_of(path: str) -> str:
    return f"grader-with-{posixpath.basename(path)}"
