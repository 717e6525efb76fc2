"""What results say about the assignment, so that they can be scored and shown without it."""

from collections.abc import Sequence

from grader import __version__
from grader.app.assignments import version_of
from grader.assignment.model import Assignment
from grader.results.findings import Examined
from grader.results.model import CaseInfo, Results, Scheme
from grader.sandbox.engine import EngineInfo
from grader.support.text import one_line


def describe_run(assignment: Assignment, engine: EngineInfo, examined: Sequence[Examined]) -> Results:
    """Results that lack only their submissions. A case's values are drawn only if someone will see them."""
    shown = {case.id for one in examined for part in one.parts for case in part.cases if case.findings}
    return Results(
        format=1,
        grader_version=__version__,
        assignment=assignment.name,
        title=assignment.title,
        engine=engine.name,
        jar_sha256=engine.jar_sha256,
        parts={part.id: float(part.points) for part in assignment.parts},
        submissions=(),
        cases={
            case.id: case.describe() if case.id in shown else CaseInfo(case.part, case.hidden, case.about)
            for case in assignment.cases
        },
        suite=version_of(assignment),
        model_helpers=assignment.model_helpers.version if assignment.model_helpers else None,
        scheme=scheme_of(assignment),
        rubric=assignment.rubric,
    )


def scheme_of(assignment: Assignment) -> Scheme:
    """How it is scored and shown, in the form that results store."""
    return Scheme(
        costs={kind: str(share) for kind, share in assignment.costs.by_kind.items()},
        rule_costs={rule: str(share) for rule, share in assignment.costs.by_rule.items()},
        hidden=tuple(case.id for case in assignment.cases if case.hidden),
        rubric=assignment.rubric,
        scale={one_line(name): str(share) for name, share in assignment.scale.items()},
        shares=assignment.costs.shares,
    )
