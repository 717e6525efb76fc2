"""Takes one submission from its files to its findings."""

import logging
import time
from contextlib import closing
from dataclasses import replace

from grader.app.languages import language_of
from grader.app.summary import describe_run
from grader.assignment.model import Assignment
from grader.intake.entries import NotGradableError
from grader.intake.folder import find_sources
from grader.intake.submission import Sources, Submission
from grader.language import CaseListener
from grader.policy.grade import Scorer
from grader.results.findings import Examined
from grader.results.model import Results, Status, SubmissionResult
from grader.sandbox.engine import EngineInfo, EngineRequest, Worker
from grader.support.errors import GraderError, log_failure
from grader.support.progress import Say
from grader.support.text import count, decode_text, one_line

_log = logging.getLogger(__name__)


def examine(
    assignment: Assignment,
    submission: Submission,
    worker: Worker,
    on_case: CaseListener = lambda case, result: None,
    may_stop_early: bool = False,
) -> Examined:
    """Never raises for one submission's sake, so that the rest of a class is always graded.

    The worker is one from an engine of the assignment's language.
    """
    language, started = language_of(assignment), time.perf_counter()
    try:
        sources = find_sources(submission, language.wanted(assignment))
        findings = language.examine(assignment, sources, worker, on_case, may_stop_early)
    except NotGradableError as error:
        return not_examined(assignment, submission, error.status, str(error))
    except Exception as error:
        log_failure(_log, "a submission could not be examined")
        reason = str(error) if isinstance(error, GraderError) else f"a fault in the grader: {error!r}"
        return not_examined(assignment, submission, Status.ERROR, reason)
    _log.debug(
        "ran %s of %s in %.2f s",
        count(len(findings.parts), "part"),
        sources.name,
        time.perf_counter() - started,
    )

    record = SubmissionResult(
        id=submission.id,
        student=submission.student,
        status=Status.GRADED,
        score=None,
        max_score=float(assignment.points),
        file=one_line(sources.name),
        sha256=sources.sha256,
        notes=(*sources.notes, *findings.notes),
        findings=findings.of_source,
        sources={one_line(name): decode_text(data) for name, data in sources.originals.items()},
        evidence=findings.evidence,
    )
    return attributed(Examined(record, findings.parts, findings.cross_check), submission)


def not_examined(assignment: Assignment, submission: Submission, status: Status, reason: str) -> Examined:
    """A submission without findings, and why."""
    maximum = float(assignment.points)
    record = SubmissionResult(submission.id, submission.student, status, None, maximum, one_line(reason))
    return attributed(Examined(record), submission)


def attributed(examined: Examined, submission: Submission) -> Examined:
    """Findings depend only on the files. This adds whose they are, and how they came."""
    chosen = submission.work.notes if isinstance(submission.work, Sources) else ()
    notes = map(one_line, (*submission.notes, *chosen, *examined.record.notes))
    record = replace(
        examined.record,
        id=submission.id,
        student=submission.student,
        notes=tuple(dict.fromkeys(notes)),
        receipt=submission.receipt,
        replacement=submission.replacement,
        earlier=submission.earlier,
    )
    return replace(examined, record=record)


def check_one(
    assignment: Assignment,
    submission: Submission,
    engine: EngineInfo,
    worker: Worker,
    on_case: CaseListener = lambda case, result: None,
) -> Results:
    """One submission, examined and scored with no course around it. Hidden cases are not yet filtered."""
    examined = examine(assignment, submission, worker, on_case)
    results = describe_run(assignment, engine, [examined])
    scorer = Scorer({part.id: part.points for part in assignment.parts}, results.cases, assignment.costs)
    return replace(results, submissions=(scorer.score_alone(examined),))


def check_staff_work(assignment: Assignment, submission: Submission, say: Say) -> Results:
    """A model solution or a starter, on the engine that starts soonest."""
    engine = language_of(assignment).engine(assignment, EngineRequest(is_own_work=True), say)
    with closing(engine.start()) as worker:
        return check_one(assignment, submission, engine.info, worker)
