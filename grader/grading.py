"""Takes one submission from its files to its score."""

import math
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace

from grader import __version__
from grader.assignment.call import prepare_call
from grader.assignment.model import Assignment, Case, Part
from grader.engines.includes import IncludeError
from grader.engines.job import Assembly, AssemblyProblem, Program
from grader.engines.worker import EngineInfo, UnsupportedError, Worker
from grader.errors import GraderError, is_debugging
from grader.intake.choice import Wanted
from grader.intake.folder import find_sources
from grader.intake.submission import NotGradableError, Submission
from grader.judge.case import CaseJudge
from grader.judge.finding import Finder
from grader.judge.part import missing_function, part_findings, withhold_idle_passes
from grader.judge.scoring import score_part, score_submission
from grader.judge.source_rules import check_source_rules
from grader.layout.scalars import Word
from grader.results import CaseInfo, CaseResult, Finding, Kind, PartResult, Results, Status, SubmissionResult
from grader.text import name_odd_characters, one_line

_ASSEMBLY_PROBLEMS_SHOWN = 10

CaseListener = Callable[[Case, CaseResult], None]


def grade_submission(
    assignment: Assignment,
    submission: Submission,
    worker: Worker,
    on_case: CaseListener | None = None,
    budget: float = math.inf,
) -> SubmissionResult:
    """Never raises for one submission's sake, so that the rest of a class is always graded.

    Once its cases have run more than `budget` instructions, the remaining parts are left out.
    """
    try:
        result = _grade(assignment, submission, worker, on_case, budget)
    except UnsupportedError as error:
        result = ungraded(assignment, submission, Status.NEEDS_REVIEW, str(error))
    except NotGradableError as error:
        result = ungraded(assignment, submission, error.status, str(error))
    except Exception as error:
        reason = str(error) if isinstance(error, GraderError) else f"a fault in the grader: {error!r}"
        result = ungraded(assignment, submission, Status.ERROR, reason)
        if is_debugging():
            traceback.print_exc()
    if submission.has_namesake:
        note = f"shares its name with another submission; this one is {one_line(submission.path.name)}"
        return replace(result, notes=(*result.notes, note))
    return result


def ungraded(assignment: Assignment, submission: Submission, status: Status, reason: str) -> SubmissionResult:
    maximum = float(assignment.points)
    return SubmissionResult(submission.id, submission.student, status, None, maximum, one_line(reason))


def merge_pieces(assignment: Assignment, pieces: Sequence[SubmissionResult]) -> SubmissionResult:
    """One result from results for different parts of the same submission."""
    first = pieces[0]
    for piece in pieces:
        if piece.status is not Status.GRADED:
            return replace(piece, max_score=float(assignment.points))
        if piece.sha256 != first.sha256:
            reason = "the file changed while it was being graded"
            return SubmissionResult(
                first.id, first.student, Status.ERROR, None, float(assignment.points), reason
            )
    by_id = {part.id: part for piece in pieces for part in piece.parts}
    parts = tuple(by_id[part.id] for part in assignment.parts)
    score, maximum, deductions = score_submission(parts, first.findings, assignment.policy)
    notes = tuple(dict.fromkeys(note for piece in pieces for note in piece.notes))
    return replace(first, score=score, max_score=maximum, deductions=deductions, parts=parts, notes=notes)


