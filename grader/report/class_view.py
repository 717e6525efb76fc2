"""What the class's results show together."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader.results.model import Finding, PartResult, Results

_BINS = 10
_CASES_LISTED = 10
_GROUPS_LISTED = 15


class Bin(NamedTuple):
    """One bar of the histogram: the scores from `start` up to, but not including, `end`."""

    start: float
    end: float
    students: int


class FailedCase(NamedTuple):
    """How often the class fails one case. The example has the commonest message."""

    id: str
    failures: int
    attempts: int
    """How many students' functions were begun, and ran."""
    example: Finding

    @property
    def is_suspect(self) -> bool:
        """Several tried it and all of them failed, so the case itself may be wrong."""
        return self.failures == self.attempts > 1


class Group(NamedTuple):
    """The students, by id, who fail the same cases of a part in the same way."""

    part: str
    cases: list[str]
    example: Finding
    ids: list[str]


def distribution(scores: list[float], maximum: float) -> list[Bin]:
    """The last bin includes full marks."""
    counts = Counter(min(int(round(score * _BINS / maximum, 6)), _BINS - 1) for score in scores)
    return [
        Bin(maximum * index / _BINS, maximum * (index + 1) / _BINS, counts[index]) for index in range(_BINS)
    ]


def _attempts(results: Results) -> Iterator[tuple[str, PartResult]]:
    """A blank function, or a program that does not build, says nothing about a case."""
    for submission in results.submissions:
        for part in submission.parts:
            if not part.is_blank and any(case.was_run for case in part.cases):
                yield submission.id, part


def failed_cases(results: Results) -> tuple[list[FailedCase], list[FailedCase]]:
    """Those that everyone fails, and the most failed of the others."""
    attempts: Counter[str] = Counter()
    failures: dict[str, list[Finding]] = defaultdict(list)
    for _, part in _attempts(results):
        attempts[part.id] += 1
        for case in part.failures:
            failures[case.id].append(case.findings[0])
    cases = [
        FailedCase(id_, len(found), attempts[info.part], _typical(found))
        for id_, info in results.cases.items()
        if (found := failures.get(id_))
    ]
    cases.sort(key=lambda case: -case.failures)
    suspects = [case for case in cases if case.is_suspect]
    others = [case for case in cases if not case.is_suspect]
    return suspects, others[:_CASES_LISTED]


def _typical(findings: list[Finding]) -> Finding:
    counts = Counter(finding.message for finding in findings)
    return max(findings, key=lambda finding: counts[finding.message])


def groups(results: Results) -> list[Group]:
    """Students fail alike when the same cases of a part go wrong in the same kind of way."""
    found: dict[object, Group] = {}
    for id_, part in _attempts(results):
        if failures := part.failures:
            symptoms = tuple((case.id, case.findings[0].kind) for case in failures)
            group = Group(part.id, [case.id for case in failures], failures[0].findings[0], [])
            found.setdefault(symptoms, group).ids.append(id_)
    shared = [group for group in found.values() if len(group.ids) > 1]
    return sorted(shared, key=lambda group: -len(group.ids))[:_GROUPS_LISTED]
