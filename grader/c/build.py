"""Compiles and links a student's program, and drivers with it. All of that happens in the sandbox."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.c import sanitizers
from grader.c.messages import Message, build_errors, compiler_messages
from grader.c.model import Settings
from grader.c.runner.worker import Command, NativeWorker, Outcome
from grader.c.source import Named, Source
from grader.support.errors import EngineError
from grader.support.location import Location

PROGRAM = "program"
_STEADY = "grader-steady.c"
_DRIVER = "grader-driver.c"
_SECONDS, _MEMORY, _OUTPUT = 20, 512 << 20, 4 << 20
_WITHOUT_MAIN = ("-Dmain=grader_unused_main", "-w")
_UNSET = re.compile(r"'(\w+)[^']*' (?:is|may be) used uninitialized")
# A driver that disagrees with the student's declarations must not run, or its crash would be blamed on them.
_STRICT = [
    f"-Werror={name}"
    for name in ("implicit-function-declaration", "incompatible-pointer-types", "int-conversion")
]


class Built(NamedTuple):
    """An executable, or None and the errors that stood in its way."""

    program: bytes | None
    errors: list[Message]


class Driver(NamedTuple):
    """Source with a main, to stand in for the student's."""

    text: str
    names: tuple[tuple[str, str], ...] = ()
    """Each function that it calls, with the student's own spelling."""


_NO_MAIN = Driver("int main(void) { return 0; }\n")


