"""Gathers graded submissions, and what their cases give and expect, into results."""

from collections.abc import Sequence
from fractions import Fraction

from grader import __version__
from grader.assignment.model import Assignment, Case
from grader.assignment.version import suite_version, unit_version
from grader.layout.base import draw_value
from grader.layout.numbers import Number
from grader.mips.engines.worker import EngineInfo
from grader.results.model import CaseInfo, Results, Scheme, SubmissionResult
from grader.support.text import one_line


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
            case.id: describe_case(case) if case.id in shown else CaseInfo(part.id, case.hidden, case.about)
            for part in assignment.parts
            for case in part.cases
        },
        suite=suite_version(assignment),
        model_helpers=unit_version(assignment.model_helpers) if assignment.model_helpers else None,
        scheme=scheme_of(assignment),
        rubric=assignment.rubric,
    )


def scheme_of(assignment: Assignment) -> Scheme:
    return Scheme(
        costs={kind: str(share) for kind, share in assignment.policy.costs.items()},
        rule_costs={rule: str(share) for rule, share in assignment.policy.rule_costs.items()},
        hidden=tuple(case.id for part in assignment.parts for case in part.cases if case.hidden),
        rubric=assignment.rubric,
        scale={one_line(name): str(share) for name, share in assignment.scale.items()},
        shares={
            name: str(share) for name, share in vars(assignment.policy).items() if isinstance(share, Fraction)
        },
    )


def describe_case(case: Case) -> CaseInfo:
    arguments, results = case.signature.arguments, case.signature.results
    in_call = {
        name: layout.cell(case.given[name]).text
        for name, layout in arguments.items()
        if isinstance(layout, Number)
    }
    spelled = ", ".join(f"{name} = {in_call[name]}" if name in in_call else name for name in arguments)
    return CaseInfo(
        part=case.signature.name,
        hidden=case.hidden,
        about=case.about,
        call="" if case.signature.is_program or case.check else f"{case.signature.name}({spelled})",
        given={
            name: draw_value(arguments[name], raw) for name, raw in case.given.items() if name not in in_call
        },
        expected={
            case.signature.result_place(name): draw_value(results[name], raw)
            for name, raw in case.returns.items()
        }
        | {name: draw_value(arguments[name], raw) for name, raw in case.leaves.items()},
    )
