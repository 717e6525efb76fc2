"""Takes one submission from its files to its score."""

import math
import traceback
from collections.abc import Sequence
from dataclasses import replace

from grader.assignment.model import Assignment
from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources, Submission
from grader.language import CaseListener, language_of
from grader.mips.engines.worker import BaseWorker, UnsupportedError
from grader.results.model import Finding, Status, SubmissionResult
from grader.results.scoring import score_submission
from grader.support.errors import GraderError, is_debugging
from grader.support.text import one_line


def grade_submission(
    assignment: Assignment,
    submission: Submission,
    worker: BaseWorker,
    on_case: CaseListener | None = None,
    budget: float = math.inf,
) -> SubmissionResult:
    """Never raises for one submission's sake, so that the rest of a class is always graded.

    Once its cases have run more than `budget` instructions, the remaining parts are left out.
    """
    try:
        result = language_of(assignment).grade(assignment, submission, worker, on_case, budget)
    except UnsupportedError as error:
        result = ungraded(assignment, submission, Status.NEEDS_REVIEW, str(error))
    except NotGradableError as error:
        result = ungraded(assignment, submission, error.status, str(error))
    except Exception as error:
        reason = str(error) if isinstance(error, GraderError) else f"a fault in the grader: {error!r}"
        result = ungraded(assignment, submission, Status.ERROR, reason)
        if is_debugging():
            traceback.print_exc()
    return attributed(result, submission)


def attributed(result: SubmissionResult, submission: Submission) -> SubmissionResult:
    """A result depends only on the files. This adds whose they are, and how they came."""
    chosen = submission.work.notes if isinstance(submission.work, Sources) else ()
    return replace(
        result,
        id=submission.id,
        student=submission.student,
        notes=tuple(dict.fromkeys(map(one_line, (*submission.notes, *chosen, *result.notes)))),
        receipt=submission.receipt,
        replacement=submission.replacement,
    )


def ungraded(assignment: Assignment, submission: Submission, status: Status, reason: str) -> SubmissionResult:
    maximum = float(assignment.points)
    return SubmissionResult(submission.id, submission.student, status, None, maximum, one_line(reason))


def merge_pieces(assignment: Assignment, pieces: Sequence[SubmissionResult]) -> SubmissionResult:
    """One result from results for different parts of the same submission."""
    order = [part.id for part in assignment.parts]
    pieces = sorted(pieces, key=lambda piece: order.index(piece.parts[0].id) if piece.parts else -1)
    first = pieces[0]
    for piece in pieces:
        if piece.status is not Status.GRADED:
            return replace(piece, max_score=float(assignment.points))
    by_id = {part.id: part for piece in pieces for part in piece.parts}
    parts = tuple(by_id[part.id] for part in assignment.parts)
    notes = tuple(dict.fromkeys(note for piece in pieces for note in piece.notes))
    distinct: dict[tuple[object, ...], Finding] = {}
    for found in (found for piece in pieces for found in piece.findings):
        place = () if found.rule else (found.file, found.line)
        distinct.setdefault((*place, found.register or found.message), found)
    findings = tuple(distinct.values())
    score, maximum, deductions = score_submission(parts, findings, assignment.policy)
    return replace(
        first,
        score=score,
        max_score=maximum,
        deductions=deductions,
        parts=parts,
        notes=notes,
        findings=findings,
    )
