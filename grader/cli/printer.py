"""Shows a use case's events in the terminal."""

from functools import cached_property
from typing import TYPE_CHECKING

from grader.app import events
from grader.cli.output import make_console, say, tell
from grader.support.text import count, one_line, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

    from grader.language import Exploration


class Printer:
    """It shows the events that any command may meet. A command with more of its own subclasses it."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    @cached_property
    def console(self) -> "Console":
        """For tables, colours and progress."""
        return make_console()

    def __call__(self, event: events.Event) -> None:
        """Show one event, or pass over one that it does not know."""
        match event:
            case events.StageStarted(title, steps):
                self._start_bar(title, steps)
            case events.StageAdvanced() if self._bar:
                self._bar.advance(self._bar.task_ids[0])
            case events.StageEnded() if self._bar:
                self._bar.stop()
                self._bar = None
            case events.Caution(text):
                say(text)
            case events.GradingStopped(done, total, out):
                say(
                    f"Stopped after {done} of {total}. "
                    f"The same command goes on from there. Any reports in {out} are an earlier run's."
                )
            case _ if line := _line_for(event):
                self.line(line)

    def line(self, text: str) -> None:
        """On stdout."""
        tell(text)

    def _start_bar(self, title: str, steps: int) -> None:
        """Piped output gets no bar."""
        if not self.console.is_terminal:
            return
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = (title, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        self._bar = Progress(*columns, console=self.console, transient=True)
        self._bar.add_task(title, total=steps)
        self._bar.start()


def _line_for(event: events.Event) -> str | None:
    match event:
        case events.Remark(text):
            return printable(text)
        case events.AssignmentOpened():
            return _about_assignment(event)
        case events.EngineChosen(name, compiler):
            return f"Engine: {name}, with {one_line(compiler)}" if compiler else f"Engine: {name}"
        case events.InputTaken(role, path, is_remembered):
            return f"{role.title()}: {one_line(str(path))}{' (as in the last run)' if is_remembered else ''}"
        case events.DownloadRead(layout, students):
            return f"Download: {layout} layout, {count(students, 'student')}"
        case events.ResultsReused(reused, left):
            return f"Stored results: {reused} reused, {left} to grade"
        case events.PartExplored(exploration):
            return _about_exploration(exploration)
    return None


def _about_assignment(event: events.AssignmentOpened) -> str:
    assignment = event.assignment
    cases = count(len(assignment.cases), "case")
    if bundle := assignment.bundle:
        origin, cases = f"revision {bundle.revision}", f"{cases} here, and {bundle.hidden} hidden"
    else:
        origin = "bundled" if event.is_bundled else one_line(str(assignment.folder))
    return f"Assignment: {assignment.name} ({origin}), {cases}"


def _about_exploration(exploration: "Exploration") -> str:
    part = exploration.part
    if exploration.failure:
        heading = f"{part}: this is the smallest failing input found. Save it in a file for --cases."
        return f"{heading}\n\n{exploration.failure.rstrip()}"
    if exploration.inputs:
        return f"{part}: no failure in up to {exploration.inputs} inputs"
    return f"{part}: the reference has no way to make its inputs"
