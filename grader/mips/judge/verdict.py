"""What the judge says of one case."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.mips.job import Dump, Limits
from grader.mips.judge.endings import explain_ending
from grader.mips.memory_map import MemoryMap
from grader.results.drawing import Drawing
from grader.results.finder import Finder
from grader.results.model import CaseResult, Finding


class Wrong(NamedTuple):
    """One reason why a case fails."""

    fact: str
    finding: Finding
    """Its message is the fact, followed by any general advice."""


class Verdict(NamedTuple):
    """A case's result, and what a diagnosis needs in order to say it better."""

    result: CaseResult
    fact: str
    """What went wrong first, without advice. It is empty if the case passed."""
    dump: Dump


def verdict_on(
    case_id: str,
    dump: Dump,
    wrong: Sequence[Wrong],
    actual: dict[str, Drawing],
    conventions: Sequence[Finding] = (),
) -> Verdict:
    """A case passes if nothing is wrong, whatever conventions it breaks."""
    findings = (*(one.finding for one in wrong), *conventions)
    result = CaseResult(case_id, not wrong, dump.instructions, findings, actual, tuple(sorted(dump.calls)))
    return Verdict(result, wrong[0].fact if wrong else "", dump)


def wrong_ending(dump: Dump, limits: Limits, memory: MemoryMap, finding: Finder) -> Wrong:
    """For a run that crashed, reached a limit, or never returned."""
    why = explain_ending(dump, limits, memory)
    return Wrong(why.fact, finding(why.kind, why.message, dump.location))
