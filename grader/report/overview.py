"""How a class stands: its counts, and its exceptions apart from what is routine."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.report.notes import Need, Trouble, need_for, needs_of, remarks_on
from grader.results.model import Kind, Status, SubmissionResult

Notes = dict[str, list[str]]
"""Each note once, with the ids that it is about."""


@dataclass(frozen=True)
class Overview:
    """What the terminal and the class page both lead with."""

    statuses: dict[Status, int]
    """Only those that occur."""
    exceptions: dict[Trouble, Notes]
    """The most pressing first."""
    waits: Notes
    """For a marker, which is no exception."""
    remarks: Notes

    @property
    def needing_a_person(self) -> set[str]:
        """The ids of the exceptions."""
        return {id_ for notes in self.exceptions.values() for id_ in ids_in(notes)}


def ids_in(notes: Notes) -> set[str]:
    """Everyone whom any of them is about."""
    return {id_ for ids in notes.values() for id_ in ids}


def overview_of(submissions: Sequence[SubmissionResult]) -> Overview:
    """Every need is among either the exceptions or the waits."""
    routine = _routine_needs(submissions)
    needs = [(need, one.id) for one in submissions for need in needs_of(one)]
    exceptions = {
        trouble: _by_note(
            (need.note, id_) for need, id_ in needs if need.trouble is trouble and need not in routine
        )
        for trouble in Trouble
    }
    statuses = Counter(one.status for one in submissions)
    return Overview(
        statuses={status: statuses[status] for status in Status if statuses[status]},
        exceptions={trouble: notes for trouble, notes in exceptions.items() if notes},
        waits=_by_note((need.note, id_) for need, id_ in needs if need in routine),
        remarks=_by_note((note, one.id) for one in submissions for note in remarks_on(one)),
    )


def _routine_needs(submissions: Sequence[SubmissionResult]) -> set[Need]:
    """Work that lacks a mark has a hold for that, so if it has only one, that is it.

    A mistyped mark has no score either. Its hold is one student's own, so a routine one must be shared.
    """
    holds = Counter(one.holds[0] for one in submissions if len(one.holds) == 1 and _lacks_a_mark(one))
    return {need_for(hold) for hold, students in holds.items() if students > 1}


def _lacks_a_mark(submission: SubmissionResult) -> bool:
    if submission.build_errors or any(found.kind is Kind.OVERRIDE for found in submission.deductions):
        return False  # it may need none
    is_unmarked = any(mark.score is None for mark in submission.marks)
    return is_unmarked or any(part.is_undecided for part in submission.parts)


def _by_note(notes_and_ids: Iterable[tuple[str, str]]) -> Notes:
    notes = defaultdict(list)
    for note, id_ in notes_and_ids:
        notes[note].append(id_)
    return dict(notes)
