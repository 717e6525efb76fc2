"""Grades a class in several processes, each with its own worker, and survives the death of any of them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, NamedTuple

from grader.app.examine import grade_submission, merge_pieces, ungraded
from grader.assignment.load import load_assignment
from grader.assignment.model import Assignment
from grader.assignment.version import suite_version
from grader.intake.submission import Submission
from grader.mips.engines.worker import BaseEngine
from grader.mips.job import Unit
from grader.results.model import Status, SubmissionResult
from grader.support.tuning import collect_garbage_rarely

_SECONDS_TO_STOP = 10
_STEP_LIMITS_IN_A_BUDGET = 10


def grade_all(
    assignment: Assignment, submissions: Sequence[Submission], engine: BaseEngine, jobs: int
) -> Generator[SubmissionResult, None, None]:
    """A result for every submission, as each one finishes."""
    try:
        if min(jobs, len(submissions)) <= 1:
            with closing(engine.start()) as worker:
                for submission in submissions:
                    yield grade_submission(assignment, submission, worker)
        else:
            with closing(_Pool(assignment, engine, jobs)) as pool:
                yield from _share_out(assignment, submissions, pool)
    finally:
        engine.clean_up()


class _Task(NamedTuple):
    submission: Submission
    part: str | None = None
    """None for as many parts as fit in the budget."""
    is_retry: bool = False


def _share_out(
    assignment: Assignment, submissions: Sequence[Submission], pool: "_Pool"
) -> Iterator[SubmissionResult]:
    """A slow submission's remaining parts go to the back of the queue one by one, so that the rest of the
    class comes first, and every core then helps with them."""
    waiting = deque(map(_Task, submissions))
    pieces: dict[str, list[SubmissionResult]] = defaultdict(list)
    unfinished = Counter(submission.id for submission in submissions)
    for task, piece in pool.work_through(waiting):
        submission = task.submission
        if piece is None and not task.is_retry:
            waiting.appendleft(task._replace(is_retry=True))
            continue
        piece = piece or ungraded(
            assignment, submission, Status.ERROR, "the process that graded it died twice"
        )
        pieces[submission.id].append(piece)
        remaining = assignment.parts[len(piece.parts) :] if task.part is None and piece.parts else ()
        waiting += [
            _Task(submission, part.id) for part in sorted(remaining, key=lambda part: -len(part.cases))
        ]
        unfinished[submission.id] += len(remaining) - 1
        if not unfinished[submission.id]:
            yield merge_pieces(assignment, pieces.pop(submission.id))


class _Recipe(NamedTuple):
    """An assignment holds the reference's functions, so each process has to load it for itself."""

    folder: Path
    model_helpers: Unit | None
    version: str


class _Pool:
    def __init__(self, assignment: Assignment, engine: BaseEngine, size: int) -> None:
        self._start = partial(
            _Process, _Recipe(assignment.folder, assignment.model_helpers, suite_version(assignment)), engine
        )
        self._size = size
        self._everyone: list[_Process] = []
        self._idle: list[_Process] = []

    def work_through(self, waiting: deque[_Task]) -> Iterator[tuple[_Task, SubmissionResult | None]]:
        """Each task with its result, or with None if its process died. The queue may grow meanwhile."""
        busy: dict[Any, tuple[_Process, _Task]] = {}
        while waiting or busy:
            while waiting and len(busy) < self._size:
                if not self._idle:
                    self._everyone.append(self._start())
                    self._idle.append(self._everyone[-1])
                process, task = self._idle.pop(), waiting.popleft()
                busy[process.connection] = process, task
                with suppress(OSError):  # a dead process shows when its answer is read
                    process.connection.send(task)
            for connection in wait(list(busy)):
                process, task = busy.pop(connection)
                try:
                    result = process.connection.recv()
                    self._idle.append(process)
                except (EOFError, OSError):
                    result = None
                yield task, result

    def close(self) -> None:
        for process in self._everyone:
            process.ask_to_stop(is_busy=process not in self._idle)
        for process in self._everyone:
            process.join()


class _Process:
    def __init__(self, recipe: _Recipe, engine: BaseEngine) -> None:
        context = multiprocessing.get_context("spawn")  # the one method that every platform has
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, recipe, engine), daemon=True)
        with _ignoring_ctrl_c():  # which the child inherits, for the time before it can say so itself
            self._process.start()
        theirs.close()

    def ask_to_stop(self, is_busy: bool) -> None:
        self.connection.close()
        if is_busy:
            self._process.terminate()

    def join(self) -> None:
        self._process.join(_SECONDS_TO_STOP)
        self._process.kill()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(connection: Connection, recipe: _Recipe, engine: BaseEngine) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    collect_garbage_rarely()
    die_with_parent()
    assignment = replace(load_assignment(recipe.folder), model_helpers=recipe.model_helpers)
    if suite_version(assignment) != recipe.version:
        sys.exit("The assignment changed during the run.")
    with closing(engine.start()) as worker, suppress(EOFError, ConnectionError):
        while True:
            task = connection.recv()
            selected = assignment.select([task.part] if task.part else (), ())
            budget = _STEP_LIMITS_IN_A_BUDGET * assignment.conditions.limits.instructions
            connection.send(grade_submission(selected, task.submission, worker, budget=budget))


def die_with_parent() -> None:
    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)  # a JVM ends by itself once its streams close

    threading.Thread(target=watch, daemon=True).start()
