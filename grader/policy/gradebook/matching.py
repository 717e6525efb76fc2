"""Finds each submission's row in the roster. A doubtful match is no match."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from grader.policy.gradebook.roster import Person, Roster
from grader.policy.people import login_key, name_keys
from grader.results.model import Listing, Receipt, SubmissionResult
from grader.support.text import one_line

_CANVAS_DUMMY = "Student, Test"


class _Index:
    def __init__(self, roster: Roster) -> None:
        self._system = roster.system
        self._ids = {person.lms_id: person for person in roster.people}
        self._logins: dict[str, set[Person]] = defaultdict(set)
        self._names: dict[str, set[Person]] = defaultdict(set)
        for person in roster.people:
            for login in map(login_key, person.logins):
                self._logins[login].add(person)
                self._logins[login.partition("@")[0]].add(person)
            for key in name_keys(person.name):
                self._names[key].add(person)

    def candidates(self, submission: SubmissionResult) -> tuple[set[Person], bool]:
        """The rows that fit, and whether only the name says so."""
        receipt = submission.receipt or Receipt("plain")
        if receipt.system == self._system:  # a namesake with another id is someone else
            return self._with_id(receipt.lms_id or ""), False
        is_plain = receipt.system == "plain"
        logins = [submission.student] if is_plain else receipt.logins
        found = {person for login in logins for person in self._logins.get(login_key(login), ())}
        if is_plain and self._system == "canvas":  # Moodle's numbers are not the students' own
            found |= self._with_id(submission.student)
        if found:
            return found, False
        named = {person for key in name_keys(submission.student) for person in self._names.get(key, ())}
        if receipt.logins and any(person.logins for person in named):
            return set(), False  # both have logins, and they differ
        return named, True

    def _with_id(self, lms_id: str) -> set[Person]:
        person = self._ids.get(login_key(lms_id))
        return {person} if person else set()


def absent_from(
    roster: Roster | None, submissions: Sequence[SubmissionResult]
) -> dict[str, tuple[str, Sequence[str]]]:
    """For a `Directory`: by a label, the name and logins of each one whom no submission was matched to."""
    rows = {submission.listing.row for submission in submissions if submission.listing}
    people = roster.people if roster else ()
    return {
        f"{person}, who has no submission": (person.name, person.logins)
        for person in people
        if person.row not in rows
    }


def match_roster(
    submissions: Sequence[SubmissionResult], roster: Roster | None
) -> tuple[list[SubmissionResult], list[str]]:
    """The submissions with their listings, and what an instructor should know about the matching."""
    if roster is None:
        return [replace(submission, listing=None) for submission in submissions], []
    index = _Index(roster)
    candidates = [index.candidates(submission) for submission in submissions]
    claims = Counter(person for people, by_name in candidates for person in people if not by_name)
    name_claims = Counter(person for people, _ in candidates for person in people)
    matched, notices, strangers, named = [], [], [], []
    for submission, (people, is_by_name) in zip(submissions, candidates, strict=True):
        listing = None
        if not people:
            strangers.append(submission.id)
        elif doubt := _doubt(people, name_claims if is_by_name else claims):
            notices.append(f"{submission.id} {doubt}, so its grade is not written")
        else:
            (person,) = people
            listing = _listing(person, roster.system, is_by_name)
            if is_by_name:
                named.append(f"{submission.id} as {person}")
        matched.append(replace(submission, listing=listing))
    return matched, notices + _overview(roster, name_claims, strangers, named)


def _doubt(people: set[Person], claims: Counter[Person]) -> str | None:
    """Why these rows are no match. `claims` counts the submissions that fit each row."""
    if len(people) > 1:
        return f"could be {' or '.join(sorted(map(str, people)))} on the roster"
    (person,) = people
    if claims[person] > 1:
        return f"is not the only submission that fits {person}"
    return None


def _listing(person: Person, system: str, is_by_name: bool) -> Listing:
    logins = [one_line(login) for login in person.logins]
    if system == "canvas":
        logins.append(one_line(person.lms_id))
    email = person.email and one_line(person.email)
    return Listing(person.row, one_line(person.name), email, tuple(logins), person.submitted, is_by_name)


def _overview(
    roster: Roster, claimed: Container[Person], strangers: list[str], named: list[str]
) -> list[str]:
    absent = [person for person in roster.people if person not in claimed and person.name != _CANVAS_DUMMY]
    drafts = [person for person in roster.people if person.is_draft and person in claimed]
    lists = (
        ("Not on the roster", strangers),
        ("Did not submit", list(map(str, absent))),
        ("Matched by name alone", named),
        ("Graded, but still a draft in Moodle", list(map(str, drafts))),
    )
    return [f"{title} ({len(names)}): {'; '.join(names)}" for title, names in lists if names]
