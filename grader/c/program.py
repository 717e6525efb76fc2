"""A student's program, as a check sees it. Only inputs go to the sandbox, never an expected value."""

import difflib
import signal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.c import valgrind
from grader.c.build import PROGRAM, Builder, Built
from grader.c.model import Settings
from grader.c.source import Source, spelling
from grader.c.verdicts import CannotTell, Wrong
from grader.engines.native.worker import MAX_STDIN_BYTES, Command, NativeWorker, Outcome
from grader.results import Kind

_REPORT = "report"
_VALGRIND_SLOWDOWN = 10
_MEMORY_UNDER_VALGRIND = 512 << 20
_SIGNALS = {
    signal.SIGSEGV: "a segmentation fault",
    signal.SIGABRT: "an abort, as after a failed assert, a bad free or an overrun buffer",
    signal.SIGFPE: "an arithmetic error, such as a division by zero",
    9: "a kill, as when memory or processor time runs out",
}


@dataclass(frozen=True)
class Run:
    arguments: tuple[str, ...]
    stdin: str
    stdout: str
    stderr: str
    exit_code: int
    report: str | None
    """What a driver wrote in the file `report`."""
    has_read_input: bool
    has_input_left: bool
    """The C library reads 4 KiB ahead, so this says something only of a longer input."""
    fault: Wrong | None
    """Its crash, or the limit that it reached."""


class Program:
    def __init__(self, source: Source, settings: Settings, worker: NativeWorker) -> None:
        self.source = source
        self.last_run: Run | None = None
        self._settings, self._worker = settings, worker
        self._builder = Builder(source, settings, worker)
        self._whole = self._builder.program()
        self.errors, self.warnings = self._whole.errors, self._builder.warnings
        self._drivers: dict[str, Built] = {}
        self._outcomes: dict[object, Outcome] = {}

    def run(
        self,
        stdin: str = "",
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        valgrind: bool = False,
        leaks: bool = False,
        may_fail: bool = False,
    ) -> Run:
        """Raises Wrong for a crash or a limit, unless `may_fail`. `leaks` implies `valgrind`."""
        run, command = self._start(self._binary(), stdin, arguments, files)
        return run if may_fail and run.fault else self._examined(run, command, valgrind or leaks, leaks)

    def call(
        self,
        driver: str,
        functions: Sequence[str],
        stdin: str = "",
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        valgrind: bool = False,
    ) -> Run:
        """Runs the main in the text `driver` in place of the student's, to call `functions`."""
        self._binary()
        if driver not in self._drivers:
            names = {name: self._own_name(name) for name in functions}
            self._drivers[driver] = self._builder.driver(driver, names)
        binary, errors = self._drivers[driver]
        if binary is None:
            raise CannotTell(
                f"the test of {functions[0]} does not build with these headers: {errors[0].text}"
            )
        return self._examined(*self._start(binary, stdin, arguments, files), valgrind, leaks=False)

    def _binary(self) -> bytes:
        if self._whole.program is None:
            raise Wrong(self.errors[0].text, self.errors[0].at, Kind.BUILD)
        return self._whole.program

    def _own_name(self, name: str) -> str:
        if found := self.source.named(name):
            return name if name in (function.name for function in found) else found[0].name
        own = {function.spelling: function for function in self.source.functions}
        for near in difflib.get_close_matches(spelling(name), own, n=1, cutoff=0.75):
            raise CannotTell(f"there is no function {name}, but {own[near].name} may be meant", own[near].at)
        raise Wrong(f"there is no function {name}", kind=Kind.MISSING_FUNCTION)

    def _start(
        self, binary: bytes, stdin: str, arguments: Sequence[str], files: Mapping[str, str] | None
    ) -> tuple[Run, Command]:
        if len(stdin.encode()) > MAX_STDIN_BYTES:
            raise ValueError(f"standard input is over the limit of {MAX_STDIN_BYTES:,} bytes")
        for name in files or {}:
            if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
                raise ValueError(f"the file {name} would lie outside the program's folder")
        given = {PROGRAM: binary, **{name: text.encode() for name, text in (files or {}).items()}}
        limits = self._settings
        command = Command(
            [f"./{PROGRAM}", *arguments],
            given,
            stdin.encode(),
            limits.seconds,
            output_bytes=limits.output_bytes,
            collect=[_REPORT],
        )
        outcome = self._execute(command)
        stdout, stderr = (data.decode(errors="backslashreplace") for data in (outcome.stdout, outcome.stderr))
        report = outcome.files[_REPORT].decode(errors="replace") if _REPORT in outcome.files else None
        has_read = outcome.unread < outcome.given
        self.last_run = Run(
            tuple(arguments),
            stdin,
            stdout,
            stderr,
            outcome.code,
            report,
            has_read,
            outcome.unread > 0,
            _fault(outcome, command),
        )
        return self.last_run, command

    def _execute(self, command: Command) -> Outcome:
        key = (tuple(command.words), command.stdin, tuple(command.files.items()))
        if key not in self._outcomes:
            self._outcomes[key] = self._worker.run(command)
        return self._outcomes[key]

    def _examined(self, run: Run, command: Command, wants_valgrind: bool, leaks: bool) -> Run:
        if run.fault and run.fault.kind is not Kind.CRASH:
            raise run.fault
        if not run.fault and not wants_valgrind:
            return run
        slow = replace(
            command,
            words=[*valgrind.COMMAND, *command.words],
            seconds=command.seconds * _VALGRIND_SLOWDOWN,
            memory=_MEMORY_UNDER_VALGRIND,
            collect=[valgrind.REPORT],
        )
        report = self._execute(slow).files.get(valgrind.REPORT, b"")
        problems = list(valgrind.read_problems(report, self._builder.locate))
        accesses = [problem for problem in problems if not problem.is_leak]
        if run.fault:
            last = [problem for problem in accesses if problem.message.startswith("invalid")][
                -1:
            ] or accesses[-1:]
            where = valgrind.fatal_line(report, self._builder.locate) or next(
                (problem.at for problem in last), None
            )
            raise Wrong(
                ". Valgrind says: ".join([str(run.fault), *(problem.message for problem in last)]),
                where,
                Kind.CRASH,
            )
        if accesses:
            raise Wrong(accesses[0].message, accesses[0].at, Kind.INVALID_ACCESS)
        if b"</valgrindoutput>" not in report:
            raise CannotTell("valgrind is not installed here, or did not finish")
        if leaks and (lost := [problem for problem in problems if problem.at]):
            raise Wrong(lost[-1].message, lost[-1].at, Kind.LEAK)
        return run


def _fault(outcome: Outcome, command: Command) -> Wrong | None:
    if outcome.ending == "exited":
        return None
    if outcome.ending == "signal":
        return Wrong(
            f"the program ended with {_SIGNALS.get(outcome.code, f'signal {outcome.code}')}", kind=Kind.CRASH
        )
    advice = "" if outcome.unread else ". Does a loop go on after the end of the input?"
    messages = {
        "time-limit": f"still running after {command.seconds} s of processor time{advice}",
        "wall-limit": f"still running, or waiting, after {command.wall_seconds} s",
        "output-limit": f"printed more than the limit of {command.output_bytes:,} bytes{advice}",
        "disk-limit": "wrote more to files than the limit",
    }
    return Wrong(messages[outcome.ending], kind=Kind.LIMIT)