class Builder:
    """Builds one submission. `program` must come first, since it settles which files are used."""

    def __init__(self, source: Source, settings: Settings, worker: NativeWorker) -> None:
        self._source, self._settings, self._worker = source, settings, worker
        self._staffs = Source(settings.provided, settings.flags)
        self._files = {
            name: text.encode() for name, text in (*source.texts.items(), *settings.provided.items())
        }
        included = {posixpath.basename(one.name) for one in (*source.includes, *self._staffs.includes)}
        self._units = [
            name for name in self._files if name.endswith(".c") and posixpath.basename(name) not in included
        ]
        self._headers = sorted(
            {f"-iquote./{posixpath.dirname(name)}" for name in source.texts if name.endswith(".h")}
            | {f"-I./{posixpath.dirname(name)}" for name in settings.provided if name.endswith(".h")}
        )
        self._files[_STEADY] = Path(__file__).with_name("steady.c").read_bytes()
        self._compiled: dict[tuple[tuple[str, ...], ...], Outcome] = {}
        self._built: dict[tuple[Driver | None, tuple[str, ...]], Built] = {}
        self.warnings: list[Message] = []
        self.left_out: list[str] = []
        self.is_library = False
        """It builds, but has no main."""

    def locate(self, file: str, line: int) -> Location | None:
        """The student's own file of that name."""
        # The sandbox's own folder may stand before it, and no two chosen files share a name.
        names = {posixpath.basename(name): name for name in self._source.code}
        return Location(name, line) if (name := names.get(posixpath.basename(file))) else None

    def program(self) -> Built:
        """The student's own. If it builds only without some scratch files, `left_out` names them."""
        built = self._whole()
        if unused := self._unused(built.errors):
            units, self._units = self._units, [unit for unit in self._units if unit not in unused]
            if not (without := self._whole()).errors:
                self.left_out = unused
                return without
            self._units = units
        return built

    def _whole(self) -> Built:
        self._built.clear()
        built = self._build(None, ())
        if built.errors and not self._source.named("main") and not self._staffs.named("main"):
            built = self._build(_NO_MAIN, ())._replace(program=None)
            self.is_library = not built.errors
        compiled = self._compile(self._units, ())
        if compiled.has_succeeded:  # otherwise its warnings may only follow from its errors
            warnings = compiler_messages(compiled, self.locate, are_errors=False)
            self.warnings = [
                one for one in warnings if posixpath.normpath(one.file) not in self._settings.provided
            ]
        return built

    def _unused(self, errors: Sequence[Message]) -> list[str]:
        """Scratch files that do not compile. There are none unless a main or a library remains."""
        at_fault = {error.at.file for error in errors if error.at}
        unused = [unit for unit in self._units if unit in at_fault and self._is_scratch(unit)]
        kept = [main.at.file for main in self._source.named("main")] or list(self._source.code)[:1]
        return [] if set(kept) <= set(unused) else unused

    def _is_scratch(self, unit: str) -> bool:
        """It has no main and no header, and no other file names any function of its own."""
        others = {
            name: text
            for name, text in (*self._source.code.items(), *self._staffs.code.items())
            if name != unit
        }
        if any(_object(name[:-1] + "c") == _object(unit) for name in others):
            return False
        defined = {one.name for one in self._source.functions if one.at.file == unit}
        return defined.isdisjoint(("main", *re.findall(r"\w+", " ".join(others.values()))))

    def driver(self, driver: Driver) -> Built:
        """With its main in place of any other."""
        return self._build(driver, ())

    def sanitized(self, driver: Driver | None) -> bytes | None:
        """The same, or the student's own, with the sanitizers in it. None if this gcc has none."""
        try:
            return self._build(driver, sanitizers.FLAGS).program
        except EngineError:
            return None

    def maybe_unset(self) -> list[Named]:
        """The variables that gcc thinks may be used before they are set, each at its use."""
        compiled = self._compile(self._units, ("-O1", "-fno-inline", "-Wuninitialized", "-Wno-error"))
        warnings = compiler_messages(compiled, self.locate, are_errors=False)
        return [Named(match[1], one.at) for one in warnings if one.at and (match := _UNSET.search(one.text))]

    def _build(self, driver: Driver | None, options: tuple[str, ...]) -> Built:
        if (driver, options) not in self._built:
            steps = self._steps(driver, options)
            failed = next((step for step in steps if not step.has_succeeded), None)
            objects = {name: data for step in steps for name, data in step.files.items()}
            built = Built(None, build_errors(failed, self.locate)) if failed else self._link(objects, options)
            self._built[driver, options] = built
        return self._built[driver, options]

    def _steps(self, driver: Driver | None, options: tuple[str, ...]) -> list[Outcome]:
        """A later step's object replaces an earlier one's of the same name."""
        steps = [self._compile(self._units, options)]
        if not steps[0].has_succeeded:
            return steps
        # Staff's main stands in for the student's, and a driver's for both.
        own, staffs = (
            [one.at.file for one in source.named("main")] for source in (self._source, self._staffs)
        )
        unused = [*own, *staffs] if driver else own if staffs else []
        if mains := [unit for unit in self._units if unit in unused]:
            steps.append(self._compile(mains, (*options, *_WITHOUT_MAIN)))
        steps.append(self._steady)
        if driver:
            renamed = [f"-D{ours}={theirs}" for ours, theirs in driver.names if ours != theirs]
            words = [*self._flags, *self._headers, *_STRICT, *renamed, *options, "-c", f"./{_DRIVER}"]
            steps.append(self._gcc(words, {**self._files, _DRIVER: driver.text.encode()}, [_object(_DRIVER)]))
        return steps

    @cached_property
    def _steady(self) -> Outcome:
        return self._gcc(["-c", _STEADY, "-w"], self._files, [_object(_STEADY)])

    @cached_property
    def _flags(self) -> list[str]:
        """Every gcc reads C as gcc 12 does on x86, unless the assignment's own flags say otherwise."""
        version = re.search(r"\) (\d+)\.", self._worker.compiler)
        is_stricter = version and int(version[1]) >= 14 and "clang" not in self._worker.compiler
        return [
            "-std=gnu17",
            "-fsigned-char",
            *(["-fpermissive"] if is_stricter else []),
            *self._settings.flags,
            "-g",
        ]

    def _compile(self, units: Sequence[str], options: Sequence[str]) -> Outcome:
        key = (tuple(units), tuple(options))
        if key not in self._compiled:
            words = [*self._flags, *self._headers, *options, "-c", *(f"./{name}" for name in units)]
            self._compiled[key] = self._gcc(words, self._files, list(map(_object, units)))
        return self._compiled[key]

    def _link(self, objects: Mapping[str, bytes], options: Sequence[str]) -> Built:
        # Where addresses are very random, older sanitizers fail on a program that can be loaded anywhere.
        fixed = ["-no-pie"] if options else []
        files = [f"./{name}" for name in objects]
        words = [*self._settings.flags, *options, *fixed, *files, *self._settings.libraries, "-o", PROGRAM]
        linked = self._gcc(words, objects, [PROGRAM])
        if not linked.has_succeeded:
            return Built(None, build_errors(linked, self.locate))
        return Built(linked.files.get(PROGRAM), [])

    def _gcc(self, words: Sequence[str], files: Mapping[str, bytes], collect: Sequence[str]) -> Outcome:
        outcome = self._worker.run(Command(["gcc", *words], files, b"", _SECONDS, _MEMORY, _OUTPUT, collect))
        if outcome.ending == "absent":
            raise EngineError("gcc cannot be run by the user that builds the programs")
        if unknown := re.search(rb"gcc: error: (unrecognized .*)|(cannot find -l.*)", outcome.stderr):
            raise EngineError(
                f"the assignment's flags do not work here: {unknown[0].decode(errors='replace')}"
            )
        return outcome


def _object(unit: str) -> str:
    return posixpath.basename(unit).removesuffix(".c") + ".o"
