"""Who is in the class: the download, the groups and the roster, put together."""

from collections.abc import Sequence
from dataclasses import replace

from grader.policy.gradebook.matching import listing_of, match_roster
from grader.policy.gradebook.roster import Person, Roster
from grader.policy.groups.crediting import Crediting, as_handed_in, group_keys
from grader.policy.groups.membership import Group, with_others_from
from grader.policy.people import Directory
from grader.results.model import Status, SubmissionResult
from grader.results.provenance import ROSTER_ONLY, Receipt
from grader.support.text import one_line


class Roll:
    """It may be made from fresh records, or from results that were stored under another roster or groups."""

    def __init__(
        self, records: Sequence[SubmissionResult], roster: Roster | None, groups: Sequence[Group]
    ) -> None:
        self.works = {record.work_id: as_handed_in(record) for record in records if not record.is_absent}
        """By id, each hand-in as the download has it."""
        works = list(self.works.values())
        if roster:
            groups = with_others_from(roster, groups, {key for work in works for key in group_keys(work)})
        crediting = Crediting(works, groups, roster)
        matching = match_roster(crediting.records, roster)

        self.present = matching.submissions
        """A record for each student who has work."""
        self.absent: list[SubmissionResult] = []
        """One for everyone else on the roster."""
        if roster:
            taken = {record.id for record in self.present}
            self.absent = [_absentee(person, roster, taken) for person in matching.absent]
        self.questions = matching.questions | crediting.questions
        """By id, what a person must settle before that student has a score."""
        self.unplaced = [*matching.unplaced, *crediting.unplaced]
        """The ids of the work that could yet be that of someone absent."""
        self.teams = crediting.teams
        """For each group, the ids of all that its members handed in."""
        self.renamed = matching.renamed
        """The ids of the work that has one owner, but may be a group's."""
        self.notices = [*crediting.notices, *matching.notices]
        self.directory = Directory([*self.present, *self.absent])
        for record in self.present:  # the sheet of marks shows the roster's names
            if not record.handed_in_as:
                self.works[record.id] = replace(self.works[record.id], listing=record.listing)


def _absentee(person: Person, roster: Roster, taken: set[str]) -> SubmissionResult:
    return SubmissionResult(
        id=f"{person.own_id} (absent)" if person.own_id in taken else person.own_id,
        student=one_line(person.name),
        status=Status.MISSING,
        score=None,
        max_score=0,
        reason="nothing was handed in",
        receipt=Receipt(ROSTER_ONLY),
        listing=listing_of(person, roster),
    )
