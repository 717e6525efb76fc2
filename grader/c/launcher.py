"""Runs what one builder makes. Only inputs go to the sandbox, never an expected value."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from grader.c.building.builder import Builder, Recipe
from grader.c.building.compiler import PROGRAM, Compiler
from grader.c.building.harness import Heard, hear
from grader.c.building.messages import Message
from grader.c.memory.tools import MemoryTools, Scrutiny, Subject
from grader.c.run import REPORT, Inputs, Run, run_of
from grader.c.runner.worker import Command, Outcome
from grader.c.verdicts import CannotTell, Wrong
from grader.layout.files import bytes_of_text
from grader.results.model import Kind

_NO_MAIN = Message("there is no function main")
_MOST_PACED_LINES = 500


class Launch(NamedTuple):
    """One run, with all that the grader's own checks need of it."""

    run: Run
    subject: Subject
    heard: Heard
    files: Mapping[str, bytes]
    """Those that were asked for, if it left them."""


class Launcher:
    """Each run starts in a fresh folder. A run with the same inputs as an earlier one is not made again."""

    def __init__(self, builder: Builder, compiler: Compiler) -> None:
        self.builder, self._settings, self._worker = builder, compiler.settings, compiler.worker
        self.provided = compiler.settings.provided
        self.last_run: Run | None = None
        """The one to show, if the case fails."""
        self.doubt: CannotTell | None = None
        """Why memory that was to be checked could not be. It stands if the check finds nothing else wrong."""
        self._lacks_main = False
        self._outcomes: dict[object, Outcome] = {}
        self._commands: dict[Run, Command] = {}
        self._memory = MemoryTools(builder, self._execute)

    @property
    def errors(self) -> list[Message]:
        """A library's lack of a main is one only after a case has asked for it."""
        return self.builder.errors or ([_NO_MAIN] if self._lacks_main else [])

    def forget_runs(self) -> None:
        """So that each is made afresh."""
        self._outcomes.clear()

    def require_built(self) -> None:
        """Raise Wrong if the student's own code has an error."""
        if errors := self.builder.errors:
            raise Wrong(errors[0].text, errors[0].at, Kind.BUILD)

    def launch(self, recipe: Recipe, inputs: Inputs) -> Launch:
        """Raises Wrong if it does not build. A crash or a limit is only the run's `fault`."""
        command = Command(
            [f"./{PROGRAM}", *inputs.arguments],
            {PROGRAM: self._program(recipe)}
            | {name: bytes_of_text(text) for name, text in inputs.files.items()},
            inputs.stdin.encode(),
            self._settings.seconds,
            output_bytes=self._settings.output_bytes,
            collect=[REPORT, *inputs.collect],
            collects_all=inputs.collects_all,
            environment=inputs.environment,
            has_tool=bool(recipe.driver or recipe.fails_allocations),
        )
        if inputs.keys is not None:
            command = replace(command, keys=[key.encode() for key in inputs.keys], has_terminal=True)
        elif inputs.is_paced:
            command = _paced(command, _MOST_PACED_LINES)
        outcome = self._execute(command)
        self.last_run = run = run_of(inputs, command, outcome)
        self._commands[run] = command
        return Launch(run, Subject(command, recipe, run.exit_code), hear(outcome.tool), outcome.files)

    def examine(self, launch: Launch, scrutiny: Scrutiny) -> None:
        """Raise Wrong if the run has a fault, or a tool finds one of the sorts that are asked for."""
        fault = launch.run.fault
        if fault and fault.kind is Kind.CRASH:
            raise self._memory.explain(fault, launch.subject)
        if fault:
            raise fault
        if scrutiny.accesses or scrutiny.leaks:
            self.doubt = self._memory.check(launch.subject, scrutiny) or self.doubt

    def dialogue(self, run: Run, most_lines: int) -> list[tuple[int, str | None]]:
        """Where in its stdout it waited, and what it then got: None for the end. Empty if not known."""
        command = self._commands.get(run)
        if not command or not run.stdin:
            return []
        if command.has_terminal:
            return list(zip(run.pauses, run.typed, strict=True))
        if run.fault and run.fault.kind is Kind.LIMIT:
            return []  # it is not worth the wait
        paced = command if command.keys else _paced(command, most_lines)
        again = run_of(Inputs(run.stdin), paced, self._execute(paced))
        keys = [key.decode() for key in paced.keys or ()]
        return list(zip(again.pauses, [*keys, None], strict=False)) if again.stdout == run.stdout else []

    def _program(self, recipe: Recipe) -> bytes:
        self.require_built()
        program, errors = self.builder.build(recipe)
        if program:
            return program
        if recipe.driver:
            raise Wrong(f"the test does not build with your code: {errors[0].text}", errors[0].at, Kind.BUILD)
        if recipe.fails_allocations and self.builder.build(Recipe()).program:
            raise CannotTell(f"its allocations cannot be made to fail: {errors[0].text}", errors[0].at)
        self._lacks_main = True
        raise Wrong(_NO_MAIN.text, kind=Kind.BUILD)

    def _execute(self, command: Command) -> Outcome:
        key = (repr(replace(command, files={})), tuple(command.files.items()))
        if key not in self._outcomes:
            self._outcomes[key] = self._worker.run(command)
        return self._outcomes[key]


def _paced(command: Command, most_lines: int) -> Command:
    """The lines after so many are given together."""
    *lines, rest = command.stdin.split(b"\n", most_lines)
    return replace(command, stdin=b"", keys=[*(line + b"\n" for line in lines), *filter(None, [rest])])
