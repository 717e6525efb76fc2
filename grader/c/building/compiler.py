"""Runs gcc in the sandbox."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from grader.c.building import harness
from grader.c.runner.worker import Command, NativeWorker, Outcome
from grader.c.settings import Settings
from grader.support.errors import EngineError

PROGRAM = "program"
SECONDS, MEMORY, OUTPUT = 20, 512 << 20, 4 << 20
_HERE = Path(__file__).parent


class Compiler:
    """For one submission. It makes no step twice."""

    def __init__(self, settings: Settings, worker: NativeWorker) -> None:
        self.settings, self.worker = settings, worker
        self._outcomes: dict[object, Outcome] = {}

    @cached_property
    def flags(self) -> list[str]:
        """Every gcc reads C as gcc 12 does on x86, unless the assignment's own flags say otherwise."""
        version = re.search(r"\) (\d+)\.", self.worker.compiler)
        is_stricter = version and int(version[1]) >= 14 and "clang" not in self.worker.compiler
        dialect = ["-std=gnu17", "-fsigned-char", *(["-fpermissive"] if is_stricter else [])]
        return [*dialect, *self.settings.flags, "-g"]

    def compile(self, units: Sequence[str], files: Mapping[str, bytes], options: Sequence[str]) -> Outcome:
        """Its files are the objects."""
        if not units:
            return Outcome("exited")
        key = (tuple(units), tuple(files.items()), tuple(options))
        if key not in self._outcomes:
            self._outcomes[key] = _checked(self.worker.run(_compiling(units, files, [*self.flags, *options])))
        return self._outcomes[key]

    def compile_staffs(
        self, units: Sequence[str], files: Mapping[str, bytes], options: Sequence[str]
    ) -> Outcome:
        """The same, once for a whole class, since none of the `files` is a student's."""
        if not units:
            return Outcome("exited")
        return _checked(self.worker.run_once(_compiling(units, files, [*self.flags, *options])))

    def compile_own(self, name: str, source: bytes, options: Sequence[str] = ()) -> Outcome:
        """One of the grader's, to which the assignment's flags do not apply."""
        unit = f"grader-{name}"
        words = ["-std=gnu17", "-fpic", "-fno-builtin", "-w", *options]
        return _checked(self.worker.run_once(_compiling([unit], {unit: source}, words)))

    def steady(self) -> Outcome:
        """It goes into every program."""
        return self.compile_own("steady.c", (_HERE / "steady.c").read_bytes())

    def harness(self) -> Outcome:
        """It goes with staff's drivers, and where an allocation is to fail."""
        return self.compile_own("harness.c", (_HERE / "harness.c").read_bytes(), harness.OWN_OPTIONS)

    def link(self, objects: Mapping[str, bytes], options: Sequence[str]) -> Outcome:
        """Its file is PROGRAM."""
        files = [f"./{name}" for name in objects]
        words = ["gcc", *self.settings.flags, *options, *files, *self.settings.libraries, "-o", PROGRAM]
        return _checked(self.worker.run(Command(words, objects, b"", SECONDS, MEMORY, OUTPUT, [PROGRAM])))


def object_of(unit: str) -> str:
    """The name that gcc gives it."""
    return posixpath.basename(unit).removesuffix(".c") + ".o"


def _compiling(units: Sequence[str], files: Mapping[str, bytes], options: Sequence[str]) -> Command:
    words = ["gcc", *options, "-c", *(f"./{name}" for name in units)]
    return Command(words, files, b"", SECONDS, MEMORY, OUTPUT, list(map(object_of, units)))


def _checked(outcome: Outcome) -> Outcome:
    if outcome.ending == "absent":
        raise EngineError("gcc cannot be run by the user that builds the programs")
    if unknown := re.search(rb"gcc: error: (unrecognized .*)|(cannot find -l.*)", outcome.stderr):
        raise EngineError(f"the assignment's flags do not work here: {unknown[0].decode(errors='replace')}")
    return outcome
