"""Grades a class in several processes, each with its own worker, and survives the death of any of them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from grader.assignment.load import load_assignment
from grader.assignment.model import Assignment
from grader.engines.worker import Engine
from grader.grading import grade_submission, ungraded
from grader.intake.submission import Submission
from grader.results import Status, SubmissionResult

_SECONDS_TO_STOP = 10


def grade_all(
    assignment: Assignment, submissions: Sequence[Submission], engine: Engine, jobs: int
) -> Generator[SubmissionResult, None, None]:
    """A result for every submission, as each one finishes."""
    try:
        if min(jobs, len(submissions)) == 1:
            with closing(engine.start()) as worker:
                for submission in submissions:
                    yield grade_submission(assignment, submission, worker)
        else:
            yield from _grade_in_processes(assignment, deque(submissions), engine, jobs)
    finally:
        engine.clean_up()


def _grade_in_processes(
    assignment: Assignment, waiting: deque[Submission], engine: Engine, jobs: int
) -> Generator[SubmissionResult, None, None]:
    everyone: list[_Process] = []
    idle: list[_Process] = []
    busy: dict[Any, tuple[_Process, Submission]] = {}
    retried: set[str] = set()
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                if not idle:
                    everyone.append(_Process(assignment.folder, engine))
                    idle.append(everyone[-1])
                process, submission = idle.pop(), waiting.popleft()
                busy[process.connection] = process, submission
                with suppress(OSError):  # a dead process shows when its answer is read
                    process.connection.send(submission)
            for connection in wait(list(busy)):
                process, submission = busy.pop(connection)
                try:
                    result = process.connection.recv()
                    idle.append(process)
                except (EOFError, OSError):
                    if submission.id not in retried:
                        retried.add(submission.id)
                        waiting.appendleft(submission)
                        continue
                    result = ungraded(
                        assignment, submission, Status.ERROR, "the process that graded it died twice"
                    )
                yield result
    finally:
        for process in everyone:
            process.ask_to_stop(is_busy=process not in idle)
        for process in everyone:
            process.join()


class _Process:
    def __init__(self, assignment_folder: Path, engine: Engine) -> None:
        context = multiprocessing.get_context("spawn")  # the one method that every platform has
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, assignment_folder, engine), daemon=True)
        self._process.start()
        theirs.close()

    def ask_to_stop(self, is_busy: bool) -> None:
        self.connection.close()
        if is_busy:
            self._process.terminate()

    def join(self) -> None:
        self._process.join(_SECONDS_TO_STOP)
        self._process.kill()


def _serve(connection: Connection, assignment_folder: Path, engine: Engine) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=_die_with_parent, daemon=True).start()
    assignment = load_assignment(assignment_folder)
    with closing(engine.start()) as worker, suppress(EOFError, ConnectionError):
        while True:
            connection.send(grade_submission(assignment, connection.recv(), worker))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)  # a JVM ends by itself once its streams close
