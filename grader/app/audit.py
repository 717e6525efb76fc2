"""Finds out whether an assignment's cases can be trusted."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from grader.app.assignments import open_assignment
from grader.app.events import ModelChecked, Notify, StarterChecked, SuiteTried, cautions, stage
from grader.app.examine import check_staff_work
from grader.app.languages import language_of, require_capability
from grader.assignment.model import Assignment
from grader.intake.folder import find_sources, own_submission
from grader.intake.submission import Submission
from grader.results.audit import Search
from grader.support.errors import UsageError
from grader.support.processes import default_jobs
from grader.support.text import count


def audit_suite(
    assignment_name: str | None, model: Path | None, inputs: int, seed: str, jobs: int | None, notify: Notify
) -> list[str]:
    """What there is to mend. The evidence comes as events, since an audit takes minutes."""
    assignment = open_assignment(assignment_name, notify, model).released()
    auditing = require_capability(assignment, "an audit", lambda language: language.auditing())
    solution = _model_solution(assignment, model)

    results = check_staff_work(assignment, solution, cautions(notify))
    notify(ModelChecked(results))
    if results.submissions[0].score != results.submissions[0].max_score:
        return ["the model solution does not get full marks"]

    problems = [*_starter_problems(assignment, notify), *auditing.missing_outcomes(assignment)]
    sources = find_sources(solution, language_of(assignment).wanted(assignment))
    stages = auditing.try_suite(
        assignment, sources, inputs, seed, jobs or default_jobs(), partial(stage, notify)
    )
    with closing(stages):
        for outcome in stages:
            notify(SuiteTried(assignment, outcome))
            if isinstance(outcome, Search):
                problems += _search_problems(outcome)
    return problems


def _model_solution(assignment: Assignment, given: Path | None) -> Submission:
    if assignment.bundle:
        raise UsageError("this is a student's bundle. Audit the assignment that it was made from")
    model = given or assignment.model
    if not model:
        raise UsageError("an audit needs a correct solution. Give --model, or `model` in assignment.yaml")
    if not model.exists():
        raise UsageError(f"there is no model solution at {model}. Put one there, or give --model")
    return own_submission(model)


def _starter_problems(assignment: Assignment, notify: Notify) -> Iterator[str]:
    starter = assignment.starter
    if not starter or not starter.exists():
        notify(StarterChecked(starter, None))
        return
    (result,) = check_staff_work(assignment, own_submission(starter), cautions(notify)).submissions
    notify(StarterChecked(starter, result))
    cases = [case for part in result.parts for case in part.cases]
    if passed := [case.id for case in cases if case.passed]:
        yield f"the starter passes {', '.join(passed)}"
    if not all(case.was_run for case in cases):
        yield "the starter does not assemble, or lacks a label"


def _search_problems(search: Search) -> Iterator[str]:
    if any(survivor.is_unsearched and not survivor.killer for survivor in search.survivors):
        yield "survivors were not searched, so judge them yourself or add `ranges` or strategies"
    if search.dispute:
        yield "the model solution and the reference disagree"
    if search.killers:
        yield f"the cases miss {count(len(search.killers), 'wrong program')}"