def _grade(
    assignment: Assignment,
    submission: Submission,
    worker: Worker,
    on_case: CaseListener | None,
    budget: float,
) -> SubmissionResult:
    sources = find_sources(submission, Wanted(assignment.submission, assignment.functions))
    finding = Finder(sources.line)
    try:
        unit = sources.unit()
    except IncludeError as error:
        assembly, broken_rules = Assembly(errors=(error.problem,)), []
    else:
        if not any(line.strip() for line in unit.lines):
            raise NotGradableError(Status.MISSING, f"{sources.name} is empty")
        assembly = worker.assemble(Program((unit,), assignment.functions))
        broken_rules = check_source_rules(unit, assignment.rules, finding)
    errors = _problems(Kind.ASSEMBLY, assembly.errors, finding)
    findings = (
        *errors,
        *broken_rules,
        *_problems(Kind.HINT, assembly.warnings, finding),
        *(finding(Kind.HINT, hint) for hint in sources.encoding_hints()),
    )

    judge = CaseJudge(assignment.conditions, assembly.static_data, finding)
    parts: list[PartResult] = []
    for part in assignment.parts:
        if sum(case.instructions for done in parts for case in done.cases) > budget:
            break
        if errors:
            parts.append(_not_run(assignment, part, errors[0], ()))
        elif part.id not in assembly.functions:
            absent = missing_function(part.id, unit, assignment.functions)
            parts.append(_not_run(assignment, part, absent, [absent]))
        else:
            parts.append(_run_part(assignment, part, worker, judge, on_case))

    score, maximum, deductions = score_submission(parts, findings, assignment.policy)
    return SubmissionResult(
        id=submission.id,
        student=submission.student,
        status=Status.GRADED,
        score=score,
        max_score=maximum,
        file=one_line(sources.name),
        sha256=sources.sha256,
        notes=tuple(map(one_line, (*sources.notes, *worker.take_remarks()))),
        findings=findings,
        deductions=deductions,
        parts=tuple(parts),
    )


def _run_part(
    assignment: Assignment, part: Part, worker: Worker, judge: CaseJudge, on_case: CaseListener | None
) -> PartResult:
    calls = [prepare_call(case, assignment.conditions) for case in part.cases]
    results = []
    reached: set[str] = set()
    for call, dump in zip(calls, worker.run([call.job for call in calls]), strict=True):
        results.append(judge.judge(call, dump))
        reached |= dump.calls
        if on_case:
            on_case(call.case, results[-1])
    results = withhold_idle_passes(part, results)
    return score_part(part.id, part.points, results, part_findings(part, results, reached), assignment.policy)


def _not_run(assignment: Assignment, part: Part, why: Finding, findings: Sequence[Finding]) -> PartResult:
    cases = [CaseResult(case.id, passed=False, findings=(replace(why, source=None),)) for case in part.cases]
    return score_part(part.id, part.points, cases, findings, assignment.policy)


def _problems(kind: Kind, problems: Sequence[AssemblyProblem], finding: Finder) -> list[Finding]:
    return [
        finding(kind, name_odd_characters(problem.message), problem.location, problem.column)
        for problem in problems[:_ASSEMBLY_PROBLEMS_SHOWN]
    ]


def collect_results(
    assignment: Assignment,
    engine: EngineInfo,
    submissions: Sequence[SubmissionResult],
    ignored: Sequence[str] = (),
) -> Results:
    shown = {
        case.id for result in submissions for part in result.parts for case in part.cases if case.findings
    }
    return Results(
        format=1,
        grader_version=__version__,
        assignment=assignment.name,
        title=assignment.title,
        engine=engine.name,
        jar_sha256=engine.jar_sha256,
        parts={part.id: float(part.points) for part in assignment.parts},
        submissions=tuple(submissions),
        ignored=tuple(ignored),
        cases={
            case.id: describe_case(case) if case.id in shown else CaseInfo(case.hidden, case.about)
            for part in assignment.parts
            for case in part.cases
        },
    )


def describe_case(case: Case) -> CaseInfo:
    arguments, results = case.signature.arguments, case.signature.results
    in_call = {
        name: layout.cell(case.given[name]).text
        for name, layout in arguments.items()
        if isinstance(layout, Word)
    }
    spelled = ", ".join(f"{name} = {in_call[name]}" if name in in_call else name for name in arguments)
    return CaseInfo(
        hidden=case.hidden,
        about=case.about,
        call=f"{case.signature.name}({spelled})",
        given={name: arguments[name].draw(raw) for name, raw in case.given.items() if name not in in_call},
        expected={f"${name}": results[name].draw(raw) for name, raw in case.returns.items()}
        | {name: arguments[name].draw(raw) for name, raw in case.leaves.items()},
    )
