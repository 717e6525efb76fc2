"""The leads that a part's own findings give."""

from collections.abc import Callable, Iterator, Sequence

from grader.mips.suspects.lead import Lead
from grader.results.model import CONVENTIONS, CaseResult, Finding, Kind
from grader.support.location import Location

_STRENGTHS = {
    Kind.PRESERVED_REGISTER: 0.7,
    Kind.OUTPUT: 0.7,
    Kind.STRAY_WRITE: 0.45,
    Kind.NO_RETURN: 0.4,
    Kind.CRASH: 0.42,
    Kind.LIMIT: 0.42,
    Kind.MEMORY: 0.33,
    Kind.HINT: 0.21,
    Kind.RETURN_VALUE: 0.2,
}
_CASES_READ = 3


def leads_in(results: Sequence[CaseResult], is_sound: Callable[[Location], bool]) -> Iterator[Lead]:
    """From the shortest cases that have a finding of each kind. A faultless helper's line `is_sound`."""
    # Without a trace, a line is only where the run happened to stop.
    traced = [result for result in results if result.is_traced] or results
    in_order = sorted(traced, key=lambda result: result.instructions)
    for kind, strength in _STRENGTHS.items():
        firsts = [(result, found) for result in in_order if (found := _first_with_line(result, kind))]
        for rank, (result, found) in enumerate(firsts[:_CASES_READ]):
            is_only_fault = result.passed and kind in CONVENTIONS
            leads = _leads_of(result, found, 0.7 if is_only_fault else strength * 0.9**rank)
            yield from [lead for lead in leads if is_only_fault or not is_sound(lead.location)][:2]


def _first_with_line(result: CaseResult, kind: Kind) -> Finding | None:
    if kind is Kind.HINT and result.passed:
        return None
    return next((found for found in result.findings if found.kind is kind and found.line), None)


def _leads_of(result: CaseResult, found: Finding, strength: float) -> Iterator[Lead]:
    assert found.file and found.line
    yield Lead(Location(found.file, found.line), f"in {result.id}: {found.message}", strength, result.id)
    for note in found.notes:
        if note.file and note.line and found.kind in (Kind.CRASH, Kind.MEMORY, Kind.STRAY_WRITE):
            why = f"{result.id} goes wrong on line {found.line} ({note.message})"
            yield Lead(Location(note.file, note.line), why, 0.8 * strength, result.id)
