"""Reads who is in which group, from the instructor's table or from the roster."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.policy.gradebook.matching import RosterIndex
from grader.policy.gradebook.roster import Roster, cells, columns_named
from grader.policy.people import login_key, squeezed
from grader.support.errors import UsageError
from grader.support.spreadsheet import Row, Table, heading, read_table
from grader.support.text import one_line

_GROUP = ("group name", "team name", "group", "team", "groups", "group code", "pair")
_SUBMISSION = ("submission", "student repository name")
_NAME = ("name", "full name", "student name")
_LOGINS = (
    *("login id", "sis login id", "login", "username", "user name"),
    *("email", "email address", "roster identifier"),
    *("identifier", "student id", "sid", "id number", "orgdefinedid", "canvas user id", "user id", "id"),
)
_MEMBERS = re.compile(r"(student|member|partner)s? ?\d*")
_EXPECTED = "a table of groups. It needs the columns `group` and `student`"


@dataclass(frozen=True)
class Member:
    """A student, as a table or the roster describes them."""

    id: str
    name: str
    logins: tuple[str, ...] = ()
    lms_id: str | None = None
    """The roster's own, if that is where they come from."""


@dataclass
class Group:
    """One without a name is a single student, of whom staff say which submission is theirs."""

    name: str | None
    members: list[Member] = field(default_factory=list)
    chosen: str | None = None
    """The submission that staff have named as theirs."""

    @property
    def label(self) -> str:
        """What to call it in a message."""
        return self.name or self.members[0].id


def _groups_in_roster(roster: Roster, handed_in: Collection[str]) -> list[Group]:
    """From the column that holds the most of the names under which work was `handed_in`.

    Its heading may be in any language, or be the instructor's own.
    """
    best: list[Group] = []
    most = 0
    for column in roster.group_columns:
        members = defaultdict(list)
        for person in roster.people:
            if name := roster.table.rows[person.row][column].strip():
                members[name].append(Member(person.own_id, person.name, person.logins, person.lms_id))
        has_groups = any(len(own) > 1 for own in members.values()) and column not in roster.name_columns
        found = sum(squeezed(name) in handed_in for name in members)
        if found > most and (has_groups or heading(roster.table.header[column]) == "group"):
            best, most = [Group(name, own) for name, own in members.items()], found
    return best


def with_others_from(roster: Roster, stated: Sequence[Group], handed_in: Collection[str]) -> list[Group]:
    """Staff's groups, and those of the roster's of which they say nothing, so that one row can mend one."""
    index = RosterIndex(roster)
    people = {
        person.lms_id
        for group in stated
        for member in group.members
        for person in index.fit_written(member.name, member.logins).people
    }
    names = {heading(group.name) for group in stated if group.name}
    others = [
        group
        for group in _groups_in_roster(roster, handed_in)
        if heading(group.label) not in names and people.isdisjoint(member.lms_id for member in group.members)
    ]
    return [*stated, *others]


def read_groups(path: Path, encoding: str | None, notices: list[str]) -> list[Group]:
    """A row has a group and one student, or all of its members. Raises UsageError for anyone in two."""
    table = read_table(path, _is_header, _EXPECTED, encoding)
    notices += table.notices
    group_column, submission_column = table.column(*_GROUP), table.column(*_SUBMISSION)
    groups: dict[str, Group] = {}
    places: dict[str, str] = {}
    left_out: list[str] = []
    for number, row in enumerate(table.rows, start=table.first_row):
        place = f"{path}, row {number}"
        _require_headings(table, row, place)
        name, chosen = (row[at].strip() if at is not None else "" for at in (group_column, submission_column))
        members = list(_members(table, row))
        if not name and not chosen:  # an LMS's export has those in no group too
            if len(members) > 1:
                raise UsageError(f"{place}: these students have no group. Give it a name")
            left_out += [place] if members and groups and group_column is not None else []
            continue
        group = groups.setdefault(heading(name) or chosen, Group(name or None))
        label = group.name or chosen
        if chosen and group.chosen not in (None, chosen):
            raise UsageError(f"{place}: {label} already has the submission {group.chosen}. Name only one")
        group.chosen = chosen or group.chosen
        for member in members:
            if (before := places.setdefault(login_key(member.id), label)) != label:
                raise UsageError(
                    f"{place}: {member.id} is in {before} too. Remove one, or give namesakes' logins"
                )
            if member not in group.members:
                group.members.append(member)
    return _complete(list(groups.values()), left_out, path)


def _complete(groups: list[Group], left_out: Sequence[str], path: Path) -> list[Group]:
    """Those that have members. `left_out` has the place of each student below a group who has none."""
    # A spreadsheet saves a merged cell's text in its first row alone.
    if left_out and all(len(group.members) < 2 and not group.chosen for group in groups):
        raise UsageError(
            f"{left_out[0]}: this student has no group, and no group has a second member. "
            "Write the group in each member's row, and remove the rows of those who have none"
        )
    for group in groups:
        if len(group.members) > 1:
            group.name = group.name or group.chosen
    if not (filled := [group for group in groups if group.members]):
        raise UsageError(f"{path} puts nobody in a group")
    return filled


def _require_headings(table: Table, row: Row, place: str) -> None:
    """What lies beyond the last heading may be more members, who would go without a grade."""
    width = max(index for index, cell in enumerate(table.header, start=1) if cell.strip())
    if beyond := cells(row, range(width, len(row))):
        raise UsageError(
            one_line(
                f"{place}: '{beyond[0]}' has no heading. Give each member a row, or a column such as "
                "`member 2`, and put quotes around a name that has a comma"
            )
        )


def _is_header(row: Row, below: Row) -> bool:
    headings = set(map(heading, row))
    has_students = any(map(_MEMBERS.fullmatch, headings)) or not headings.isdisjoint(
        (*_NAME, *_LOGINS, "last name")
    )
    return has_students and not headings.isdisjoint((*_GROUP, *_SUBMISSION))


def _members(table: Table, row: Row) -> Iterator[Member]:
    columns = [index for index, cell in enumerate(table.header) if _MEMBERS.fullmatch(heading(cell))]
    several = [one for cell in cells(row, columns) for one in _split(cell)]
    if len(columns) > 1 or len(several) > 1:
        yield from (Member(written, written) for written in several)
        return
    in_two_parts = " ".join(cells(row, columns_named(table, "first name", "last name")))
    names = (*cells(row, columns_named(table, *_NAME)), *filter(None, [in_two_parts]), *several)
    logins = [login.removeprefix("#") for login in cells(row, columns_named(table, *_LOGINS))]
    if names or logins:
        id_ = (*logins, *several, *names)[0]
        yield Member(id_, next(iter(names), id_), tuple(dict.fromkeys((*logins, *several))))


def _split(cell: str) -> Sequence[str]:
    """A comma may be that of "Example, Ada", so it parts only what cannot be one name."""
    has_many = cell.count("@") > 1 or (cell.count(",") > 1 and ";" not in cell)
    parts = re.split(r"[;,\n]" if has_many else r"[;\n]", cell)
    return [part.strip() for part in parts if part.strip()]
