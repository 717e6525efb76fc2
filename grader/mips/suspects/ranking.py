"""Turns a part's leads into its suspects."""

from collections.abc import Callable, Iterable, Iterator

from grader.mips.suspects.lead import Lead
from grader.results.finder import Finder
from grader.results.model import Kind, Suspect
from grader.support.location import Location

_MOST_SUSPECTS = 3
_NEAR_LINES = 2
_WEAKEST, _SHARE_OF_THE_BEST = 0.19, 0.33
_SHARE_OF_OTHERS = 0.7
_WITHOUT_EVIDENCE = "this is the likeliest place"


def suspects_among(
    leads: Iterable[Lead], is_own: Callable[[Location], bool], finder: Finder, is_brief: bool
) -> tuple[Suspect, ...]:
    """The strongest first. One beside a stronger one, or far weaker than the best, is left out."""
    chosen: list[Lead] = []
    for lead in sorted(_combined(list(leads)), key=lambda lead: -lead.strength):
        weakest = max(_WEAKEST, _SHARE_OF_THE_BEST * min(chosen[0].strength, 1)) if chosen else _WEAKEST
        if (
            lead.strength >= weakest
            and is_own(lead.location)
            and not any(_are_near(lead, one) for one in chosen)
        ):
            chosen.append(lead)
    suspects = []
    for lead in chosen[: 1 if is_brief else _MOST_SUSPECTS]:
        found = finder(Kind.HINT, _WITHOUT_EVIDENCE if is_brief else lead.why, lead.location)
        assert found.file and found.line
        suspects.append(
            Suspect(
                found.file,
                found.line,
                found.message,
                found.source or "",
                lead.example,
                lead.cases,
                lead.helper,
            )
        )
    return tuple(suspects)


def _combined(leads: list[Lead]) -> Iterator[Lead]:
    """A repair gains by other evidence for its line."""
    for lead in leads:
        others = (other.strength for other in leads if other.location == lead.location and not other.cases)
        gain = _SHARE_OF_OTHERS * max(others, default=0) if lead.cases else 0
        yield lead._replace(strength=lead.strength + gain)


def _are_near(lead: Lead, other: Lead) -> bool:
    """Two that are shown to mend different cases are two faults, however close they are."""
    if lead.cases and other.cases and set(lead.cases).isdisjoint(other.cases):
        return lead.location == other.location
    is_same_file = lead.location.file == other.location.file
    return is_same_file and abs(lead.location.line - other.location.line) <= _NEAR_LINES
