"""Runs a whole MIPS program by hand."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.app.events import Event, Notify, cautions
from grader.app.options import EngineName
from grader.mips.engines.select import choose_engine
from grader.mips.engines.worker import Host
from grader.mips.run import Ended, Message, read_program, run_attached
from grader.mips.settings import Settings
from grader.sandbox.engine import EngineRequest


@dataclass(frozen=True)
class ProgramMessage(Event):
    """An error, a warning or a note about the source, before it runs."""

    message: Message


def run_program(
    files: Sequence[Path], engine: EngineName, settings: Settings, host: Host, notify: Notify
) -> Ended | None:
    """The program talks to `host`. None if it could not be assembled."""

    def tell(message: Message) -> None:
        notify(ProgramMessage(message))

    program = read_program(files, settings, tell)
    if program is None:
        return None
    ready = choose_engine(EngineRequest(engine.value, is_own_work=True), settings.dialect, cautions(notify))
    with closing(ready.start()) as worker:
        return run_attached(program, worker, host, tell)
