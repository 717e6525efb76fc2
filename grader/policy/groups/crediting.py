"""Gives each member of a group a result of their own, from the group's one hand-in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from grader.policy.gradebook.matching import RosterIndex, match_roster
from grader.policy.gradebook.roster import Person, Roster
from grader.policy.groups.membership import Group, Member
from grader.policy.people import AmbiguousNameError, Directory, listed, login_key, may_be_named, squeezed
from grader.results.model import Status, SubmissionResult
from grader.results.provenance import HandIn, Receipt
from grader.support.text import one_line


def as_handed_in(record: SubmissionResult) -> SubmissionResult:
    """A stored result as the download gave it, so that other groups can be applied."""
    if origin := record.handed_in_as:
        record = replace(record, id=origin.id, student=origin.student, receipt=origin.receipt)
    return replace(record, handed_in_as=None, group=record.receipt.group if record.receipt else None)


def group_keys(work: SubmissionResult) -> set[str]:
    """Each way to read the name of some work as a group's."""
    receipt = work.receipt or Receipt("plain")
    names = {work.id, work.student, *receipt.logins}
    if receipt.system == "brightspace":  # the name of whoever handed it in may follow
        names.add(work.student.rpartition(" - ")[0])
    if _may_be_split_wrongly(work):
        names.add(f"{work.student}_{receipt.lms_id}")
    return set(map(squeezed, names)) - {""}


def _may_be_split_wrongly(work: SubmissionResult) -> bool:
    """Canvas's team_11_13_901_a.asm may be by user 11 of `team`, or by user 13 of `team_11`."""
    is_canvas = work.receipt is not None and work.receipt.system == "canvas"
    return is_canvas and bool(re.match(r"\d+_", work.file or ""))


class _Claim(NamedTuple):
    """The work that may be a group's: under its name, or under a member's."""

    group: Group
    ids: list[str]
    own: dict[Member, str | None]
    """What each member handed in under their own name."""


