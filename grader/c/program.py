"""A student's program, as a check sees it. Only inputs go to the sandbox, never an expected value."""

import difflib
import signal
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.c.build import PROGRAM, Builder, Driver
from grader.c.memory import MemoryTools, Subject
from grader.c.messages import Message
from grader.c.model import Settings
from grader.c.runner.worker import MAX_STDIN_BYTES, Command, NativeWorker, Outcome
from grader.c.source import Source, spelling
from grader.c.verdicts import CannotTell, Wrong
from grader.results.model import Kind

CTRL_D = "\x04"
_REPORT = "report"
_NO_MAIN = Message("there is no function main")
_SIGKILL = 9  # Windows has no name for it, but can run Docker
_SIGNALS = {
    signal.SIGSEGV: "a segmentation fault",
    signal.SIGABRT: "an abort, as after a failed assert, a bad free or an overrun buffer",
    signal.SIGFPE: "an arithmetic error, such as a division by zero",
    _SIGKILL: "a kill, as when memory or processor time runs out",
}


@dataclass(frozen=True)
class Run:
    """What one run was given, and what it did. Output that is not UTF-8 has backslash escapes."""

    arguments: tuple[str, ...]
    stdin: str
    stdout: str
    stderr: str
    exit_code: int
    """After a crash, the signal's number."""
    report: str | None
    """What a driver wrote in the file `report`. None if there is no such file."""
    input_read: str
    """The start of `stdin` that it took."""
    fault: Wrong | None
    """Its crash, or the limit that it reached."""
    typed: tuple[str, ...] = ()
    """At a terminal, the keys that it waited for."""
    pauses: tuple[int, ...] = ()
    """How long `stdout` was when each of those was typed."""
    is_waiting: bool = False
    """Whether it wanted another key after the last."""

    @property
    def has_input_left(self) -> bool:
        """Whether some of `stdin` was still unread when it ended."""
        return self.input_read != self.stdin


