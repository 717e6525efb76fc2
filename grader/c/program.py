"""A student's program, as a check sees it. Only inputs go to the sandbox, never an expected value."""

import difflib
import signal
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.c import valgrind as memcheck
from grader.c.build import PROGRAM, Builder, Built
from grader.c.model import Settings
from grader.c.runner.worker import MAX_STDIN_BYTES, Command, NativeWorker, Outcome
from grader.c.source import Source, spelling
from grader.c.verdicts import CannotTell, Wrong
from grader.results.model import Kind

_REPORT = "report"
_VALGRIND_SLOWDOWN = 10
_MEMORY_UNDER_VALGRIND = 512 << 20
_SIGKILL = 9  # Windows has no name for it, but can run Docker
_SIGNALS = {
    signal.SIGSEGV: "a segmentation fault",
    signal.SIGABRT: "an abort, as after a failed assert, a bad free or an overrun buffer",
    signal.SIGFPE: "an arithmetic error, such as a division by zero",
    _SIGKILL: "a kill, as when memory or processor time runs out",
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
    input_read: str
    """The start of `stdin` that it took."""
    fault: Wrong | None
    """Its crash, or the limit that it reached."""

    @property
    def has_input_left(self) -> bool:
        return self.input_read != self.stdin


class Program:
    def __init__(self, source: Source, settings: Settings, worker: NativeWorker) -> None:
        self.source = source
        self.last_run: Run | None = None
        self._settings, self._worker = settings, worker
        self._builder = Builder(source, settings, worker)
        self._whole = self._builder.program()
        self.errors, self.warnings = self._whole.errors, self._builder.warnings
        self.left_out = self._builder.left_out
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
        """Raises Wrong for a crash or a limit, unless `may_fail`."""
        run, command = self._start(self._binary(), stdin, arguments, files)
        return run if may_fail and run.fault else self._examined(run, command, valgrind, leaks)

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
        run, command = self._start(binary, stdin, arguments, files)
        self.last_run = replace(run, arguments=(), stdin="")  # they mean something only to the driver
        return self._examined(run, command, valgrind, leaks=False)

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
        require_fit(stdin, files or {})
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
        taken = command.stdin[: outcome.given - outcome.unread].decode(errors="ignore")
        self.last_run = Run(
            tuple(arguments),
            stdin,
            stdout,
            stderr,
            outcome.code,
            report,
            taken,
            _fault(outcome, command),
        )
        return self.last_run, command

    def _execute(self, command: Command) -> Outcome:
        key = (tuple(command.words), command.stdin, tuple(command.files.items()))
        if key not in self._outcomes:
            self._outcomes[key] = self._worker.run(command)
        return self._outcomes[key]

    def _examined(self, run: Run, command: Command, checks_accesses: bool, leaks: bool) -> Run:
        if run.fault and run.fault.kind is not Kind.CRASH:
            raise run.fault
        if not run.fault and not checks_accesses and not leaks:
            return run
        slow = replace(
            command,
            words=[*memcheck.COMMAND, *command.words],
            seconds=command.seconds * _VALGRIND_SLOWDOWN,
            memory=_MEMORY_UNDER_VALGRIND,
            collect=[memcheck.REPORT],
        )
        report = self._execute(slow).files.get(memcheck.REPORT, b"")
        problems = list(memcheck.read_problems(report, self._builder.locate))
        accesses = [problem for problem in problems if not problem.is_leak]
        if run.fault:
            # If valgrind's run dies too, the last access is the cause. If not, the first spoilt the heap.
            fatal = memcheck.fatal_line(report, self._builder.locate)
            causes = [one for one in accesses if one.at] or accesses
            causes = [one for one in causes if one.message.startswith("invalid")] or causes
            cause = causes[-1:] if fatal else causes[:1]
            message = ". Valgrind says: ".join([str(run.fault), *(one.message for one in cause)])
            raise Wrong(message, fatal or next((one.at for one in cause), None), Kind.CRASH)
        if accesses := [one for one in accesses if checks_accesses or one.is_about_freeing]:
            raise Wrong(accesses[0].message, accesses[0].at, Kind.INVALID_ACCESS)
        if b"</valgrindoutput>" not in report:
            raise CannotTell("valgrind is not installed here, or did not finish")
        if leaks and (lost := [problem for problem in problems if problem.is_leak and problem.at]):
            raise Wrong(lost[-1].message, lost[-1].at, Kind.LEAK)
        return run


def require_fit(stdin: str, files: Iterable[str]) -> None:
    if len(stdin.encode()) > MAX_STDIN_BYTES:
        raise ValueError(f"standard input is over the limit of {MAX_STDIN_BYTES:,} bytes")
    for path in map(PurePosixPath, files):
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise ValueError(f"the file '{path}' would lie outside the program's folder")
        if path.parts[0] == PROGRAM:
            raise ValueError(f"'{PROGRAM}' is the name of the student's program. Give the file another")


def _fault(outcome: Outcome, command: Command) -> Wrong | None:
    if outcome.ending == "exited":
        return None
    if outcome.ending == "signal":
        return Wrong(
            f"the program ended with {_SIGNALS.get(outcome.code, f'signal {outcome.code}')}", kind=Kind.CRASH
        )
    advice = ". Does a loop go on after the end of the input?" if outcome.given and not outcome.unread else ""
    messages = {
        "time-limit": f"still running after {command.seconds} s of processor time{advice}",
        "wall-limit": f"still running, or waiting, after {command.wall_seconds} s",
        "output-limit": f"printed more than the limit of {command.output_bytes:,} bytes{advice}",
        "disk-limit": "wrote more to files than the limit",
    }
    return Wrong(messages[outcome.ending], kind=Kind.LIMIT)
