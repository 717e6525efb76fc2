"""Turns findings into points. Scores have two decimals, and always add up as they are shown."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from grader.results.model import (
    CONVENTIONS,
    UNBUILT,
    CaseResult,
    Deduction,
    Finding,
    Kind,
    PartResult,
    Scheme,
)
from grader.support.text import points

USUAL_COSTS = {
    Kind.STRAY_WRITE.value: Fraction(1, 4),
    Kind.PRESERVED_REGISTER.value: Fraction(1, 4),
    Kind.REQUIRED_CALL.value: Fraction(1, 4),
    Kind.OUTPUT.value: Fraction(1, 10),
}
_ON_SCALE = "parts_on_scale"
_REASONS = {
    Kind.STRAY_WRITE: "changes memory that it must leave alone",
    Kind.PRESERVED_REGISTER: "does not preserve a register",
    Kind.REQUIRED_CALL: "lacks a required call",
    Kind.OUTPUT: "prints",
}


@dataclass(frozen=True)
class Costs:
    """What an assignment charges for each kind of fault."""

    by_kind: Mapping[str, Fraction]
    """For each convention, a share of the part."""
    by_rule: Mapping[str, Fraction]
    """For each source rule, a share of the whole."""
    crash_cap: Fraction | None = None
    unbuilt_cap: Fraction | None = None
    late_per_day: Fraction | None = None
    levels: Mapping[str, Fraction] = field(default_factory=dict)
    """By name, the only shares that a part may earn. If there are none, it may earn any."""

    @classmethod
    def from_scheme(cls, scheme: Scheme) -> "Costs":
        """As results store them."""
        shares = _fractions(scheme.shares)
        levels = _fractions(scheme.scale) if shares.pop(_ON_SCALE, None) else {}
        return cls(_fractions(scheme.costs), _fractions(scheme.rule_costs), levels=levels, **shares)

    @property
    def shares(self) -> dict[str, str]:
        """As a Scheme stores them. One that is not set is left out, so that older results stay the same."""
        shares = {name: str(share) for name, share in vars(self).items() if isinstance(share, Fraction)}
        if self.levels:
            shares[_ON_SCALE] = "1"
        return shares


def _fractions(written: Mapping[str, str]) -> dict[str, Fraction]:
    return {name: Fraction(share) for name, share in written.items()}


def first_conventions(results: Sequence[CaseResult], hidden: Collection[str]) -> list[Finding]:
    """The first sight of each broken convention, in a public case if one shows it."""
    first: dict[Kind, Finding] = {}
    for result in sorted(results, key=lambda result: (result.id in hidden, not result.is_traced)):
        for finding in result.findings:
            if finding.kind in CONVENTIONS and finding.kind not in first:
                first[finding.kind] = replace(finding, case=result.id)
    return list(first.values())


def score_part(
    part_id: str,
    worth: Fraction,
    cases: Sequence[CaseResult],
    findings: Sequence[Finding],
    costs: Costs,
    credited: int = 0,
) -> PartResult:
    """`credited` is the weight of further cases, which count as passed."""
    passed = sum(case.weight for case in cases if case.passed) + credited
    total = sum(case.weight for case in cases) + credited
    maximum = max(1, cents(worth))
    # Rounding must never hide a failure.
    remaining = maximum if passed == total else min(cents(worth * passed / total), maximum - 1)
    deductions = []
    for kind in CONVENTIONS:
        share = costs.by_kind[kind.value]
        if any(finding.kind is kind for finding in findings) and (cost := cost_of(share, maximum, remaining)):
            remaining -= cost
            deductions.append(Deduction(kind, f"{_REASONS[kind]} ({percent(share)} of the part)", cost / 100))
    for lowered in _to_a_level(worth, remaining, costs):
        remaining -= cents(lowered.points)
        deductions.append(lowered)
    for capped in crash_cap(cases, worth, remaining, costs):
        remaining -= cents(capped.points)
        deductions.append(capped)
    return PartResult(
        part_id, remaining / 100, maximum / 100, tuple(findings), tuple(deductions), tuple(cases)
    )


def _to_a_level(worth: Fraction, score: int, costs: Costs) -> Iterator[Deduction]:
    """What brings a `score`, in hundredths, down to the highest level that it reaches."""
    reached = [(share, name) for name, share in costs.levels.items() if cents(share * worth) <= score]
    if reached:
        share, name = max(reached)
        if excess := score - cents(share * worth):
            reason = f"its cases reach the level {name}, which earns {percent(share)} of the part"
            yield Deduction(Kind.LEVEL, reason, excess / 100)


def crash_cap(cases: Sequence[CaseResult], worth: Fraction, score: int, costs: Costs) -> Iterator[Deduction]:
    """What brings a `score`, in hundredths, down to the cap, if a case crashed or did not stop."""
    if (cap := costs.crash_cap) is not None and (excess := score - cents(cap * worth)) > 0:
        kinds = {finding.kind for case in cases for finding in case.findings}
        if fault := "crashes" if Kind.CRASH in kinds else "does not stop" if Kind.LIMIT in kinds else "":
            reason = f"{fault} in a case, so it earns at most {percent(cap)} of the part"
            yield Deduction(Kind.CRASH_CAP, reason, excess / 100)


def score_submission(
    parts: Sequence[PartResult],
    findings: Sequence[Finding],
    costs: Costs,
    marked: float = 0,
    markable: float = 0,
) -> tuple[float, float, tuple[Deduction, ...]]:
    """The score, the greatest possible score, and what broken rules cost. The last two are the rubric's."""
    maximum = sum(cents(part.max_score) for part in parts) + cents(markable)
    remaining = sum(cents(part.score) for part in parts) + cents(marked)
    deductions = []
    for rule, share in costs.by_rule.items():
        if any(finding.rule == rule for finding in findings) and (cost := cost_of(share, maximum, remaining)):
            remaining -= cost
            reason = f"breaks the rule {rule} ({percent(share)} of the total)"
            deductions.append(Deduction(Kind.RULE, reason, cost / 100, rule))
    unbuilt = next((UNBUILT[finding.kind] for finding in findings if finding.kind in UNBUILT), None)
    if (
        unbuilt
        and (cap := costs.unbuilt_cap) is not None
        and (excess := remaining - cents(cap * maximum / 100)) > 0
    ):
        remaining -= excess
        deductions.append(
            Deduction(
                Kind.UNBUILT_CAP, f"{unbuilt}, so it earns at most {percent(cap)} of the total", excess / 100
            )
        )
    return remaining / 100, maximum / 100, tuple(deductions)


def cents(value: Fraction | float) -> int:
    """In hundredths of a point, with a half rounded up."""
    return int(value * 100 + Fraction(1, 2))


def cost_of(share: Fraction, maximum: int, remaining: int) -> int:
    """A share of `maximum`, in hundredths. It never rounds to nothing, or takes more than remains."""
    return min(remaining, max(1, cents(share * maximum / 100))) if share else 0


def percent(share: Fraction) -> str:
    """Such as `12.5%`."""
    return f"{points(float(share * 100))}%"
