"""Shares a class out among processes, each with its own worker."""

from collections import Counter, defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.app.assignments import load_assignment, substitution_for, version_of
from grader.app.examine import examine, not_examined
from grader.assignment.model import Assignment, ModelHelpers
from grader.intake.submission import Submission
from grader.results.findings import Examined
from grader.results.model import Finding, Status
from grader.sandbox.engine import Engine, Worker
from grader.support.errors import GraderError
from grader.support.processes import Pool, can_start_processes


def examine_all(
    assignment: Assignment, submissions: Sequence[Submission], engine: Engine[Worker], jobs: int
) -> Generator[Examined, None, None]:
    """Every submission, as each one finishes."""
    try:
        if min(jobs, len(submissions)) <= 1 or not can_start_processes():
            with closing(engine.start()) as worker:
                for submission in submissions:
                    yield examine(assignment, submission, worker)
        else:
            recipe = _Recipe(
                assignment.folder,
                version_of(assignment),
                assignment.model_helpers,
                assignment.suspects == "off",
                engine,
            )
            with closing(Pool(recipe.open_desk, jobs)) as pool:
                yield from _share_out(assignment, submissions, pool)
    finally:
        engine.clean_up()


class _Task(NamedTuple):
    submission: Submission
    part: str | None = None
    """None for all of them, or as many as a slow submission gets through."""


class _Desk(NamedTuple):
    assignment: Assignment
    worker: Worker

    def work(self, task: _Task) -> Examined:
        selected = self.assignment.select([task.part] if task.part else (), ())
        return examine(selected, task.submission, self.worker, may_stop_early=True)


class _Recipe(NamedTuple):
    """An assignment holds the reference's functions, so each process has to load it for itself."""

    folder: Path
    version: str
    model_helpers: ModelHelpers | None
    has_no_suspects: bool
    engine: Engine[Worker]

    @contextmanager
    def open_desk(self) -> Iterator[_Desk]:
        assignment = load_assignment(self.folder)
        if self.has_no_suspects:
            assignment = assignment.without_suspects()
        if self.model_helpers:
            assignment = substitution_for(assignment).with_helpers(assignment, self.model_helpers.path)
        if (version_of(assignment), assignment.model_helpers) != (self.version, self.model_helpers):
            raise GraderError("the assignment changed during the run. Run the command again")
        with closing(self.engine.start()) as worker:
            yield _Desk(assignment, worker)


def _share_out(
    assignment: Assignment, submissions: Sequence[Submission], pool: Pool[_Desk]
) -> Iterator[Examined]:
    """A slow submission's remaining parts go to the back of the queue one by one, so that the rest of the
    class comes first, and every core then helps with them."""
    waiting = deque(map(_Task, submissions))
    pieces: dict[str, list[Examined]] = defaultdict(list)
    unfinished = Counter(submission.id for submission in submissions)
    for (submission, part), piece in pool.work_through(_Desk.work, waiting):
        if piece is None:
            piece = not_examined(
                assignment, submission, Status.ERROR, "the process that graded it died twice"
            )
        pieces[submission.id].append(piece)
        unfinished[submission.id] -= 1
        if part is None and piece.parts:
            remaining = sorted(assignment.parts[len(piece.parts) :], key=lambda part: -len(part.cases))
            waiting += [_Task(submission, part.id) for part in remaining]
            unfinished[submission.id] += len(remaining)
        if not unfinished[submission.id]:
            yield _merged(assignment, pieces.pop(submission.id))


def _merged(assignment: Assignment, pieces: Sequence[Examined]) -> Examined:
    """One submission's findings, from those of its different parts."""
    for piece in pieces:
        if piece.record.status is not Status.GRADED:
            return piece
    order = [part.id for part in assignment.parts]
    pieces = sorted(pieces, key=lambda piece: order.index(piece.parts[0].id))

    notes: list[str] = []
    distinct: dict[tuple[object, ...], Finding] = {}
    for piece in pieces:
        notes += piece.record.notes
        for found in piece.record.findings:
            place = () if found.rule else (found.file, found.line)
            distinct.setdefault((*place, found.register or found.message), found)
    return Examined(
        replace(pieces[0].record, notes=tuple(dict.fromkeys(notes)), findings=tuple(distinct.values())),
        tuple(part for piece in pieces for part in piece.parts),
        max(piece.cross_check for piece in pieces),
    )