class Program:
    """One student's program, which the grader builds and gives to each check. `source` is its parsed code.

    Each run starts in a fresh folder. A run with the same inputs as an earlier one is not made again.
    """

    def __init__(self, source: Source, settings: Settings, worker: NativeWorker) -> None:
        self.source = source
        self.last_run: Run | None = None
        self._settings, self._worker = settings, worker
        self._builder = Builder(source, settings, worker)
        self._whole = self._builder.program()
        self.errors, self.warnings = list(self._whole.errors), self._builder.warnings
        self.left_out = self._builder.left_out
        self.doubt: CannotTell | None = None
        """Why memory that was to be checked could not be. It stands if the check finds nothing else wrong."""
        self._outcomes: dict[object, Outcome] = {}
        self._memory = MemoryTools(source, self._builder, self._execute)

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
        """Run the student's own main, under the assignment's limits. Any exit status is accepted.

        :param stdin: all of its standard input, which then ends.
        :param arguments: those after the program's name.
        :param files: texts by name, to put in its folder.
        :param valgrind: also fail an invalid access, an index outside any array, a wrong free, or a use of
            a value that was never set.
        :param leaks: also fail a leak, a wrong free, or a use of freed memory.
        :param may_fail: return a crash or a limit as the run's `fault`, and do not raise it.
        :raises Wrong: if it does not build, crashes or reaches a limit, or has such a fault. If no tool
            can check its memory, a case that is otherwise right goes to the marker.
        :raises ValueError: if `stdin` is too long, or a file is named `program` or lies outside the folder.

        Example::

            run = program.run("1 2 39", leaks=True)
            if run.stdout != "42\\n":
                raise Wrong(f"expected 42, not {run.stdout!r}")
        """
        if self._builder.is_library:  # only now is it known that a main was asked for
            self.errors = [_NO_MAIN]
            raise Wrong(_NO_MAIN.text, kind=Kind.BUILD)
        self._require_built()
        assert self._whole.program
        run, command = self._start(self._whole.program, stdin, arguments, files)
        if may_fail and run.fault:
            return run
        return self._examined(run, Subject(command, None, run.exit_code), valgrind, leaks)

    def talk(
        self,
        keys: Sequence[str],
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        valgrind: bool = False,
        leaks: bool = False,
        may_fail: bool = False,
    ) -> Run:
        """Run the student's own main at a terminal. The run's `stdout` is the screen, without any echo.

        The other parameters, and what it raises, are as for `run`.

        :param keys: each is typed when the program waits for input: a line with its line end, or `CTRL_D`.
            If it waits for more, it is stopped, and the run `is_waiting`.

        Example::

            if program.talk(["Ada\n", CTRL_D]).is_waiting:
                raise Wrong("it goes on after Ctrl-D")
        """
        self._require_built()
        assert self._whole.program
        run, command = self._start(self._whole.program, "", arguments, files, keys)
        if may_fail and run.fault:
            return run
        return self._examined(run, Subject(command, None, run.exit_code), valgrind, leaks)

    def call(
        self,
        driver: str,
        functions: Sequence[str],
        stdin: str = "",
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        valgrind: bool = False,
        leaks: bool = False,
    ) -> Run:
        """Run a driver's main in place of any that the student has, to call their functions directly.

        The other parameters are as for `run`.

        :param driver: C source with a main. It writes values, never a verdict, to the file `report`.
        :param functions: those that it calls. The student's may differ in letter case and underscores.
        :raises Wrong: as `run` does, or if one of the functions is absent.
        :raises CannotTell: if the driver does not build with the student's code, or if a function has only
            a similar name.
        :raises ValueError: as `run` does.

        Example::

            DRIVER = r'''
            #include <stdio.h>
            int twice(int number);
            int main(void) { return fprintf(fopen("report", "w"), "%d", twice(21)) < 0; }
            '''
            found = program.call(DRIVER, ["twice"]).report
            if found != "42":
                raise Wrong(f"expected twice(21) to be 42, not {found}")
        """
        self._require_built()
        own = Driver(driver, tuple((name, self._own_name(name)) for name in functions))
        binary, errors = self._builder.driver(own)
        if binary is None:
            raise CannotTell(
                f"the test of {functions[0]} does not build with these headers: {errors[0].text}"
            )
        run, command = self._start(binary, stdin, arguments, files)
        self.last_run = replace(run, arguments=(), stdin="")  # they mean something only to the driver
        return self._examined(run, Subject(command, own, run.exit_code), valgrind, leaks)

    def _require_built(self) -> None:
        if errors := self._whole.errors:
            raise Wrong(errors[0].text, errors[0].at, Kind.BUILD)

    def _own_name(self, name: str) -> str:
        if found := self.source.named(name):
            return name if name in (function.name for function in found) else found[0].name
        own = {function.spelling: function for function in self.source.functions}
        if close := difflib.get_close_matches(spelling(name), own, n=1, cutoff=0.75):
            near = own[close[0]]
            raise CannotTell(f"there is no function {name}, but {near.name} may be meant", near.at)
        raise Wrong(f"there is no function {name}", kind=Kind.MISSING_FUNCTION)

    def _start(
        self,
        binary: bytes,
        stdin: str,
        arguments: Sequence[str],
        files: Mapping[str, str] | None,
        keys: Sequence[str] | None = None,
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
            keys=None if keys is None else [key.encode() for key in keys],
            has_terminal=keys is not None,
        )
        outcome = self._execute(command)
        stdout, stderr = (data.decode(errors="backslashreplace") for data in (outcome.stdout, outcome.stderr))
        report = outcome.files[_REPORT].decode(errors="replace") if _REPORT in outcome.files else None
        taken = command.stdin[: outcome.given - outcome.unread].decode(errors="ignore")
        typed = tuple((keys or ())[: len(outcome.pauses)])
        if keys is not None:
            stdin, taken = "".join(keys), "".join(typed)
        self.last_run = Run(
            tuple(arguments),
            stdin,
            stdout,
            stderr,
            outcome.code,
            report,
            taken,
            _fault(outcome, command),
            typed,
            tuple(len(outcome.stdout[:at].decode(errors="backslashreplace")) for at in outcome.pauses),
            outcome.ending == "waiting",
        )
        return self.last_run, command

    def _execute(self, command: Command) -> Outcome:
        key = (
            tuple(command.words),
            command.stdin,
            repr(command.keys),
            tuple(command.files.items()),
            tuple(command.environment.items()),
        )
        if key not in self._outcomes:
            self._outcomes[key] = self._worker.run(command)
        return self._outcomes[key]

    def _examined(self, run: Run, subject: Subject, accesses: bool, leaks: bool) -> Run:
        """The run, unless it has a fault, or a tool finds one of the sorts that are asked for."""
        if run.fault and run.fault.kind is Kind.CRASH:
            raise self._memory.explain(run.fault, subject)
        if run.fault:
            raise run.fault
        if accesses or leaks:
            self.doubt = self._memory.check(subject, accesses, leaks) or self.doubt
        return run


def require_fit(stdin: str, files: Iterable[str]) -> None:
    """Raise ValueError unless the sandbox can give a program this input, and files of these names."""
    if len(stdin.encode()) > MAX_STDIN_BYTES:
        raise ValueError(f"standard input is over the limit of {MAX_STDIN_BYTES:,} bytes")
    for path in map(PurePosixPath, files):
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise ValueError(f"the file '{path}' would lie outside the program's folder")
        if path.parts[0] == PROGRAM:
            raise ValueError(f"'{PROGRAM}' is the name of the student's program. Give the file another")


def _fault(outcome: Outcome, command: Command) -> Wrong | None:
    if outcome.ending in ("exited", "waiting"):
        return None
    if outcome.ending == "signal":
        return Wrong(
            f"the program ended with {_SIGNALS.get(outcome.code, f'signal {outcome.code}')}", kind=Kind.CRASH
        )
    advice = ". Does a loop go on after the end of the input?" if outcome.given and not outcome.unread else ""
    messages = {
        "time-limit": f"still running after {command.seconds} s of processor time{advice}",
        "wall-limit": f"still waiting after {command.wall_seconds} s",
        "output-limit": f"printed more than the limit of {command.output_bytes:,} bytes{advice}",
        "memory-limit": "its processes together used more than the limit of memory",
        "disk-limit": "wrote more to files than the limit",
    }
    return Wrong(messages[outcome.ending], kind=Kind.LIMIT)