class Crediting:
    """`records` has a result for each member in place of each group's, and all other work as it was."""

    def __init__(
        self, works: Sequence[SubmissionResult], groups: Sequence[Group], roster: Roster | None
    ) -> None:
        self.records: list[SubmissionResult] = []
        self.questions: dict[str, str] = {}
        """By id, what a person must settle."""
        self.notices: list[str] = []
        self.unplaced: list[str] = []
        """The ids of the work that goes by a group's name, but may be an outsider's."""
        self._roster, self._index = roster, roster and RosterIndex(roster)
        self._works = {work.id: work for work in works}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for work in works:
            for key in group_keys(work):
                self._by_key[key].append(work.id)

        self._names = {group.name for group in groups}
        named = {id_ for group in groups for id_ in self._named_as(group)}
        individual = match_roster([work for work in works if work.id not in named], roster).submissions
        self._directory = Directory(individual)
        self._by_row = {work.listing.row: work.id for work in individual if work.listing}
        self._ids: set[str] = set()
        claims = [self._claim(group) for group in groups]
        self.teams = [claim.ids for claim in claims]
        """For each group, the ids of all that its members handed in."""
        self._credit_all(claims)

    def _claim(self, group: Group) -> _Claim:
        own = {member: self._own_work(member) for member in group.members}
        ids = [*self._named_as(group), *filter(None, own.values())]
        return _Claim(group, list(dict.fromkeys(ids)), own)

    def _credit_all(self, claims: Sequence[_Claim]) -> None:
        claimants = defaultdict(list)
        for claim in claims:
            for id_ in claim.ids:
                claimants[id_].append(claim.group.label)
        for id_, work in self._works.items():
            if len(claimants[id_]) > 1:
                choices = one_line(" or ".join(claimants[id_]))
                self.questions[id_] = (
                    f"it could be the work of {choices}. Say whose it is, under `submission` in --groups"
                )
            if len(claimants[id_]) != 1:
                self.records.append(work)
                self._ids.add(id_)
        idle = []
        for group, ids, own in claims:
            if works := [self._works[id_] for id_ in ids if len(claimants[id_]) == 1]:
                self._credit(group, works, own)
            else:
                idle.append(group.name or f"{group.label} (as {group.chosen})")
        title = "Groups without a submission"
        if not all(claimants.values()):
            title += ", unless it has another name, which belongs under `submission` in --groups"
        self.notices += listed({title: idle})
        self.records.sort(key=lambda record: (record.id.casefold(), record.id))

    def _named_as(self, group: Group) -> list[str]:
        """The ids of the work that goes by its name. A name as it is written comes before a like one."""
        name = group.chosen or group.name or ""
        if name in self._works:
            return [name]
        alike = self._by_key.get(squeezed(name), [])
        exact = [id_ for id_ in alike if self._works[id_].student == name]
        return exact or [id_ for id_ in alike if group.chosen or self._works[id_].student not in self._names]

    def _person(self, member: Member) -> Person | None:
        if not self._index:
            return None
        if member.lms_id:
            return next(iter(self._index.with_id(member.lms_id)))
        return self._index.fit_written(member.name, member.logins).person

    def _own_work(self, member: Member) -> str | None:
        """The id of what they handed in under their own name."""
        if person := self._person(member):
            return self._by_row.get(person.row)
        for written in (*member.logins, member.name):
            with suppress(AmbiguousNameError):
                for id_ in self._directory.find(written).ids:
                    is_number = login_key(written).isdigit()
                    if not is_number or may_be_named(self._works[id_].student, member.name):
                        return id_
        return None

    def _credit(self, group: Group, works: list[SubmissionResult], own: dict[Member, str | None]) -> None:
        chosen = self._named_as(group) if group.chosen else []
        handed_in = [work for work in works if (work.run_status or work.status) is not Status.MISSING]
        counting = [work for work in works if work.id in chosen] or handed_in or works
        question = self._question(group, counting, has_choice=bool(chosen))
        others = [work.id for work in works if work not in counting]
        self.notices += listed({f"Not graded, since {one_line(group.label)} has other work": others})
        copies = {work.id: work for work in counting}
        for member in group.members:
            work = copies.get(own[member] or "", counting[0])
            record = self._for_member(work, member, group, keeps_id=own[member] == work.id or not group.name)
            self.records.append(record)
            if question:
                self.questions[record.id] = question

    def _question(self, group: Group, works: Sequence[SubmissionResult], has_choice: bool) -> str | None:
        fix = "Say which is theirs, under `submission` in --groups"
        if len({work.handed_in for work in works}) > 1:
            return one_line(
                f"{group.name} has handed in {' and '.join(work.id for work in works)}, which differ. {fix}"
            )
        if not has_choice and (outsider := self._outsider(group, works[0])):
            self.unplaced.append(works[0].id)
            return one_line(f"{works[0].id} was handed in by {outsider}, who is not in {group.name}. {fix}")
        return None

    def _outsider(self, group: Group, work: SubmissionResult) -> Person | None:
        """Someone else whom the work names. The table is out of date, or the group has a student's name."""
        receipt, roster = work.receipt, self._roster
        if not (receipt and roster and self._index) or _may_be_split_wrongly(work):
            return None
        if receipt.lms_id and receipt.system == roster.system == "canvas":
            named = self._index.with_id(receipt.lms_id)  # always a member's, whatever the name beside it
        else:
            fit = self._index.fit(work)
            named = set() if fit.is_disputed or work.student.isdigit() else fit.people
        is_inside = not named.isdisjoint(map(self._person, group.members))
        return None if is_inside else min(named, key=str, default=None)

    def _for_member(
        self, work: SubmissionResult, member: Member, group: Group, keeps_id: bool
    ) -> SubmissionResult:
        receipt, person = work.receipt or Receipt("plain"), self._person(member)
        is_same_lms = self._roster is not None and self._roster.system == receipt.system
        logins = tuple(map(one_line, person.logins if person else member.logins))
        own = replace(
            receipt,
            lms_id=person.lms_id if person and is_same_lms else None,
            logins=logins,
            email=next((login for login in (*logins, one_line(member.id)) if "@" in login), None),
            page_name=None,
        )
        return replace(
            work,
            id=work.id if keeps_id else self._free_id(one_line(member.id)),
            student=one_line(person.name if person else member.name),
            receipt=own,
            group=group.name and one_line(group.name),
            handed_in_as=HandIn(work.id, work.student, work.receipt),
        )

    def _free_id(self, wanted: str) -> str:
        id_, copies = wanted, 1
        while id_ in self._ids:
            copies += 1
            id_ = f"{wanted}-{copies}"
        self._ids.add(id_)
        return id_


def with_one_page_each(scored: Iterable[SubmissionResult], notices: list[str]) -> list[SubmissionResult]:
    """An LMS shows a group's feedback to all its members. So one page goes back, if theirs are alike."""
    results = {result.id: result for result in scored}
    members = defaultdict(list)
    for result in results.values():
        if result.handed_in_as:
            members[result.work_id].append(result)
    unlike = []
    for work_id, (first, *others) in members.items():
        origin = first.handed_in_as and first.handed_in_as.receipt
        if not (origin and origin.page_name and first.receipt):
            continue
        if all(_what_is_said(other) == _what_is_said(first) for other in others):
            results[first.id] = replace(first, receipt=replace(first.receipt, page_name=origin.page_name))
        else:
            unlike.append(work_id)
    notices += listed({"The members' pages differ, so hand them back with mail-merge.csv": unlike})
    return list(results.values())


def _what_is_said(result: SubmissionResult) -> object:
    return result.score, result.deductions, result.remarks, [part.deductions for part in result.parts]
