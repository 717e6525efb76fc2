"""Examines only what the cache lacks, and stores each submission's findings as they come."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from grader.app.examine import attributed, not_examined
from grader.app.grade.cache import Cache
from grader.app.grade.sharing import examine_all
from grader.assignment.model import Assignment
from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources, Submission
from grader.results.findings import Examined
from grader.results.model import Status
from grader.sandbox.engine import Engine, Worker

_log = logging.getLogger(__name__)


def not_run(assignment: Assignment, submission: Submission) -> Examined:
    """All that is known of a submission before it is graded."""
    if isinstance(submission.work, NotGradableError):
        return not_examined(assignment, submission, submission.work.status, str(submission.work))
    return not_examined(assignment, submission, Status.PENDING, "")


class Backlog:
    """The submissions that have yet to run. Identical ones run once."""

    def __init__(self, assignment: Assignment, submissions: Sequence[Submission], cache: Cache) -> None:
        self._assignment, self._cache = assignment, cache
        self._owners: dict[str, list[Submission]] = defaultdict(list)
        self._works: dict[str, Sources] = {}
        self.done: dict[str, Examined] = {}
        """By id."""
        self.reused = 0
        for submission in submissions:
            if not isinstance(submission.work, Sources):
                self.done[submission.id] = not_run(assignment, submission)
            elif stored := cache.get(key := cache.key(submission.work)):
                _log.debug("%s has not changed since it was graded", submission.id)
                self.done[submission.id] = attributed(stored, submission)
                self.reused += 1
            else:
                self._works[key] = replace(submission.work, notes=[])
                self._owners[key].append(submission)
        self.size = sum(map(len, self._owners.values()))

    def work_off(self, engine: Engine[Worker], jobs: int, advance: Callable[[], None]) -> None:
        """Fill `done`, and call `advance` for each submission."""
        # They go without their owners, so that nothing of one student's can be stored for another's copy.
        anonymous = [Submission(key, "", work) for key, work in self._works.items()]
        if not anonymous:
            return
        with closing(examine_all(self._assignment, anonymous, engine, jobs)) as finished:
            for examined in finished:
                key = examined.record.id
                self._cache.put(key, examined)
                for owner in self._owners[key]:
                    _log.info("%s: %s", owner.id, examined.record.reason or "examined")
                    self.done[owner.id] = attributed(examined, owner)
                    advance()
