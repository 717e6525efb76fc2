"""What the instructor has given, besides the download."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.policy.file import CoursePolicy
from grader.policy.gradebook.roster import Roster
from grader.policy.groups.membership import Group


class Course(NamedTuple):
    """The policy, the roster and the groups, as they were read."""

    policy: CoursePolicy
    roster: Roster | None
    groups: Sequence[Group]
    encoding: str | None
    """The instructor's word on the tables that are not Unicode."""
    notices: Sequence[str]
    """About the reading of those."""
