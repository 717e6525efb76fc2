"""What several commands share."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from grader.mips.engines.select import EngineName, prepare_engine
from grader.support.errors import UsageError
from grader.support.text import count, one_line, printable

if TYPE_CHECKING:
    from rich.console import Console

    from grader.assignment.model import Assignment
    from grader.mips.engines.worker import Engine

_MAX_DEFAULT_JOBS = 8

AssignmentOption = Annotated[
    str | None,
    typer.Option(
        "--assignment",
        metavar="NAME|DIR",
        help="A name or a folder. Default: the only one under ./cases, else the bundled one.",
    ),
]
EngineOption = Annotated[EngineName, typer.Option("--engine", help="Where the code runs.")]
JobsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. Default: one a core, up to 8.")
]
PolicyOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Lateness, rubric and overrides. Default: the last run's.")
]
RosterOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A Canvas or Moodle export to fill. Default: the last run's."),
]
ColumnOption = Annotated[str | None, typer.Option(metavar="TITLE", help="The roster's column to fill.")]
ForgetOption = Annotated[bool, typer.Option("--forget", help="Do not take the last run's policy or roster.")]
ReportsArgument = Annotated[
    Path | None, typer.Argument(metavar="[DIR]", help="The folder that `grade` wrote. Default: reports.")
]
ReportsOption = Annotated[Path | None, typer.Option(metavar="DIR", help="Names DIR as `grade` does.")]


class CourseOptions(NamedTuple):
    policy: Path | None
    roster: Path | None
    column: str | None
    forgets: bool


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_DEFAULT_JOBS)


def engine_for_one(name: EngineName) -> "Engine":
    """A person's own file needs no sandbox, so `auto` means the engine that starts at once."""
    return prepare_engine(EngineName.BUILTIN if name is EngineName.AUTO else name, say)


def make_console() -> "Console":
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    console.on_broken_pipe = _discard_output  # type: ignore[method-assign]
    return console


def _discard_output() -> None:
    """When a reader such as `head` has seen enough, the reports and the exit code still matter."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tell(message: str) -> None:
    try:
        print(message, flush=True)
    except BrokenPipeError:
        _discard_output()


def open_assignment(wanted: str | None) -> "Assignment":
    from grader.assignment.load import load_assignment
    from grader.assignment.locate import bundled_course, locate_assignment

    folder = locate_assignment(wanted)
    assignment = load_assignment(folder)
    origin = "bundled" if folder.parent.parent == bundled_course() else one_line(str(folder))
    cases = count(sum(len(part.cases) for part in assignment.parts), "case")
    if bundle := assignment.bundle:
        origin, cases = f"revision {bundle.revision}", f"{cases} here, and {bundle.hidden} hidden"
    tell(f"Assignment: {assignment.name} ({origin}), {cases}")
    return assignment


def reports_folder(argument: Path | None, option: Path | None) -> Path:
    from grader.results.json_file import RESULTS_FILE

    if argument and argument.name == RESULTS_FILE:
        argument = argument.parent
    if argument and option and argument.resolve() != option.resolve():
        raise UsageError("the reports stay beside their results, so name one folder only")
    folder = argument or option or Path("reports")
    if not (folder / RESULTS_FILE).is_file():
        raise UsageError(f"there is no {folder / RESULTS_FILE}. Name the folder that `grader grade` wrote")
    require_writable(folder)
    return folder


def require_mips(assignment: "Assignment", feature: str) -> None:
    if assignment.language != "mips":
        raise UsageError(f"{feature} works only for MIPS assignments, and {assignment.name} is not one")


def require_writable(folder: Path) -> None:
    """Finds out before the grading, not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise UsageError(f"cannot write in {folder}: {error.strerror}. Choose another place") from None


@contextmanager
def progress_bar(console: "Console", description: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function that advances the bar. Piped output gets no bar."""
    if not console.is_terminal:
        yield lambda: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (description, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True) as progress:
        task = progress.add_task(description, total=total)
        yield lambda: progress.advance(task)
