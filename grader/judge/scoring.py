"""Turns findings into points. Scores have two decimals, and always add up as they are shown."""

from collections.abc import Sequence
from fractions import Fraction

from grader.assignment.model import Policy
from grader.results import CONVENTIONS, CaseResult, Deduction, Finding, Kind, PartResult
from grader.text import points

_REASONS = {
    Kind.STRAY_WRITE: "changes memory that it must leave alone",
    Kind.PRESERVED_REGISTER: "does not preserve a register",
    Kind.REQUIRED_CALL: "lacks a required call",
    Kind.OUTPUT: "prints",
}


def score_part(
    part_id: str,
    worth: Fraction,
    cases: Sequence[CaseResult],
    findings: Sequence[Finding],
    policy: Policy,
    credited: int = 0,
) -> PartResult:
    """`credited` more cases count as passed."""
    passed, total = sum(case.passed for case in cases) + credited, len(cases) + credited
    maximum = max(1, cents(worth))
    # Rounding must never hide a failure.
    remaining = maximum if passed == total else min(cents(worth * passed / total), maximum - 1)
    deductions = []
    for kind in CONVENTIONS:
        share = policy.costs[kind.value]
        if any(finding.kind is kind for finding in findings) and (cost := cost_of(share, maximum, remaining)):
            remaining -= cost
            deductions.append(Deduction(kind, f"{_REASONS[kind]} ({percent(share)} of the part)", cost / 100))
    return PartResult(
        part_id, remaining / 100, maximum / 100, tuple(findings), tuple(deductions), tuple(cases)
    )


def score_submission(
    parts: Sequence[PartResult], findings: Sequence[Finding], policy: Policy
) -> tuple[float, float, tuple[Deduction, ...]]:
    """The score, the greatest possible score, and what broken rules cost."""
    maximum = sum(cents(part.max_score) for part in parts)
    remaining = sum(cents(part.score) for part in parts)
    deductions = []
    for rule, share in policy.rule_costs.items():
        if any(finding.rule == rule for finding in findings) and (cost := cost_of(share, maximum, remaining)):
            remaining -= cost
            reason = f"breaks the rule {rule} ({percent(share)} of the total)"
            deductions.append(Deduction(Kind.RULE, reason, cost / 100, rule))
    return remaining / 100, maximum / 100, tuple(deductions)


def cents(value: Fraction | float) -> int:
    return int(value * 100 + Fraction(1, 2))


def cost_of(share: Fraction, maximum: int, remaining: int) -> int:
    return min(remaining, max(1, cents(share * maximum / 100))) if share else 0


def percent(share: Fraction) -> str:
    return f"{points(float(share * 100))}%"
