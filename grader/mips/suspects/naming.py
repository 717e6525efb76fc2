"""Adds the suspects to what was found in a submission."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.mips.built import Built
from grader.mips.suite.model import MipsAssignment, MipsPart
from grader.mips.suspects.findings import leads_in
from grader.mips.suspects.investigation import leads_by_part
from grader.mips.suspects.lead import Lead
from grader.mips.suspects.ranking import suspects_among
from grader.results.findings import PartFindings
from grader.results.model import CaseResult
from grader.support.errors import is_debugging, log_failure

_log = logging.getLogger(__name__)


def with_suspects(
    assignment: MipsAssignment,
    programs: Sequence[Built],
    found: Sequence[PartFindings],
    verdicts: Mapping[str, CaseResult],
) -> list[PartFindings]:
    """The `found` parts are the assignment's first. `verdicts` are the judge's own, by case."""
    parts = assignment.parts[: len(found)]
    by_build = {built.build: built for built in programs}
    leads: dict[str, list[Lead]] = {}
    for build, built in by_build.items():
        chosen = [part for part in parts if part.build == build and not built.why_not_run(part.label)]
        public = (verdicts.get(case.id) for part in chosen for case in part.cases if not case.hidden)
        if built.can_be_rerun and any(verdict and not verdict.passed for verdict in public):
            leads |= _leads_or_none(built, assignment.suite, chosen, verdicts)

    named = []
    for part, findings in zip(parts, found, strict=True):
        built = by_build[part.build]
        shown = [result for case, result in zip(part.cases, findings.cases, strict=True) if not case.hidden]
        if not all(result.instructions <= 1 for result in shown):
            all_leads = [*leads.get(part.id, ()), *leads_in(shown)]
            suspects = suspects_among(
                all_leads, built.is_own, built.judge.finding, assignment.suspects == "brief"
            )
            findings = replace(findings, suspects=suspects)
        named.append(findings)
    return named


def _leads_or_none(
    built: Built, suite: Sequence[MipsPart], chosen: Sequence[MipsPart], verdicts: Mapping[str, CaseResult]
) -> dict[str, list[Lead]]:
    """The verdicts stand without them, so a fault here must not cost a grade."""
    try:
        return leads_by_part(built, suite, chosen, verdicts)
    except Exception:
        if is_debugging():
            raise
        log_failure(_log, "the suspects could not be found")
        return {}
