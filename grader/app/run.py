"""Runs a whole MIPS program by hand."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.app.events import Event, Notify, cautions
from grader.app.options import EngineName
from grader.mips.by_hand.program import can_run, read_program
from grader.mips.by_hand.run import Console, Ended, run_attached
from grader.mips.by_hand.setup import Message, Setup
from grader.mips.engines.select import choose_engine
from grader.sandbox.engine import EngineRequest
from grader.support.errors import UsageError
from grader.support.files import require_writable, write_file


@dataclass(frozen=True)
class ProgramMessage(Event):
    """An error, a warning or a note about the source, before it runs."""

    message: Message


class Pictures(NamedTuple):
    """Where to save what the program draws."""

    screenshot: Path | None = None
    animation: Path | None = None


def run_program(
    files: Sequence[Path], engine: EngineName, setup: Setup, pictures: Pictures, host: Console, notify: Notify
) -> Ended | None:
    """The program talks to `host`. None if it could not be assembled."""

    def tell(message: Message) -> None:
        notify(ProgramMessage(message))

    _require_sound(setup, pictures)
    program = read_program(files, setup, tell)
    if program is None:
        return None
    request = EngineRequest(engine.value, is_own_work=True)
    with closing(choose_engine(request, setup.settings.dialect, cautions(notify)).start()) as worker:
        if not can_run(program, files, worker, tell):
            return None
        ended = run_attached(program, setup._replace(is_filmed=any(pictures)), worker, host, tell)
    if ended.film:
        from grader.report.picture_files import animation_of, screenshot_of

        if pictures.screenshot:
            write_file(pictures.screenshot, screenshot_of(ended.film))
        if pictures.animation:
            write_file(pictures.animation, animation_of(ended.film))
    return ended


def _require_sound(setup: Setup, pictures: Pictures) -> None:
    if conflict := setup.settings.conflict:
        raise UsageError(conflict)
    if setup.screen and (problem := setup.screen.problem_in(setup.settings.memory_map)):
        raise UsageError(f"--bitmap: {problem}")
    for option, path, suffix in (
        ("--screenshot", pictures.screenshot, ".png"),
        ("--animation", pictures.animation, ".gif"),
    ):
        if path and (path.suffix.lower() != suffix or path.is_dir()):
            raise UsageError(f"{option} writes a file whose name ends in {suffix}. Give it such a name")
        if path:
            require_writable(path.parent)
