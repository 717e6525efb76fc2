"""Adds a trace to each part that has a public failure."""

import logging
from dataclasses import replace

from grader.mips.built import Built
from grader.mips.stepping.trace import trace_of
from grader.mips.suite.call import Call
from grader.mips.suite.model import MipsPart
from grader.results.findings import PartFindings
from grader.results.model import CONVENTIONS, CaseResult
from grader.support.errors import is_debugging, log_failure
from grader.support.location import Location

_log = logging.getLogger(__name__)


def with_trace(part: MipsPart, found: PartFindings, built: Built) -> PartFindings:
    """Of a case that shows its first suspect. There is none if that is another part's fault."""
    first = found.suspects[0] if found.suspects else None
    pairs = [
        (case, result)
        for case, result in zip(part.cases, found.cases, strict=True)
        if not case.hidden
        and result.instructions
        and not result.is_blank
        and _has_fault(result)
        and not result.used_model_helpers
    ]
    if (
        not pairs
        or not built.can_be_rerun
        or built.code.settings.delayed_branching
        or (first and first.helper)
    ):
        return found
    named = (first.example,) if first else ()
    case, result = min(
        pairs, key=lambda pair: (pair[0].id not in named, pair[1].passed, pair[1].instructions)
    )
    place = first or result.findings[0]
    focus = Location(place.file, place.line) if place.file and place.line else None
    try:
        call = built.call(case)
        assert isinstance(call, Call)
        return replace(found, trace=trace_of(built.machine, call, result, focus))
    except Exception:  # the verdicts stand without it
        if is_debugging():
            raise
        log_failure(_log, "a run could not be traced")
        return found


def _has_fault(result: CaseResult) -> bool:
    return not result.passed or any(found.kind in CONVENTIONS for found in result.findings)
