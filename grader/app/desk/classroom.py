"""What there is to mark in an output folder. It needs only the results, so a copy of the folder will do."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from grader.policy.groups.crediting import as_handed_in
from grader.policy.marks import as_criterion, marked_work
from grader.report.overview import Overview, overview_of
from grader.results.migration import recovered_scheme
from grader.results.model import Kind, Results, SubmissionResult
from grader.support.digests import digest
from grader.support.errors import UsageError

_KEY_DIGITS = 6


@dataclass(frozen=True, eq=False)
class Work:
    """One hand-in, which a group's members share."""

    key: str
    """It stands for the work in addresses, and for its name while names are hidden."""
    members: tuple[SubmissionResult, ...]
    needs: tuple[str, ...]
    """The criteria and parts that a marker must score, unless they are overridden."""

    @property
    def result(self) -> SubmissionResult:
        """The findings are the same for every member."""
        return self.members[0]

    @cached_property
    def record(self) -> SubmissionResult:
        """As the sheet of marks knows it."""
        return as_handed_in(self.result) if self.result.handed_in_as else self.result

    @cached_property
    def id(self) -> str:
        """The owner of its marks."""
        return self.result.work_id

    @cached_property
    def tag(self) -> str:
        """Of its files."""
        return marked_work(self.record)

    @property
    def name(self) -> str:
        """The student's, or the group's."""
        return self.result.group or self.result.name

    @cached_property
    def overridden(self) -> set[str]:
        """The parts that were for every member at the last report. The total's name is empty."""
        return set.intersection(*map(_overridden, self.members))

    @cached_property
    def sections(self) -> set[str]:
        """Of its members."""
        return {one.listing.section for one in self.members if one.listing and one.listing.section}


def _overridden(result: SubmissionResult) -> set[str]:
    deductions = {"": result.deductions} | {part.id: part.deductions for part in result.parts}
    return {name for name, own in deductions.items() if any(one.kind is Kind.OVERRIDE for one in own)}


class Classroom:
    """A part can be marked like a criterion, and its mark replaces what its cases earned."""

    def __init__(self, results: Results) -> None:
        self.results = results
        scheme = results.scheme or recovered_scheme(results)
        self.parts = {id_: as_criterion(id_, worth, scheme) for id_, worth in results.parts.items()}
        self.criteria = {criterion.id: criterion for criterion in results.rubric} | self.parts
        self._unbuilt_get_nothing = scheme.shares.get("unbuilt_cap") == "0"
        members = defaultdict(list)
        for submission in results.submissions:
            members[submission.work_id].append(submission)
        self._by_key: dict[str, Work] = {}
        for id_, own in sorted(members.items()):
            key = digest(results.assignment, id_)[:_KEY_DIGITS]
            while key in self._by_key:
                key += "x"
            self._by_key[key] = Work(key, tuple(own), self._needs(own))
        self.works = sorted(self._by_key.values(), key=lambda work: (work.name.casefold(), work.id))
        self.by_id = {work.id: work for work in self.works}
        needed = {criterion for work in self.works for criterion in work.needs}
        self.to_mark = [id_ for id_ in self.criteria if id_ in needed]
        """The criteria that anyone needs."""

    def _needs(self, members: list[SubmissionResult]) -> tuple[str, ...]:
        result = members[0]
        if not result.parts or (result.build_errors and self._unbuilt_get_nothing):
            return ()
        undecided = [part.id for part in result.parts if part.open_cases]
        return (*(criterion.id for criterion in self.results.rubric), *undecided)

    def work(self, key: str) -> Work:
        """Raises UsageError if there is none."""
        if key not in self._by_key:
            raise UsageError("that student is not in the results now. Go back to the overview")
        return self._by_key[key]

    @cached_property
    def overview(self) -> Overview:
        """As the class page has it."""
        return overview_of(self.results.submissions)

    @cached_property
    def sections(self) -> list[str]:
        """All that the roster names."""
        return sorted({section for work in self.works for section in work.sections})
