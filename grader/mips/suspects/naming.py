"""Adds the suspects to what was found in a submission."""

import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from grader.mips.built import Built
from grader.mips.flow import reachable
from grader.mips.linking import Build
from grader.mips.suite.model import MipsAssignment, MipsPart
from grader.mips.suspects.findings import leads_in
from grader.mips.suspects.investigation import leads_by_part
from grader.mips.suspects.lead import Lead
from grader.mips.suspects.ranking import suspects_among
from grader.results.findings import PartFindings
from grader.results.model import CaseResult
from grader.support.errors import is_debugging, log_failure
from grader.support.location import Location

_PROOF = 0.4
_log = logging.getLogger(__name__)


def with_suspects(
    assignment: MipsAssignment,
    programs: Mapping[Build, Built],
    found: Sequence[PartFindings],
    verdicts: Mapping[str, CaseResult],
) -> list[PartFindings]:
    """The `found` parts are the assignment's first. `verdicts` are the judge's own, by case."""
    parts = assignment.parts[: len(found)]
    leads: dict[str, list[Lead]] = {}
    for build, built in programs.items():
        chosen = [part for part in parts if part.build == build and not built.why_not_run(part.label)]
        public = (verdicts.get(case.id) for part in chosen for case in part.cases if not case.hidden)
        if built.can_be_rerun and any(verdict and not verdict.passed for verdict in public):
            leads |= _leads_or_none(built, assignment.suite, chosen, verdicts)

    unmended = [
        part for part, own in leads.items() if not any(lead.cases and lead.strength >= _PROOF for lead in own)
    ]
    named = []
    for part, findings in zip(parts, found, strict=True):
        built = programs[part.build]
        shown = [result for case, result in zip(part.cases, findings.cases, strict=True) if not case.hidden]
        if any(result.was_run and not result.is_blank for result in shown):
            all_leads = leads.get(part.id, [])
            mended = {case for lead in all_leads if lead.strength >= _PROOF for case in lead.cases}
            unexplained = [result for result in shown if result.id not in mended]
            all_leads += leads_in(unexplained, _in_sound_helper(built, assignment.suite, part, unmended))
            suspects = suspects_among(
                all_leads, built.is_own, built.judge.finding, assignment.suspects == "brief"
            )
            findings = replace(findings, suspects=suspects)
        named.append(findings)
    return named


def _in_sound_helper(
    built: Built, suite: Sequence[MipsPart], part: MipsPart, unmended: Collection[str]
) -> Callable[[Location], bool]:
    """Whether a line is only in another graded function, which has no fault that is still to be found."""
    code = built.code

    def lines_of(parts: Iterable[MipsPart]) -> set[Location]:
        starts = [code.functions[one.label] for one in parts if one.label in code.functions]
        return {code.locations[address] for address in reachable(code, starts, enters_calls=False)}

    sound = lines_of(other for other in suite if other.id not in unmended) - lines_of([part])
    return sound.__contains__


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
