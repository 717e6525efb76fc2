"""Grades only what the cache lacks, and stores each result as it comes."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace

from grader.app.examine import attributed, ungraded
from grader.app.grade.cache import Cache
from grader.app.pool import grade_all
from grader.assignment.model import Assignment
from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources, Submission
from grader.mips.engines.worker import BaseEngine
from grader.results.model import Status, SubmissionResult


def not_run(assignment: Assignment, submission: Submission) -> SubmissionResult:
    """All that is known of a submission before it is graded."""
    work = submission.work
    status, reason = (work.status, str(work)) if isinstance(work, NotGradableError) else (Status.PENDING, "")
    return attributed(ungraded(assignment, submission, status, reason), submission)


class Backlog:
    def __init__(self, assignment: Assignment, submissions: Sequence[Submission], cache: Cache) -> None:
        self._assignment, self._cache = assignment, cache
        self._owners: dict[str, list[Submission]] = defaultdict(list)
        self._works: dict[str, Sources] = {}
        self.results: dict[str, SubmissionResult] = {}
        self.reused = 0
        for submission in submissions:
            if not isinstance(submission.work, Sources):
                self.results[submission.id] = not_run(assignment, submission)
            elif stored := cache.get(key := cache.key(submission.work)):
                self.results[submission.id] = attributed(stored, submission)
                self.reused += 1
            else:
                self._works[key] = replace(submission.work, notes=[])
                self._owners[key].append(submission)
        self.size = sum(map(len, self._owners.values()))

    def work_off(self, engine: BaseEngine, jobs: int) -> Generator[SubmissionResult, None, None]:
        # They go without their owners, so that nothing of one student's can be stored for another's copy.
        anonymous = [Submission(key, "", work) for key, work in self._works.items()]
        if not anonymous:
            return
        with closing(grade_all(self._assignment, anonymous, engine, jobs)) as finished:
            for result in finished:
                self._cache.put(result.id, result)
                for owner in self._owners[result.id]:
                    self.results[owner.id] = attributed(result, owner)
                    yield self.results[owner.id]
