"""Finds each submission's row in the roster. A doubtful match is no match."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.policy.gradebook.roster import Person, Roster
from grader.policy.people import letters, listed, login_key, may_be_named, name_keys, squeezed
from grader.results.model import SubmissionResult
from grader.results.provenance import Listing, Receipt
from grader.support.text import one_line

_CANVAS_DUMMY = "Student, Test"
_DIGITS_OF_A_STUDENT_NUMBER = 5


class Fit(NamedTuple):
    """The rows that fit someone."""

    people: set[Person]
    is_by_name: bool = False
    is_disputed: bool = False
    """Only a number fits, and the name beside it is another's."""

    @property
    def person(self) -> Person | None:
        """None unless there is no doubt."""
        return next(iter(self.people)) if len(self.people) == 1 and not self.is_disputed else None


class RosterIndex:
    """Looks people up by id, login or name."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._ids = {login_key(person.lms_id): person for person in roster.people}
        self._logins: dict[str, set[Person]] = defaultdict(set)
        self._names: dict[str, set[Person]] = defaultdict(set)
        for person in roster.people:
            for login in map(login_key, person.logins):
                self._logins[login].add(person)
                self._logins[login.partition("@")[0]].add(person)
            for key in name_keys(person.name):
                self._names[key].add(person)

    def fit(self, submission: SubmissionResult) -> Fit:
        """By the LMS's own id if the download has it, or else by a login, or else by the name."""
        receipt, name = submission.receipt or Receipt("plain"), submission.student
        if receipt.lms_id and receipt.system == self._roster.system and self._roster.shares_ids_with_download:
            people = self.with_id(receipt.lms_id)
            if receipt.system == "moodle" and name.isdigit() and not self._named(name):
                return Fit(people, is_disputed=bool(people))  # a group that is called by a number
            return self._by_number(people, name)  # a namesake is someone else
        if submission.handed_in_as:
            return self.fit_written(name, receipt.logins)
        if receipt.system == "plain":
            return self._fit_folder(name, receipt.logins)
        if (fit := self._by_logins(receipt.logins, name, has_lms_ids=False)).people:
            return fit
        named = self._named(name)
        if receipt.logins and any(person.logins for person in named):
            return Fit(set())  # both have logins, and they differ
        return Fit(named, is_by_name=True)

    def fit_written(self, name: str, logins: Sequence[str]) -> Fit:
        """For someone whom staff have written down. The `name` may be a login too."""
        fit = self._by_logins([name, *logins], name, has_lms_ids=True)
        return fit if fit.people else Fit(self._named(name), is_by_name=True)

    def with_id(self, lms_id: str) -> set[Person]:
        """The one row with that number of the LMS's, or none."""
        person = self._ids.get(login_key(lms_id))
        return {person} if person else set()

    def _fit_folder(self, name: str, logins: Sequence[str]) -> Fit:
        """What follows the prefix of `hw5-2026001` is a student's number. That of `team-1` is not."""
        logins = [
            login for login in logins if not login.isdigit() or len(login) >= _DIGITS_OF_A_STUDENT_NUMBER
        ]
        if (whole := self.fit_written(name, ())).people:
            return whole
        return self._by_logins(logins, name="", has_lms_ids=False)

    def _by_logins(self, logins: Iterable[str], name: str, has_lms_ids: bool) -> Fit:
        by_word: set[Person] = set()
        by_number: set[Person] = set()
        for key in map(login_key, logins):
            (by_number if key.isdigit() else by_word).update(self._logins.get(key, ()))
            if has_lms_ids and self._roster.system == "canvas":  # Moodle's numbers are not the students' own
                by_number |= self.with_id(key)
        if not by_word:
            return self._by_number(by_number, name)
        return Fit(by_word if has_lms_ids else by_word | by_number)

    def _by_number(self, people: set[Person], name: str) -> Fit:
        if namesakes := self._named(name):
            agreeing = people & namesakes
        else:
            agreeing = {person for person in people if _may_be(name, person)}
        return Fit(agreeing) if agreeing else Fit(people, is_disputed=bool(people))

    def _named(self, name: str) -> set[Person]:
        return {person for key in name_keys(name) for person in self._names.get(key, ())}


def _may_be(name: str, person: Person) -> bool:
    return may_be_named(name, person.name) or letters(name) == letters(person.alias)


@dataclass
class Matching:
    """The submissions with their listings, and what is left over on each side."""

    submissions: list[SubmissionResult]
    notices: list[str] = field(default_factory=list)
    questions: dict[str, str] = field(default_factory=dict)
    """By id, why a person must say whose it is."""
    absent: list[Person] = field(default_factory=list)
    """Those whom no submission is matched to."""
    unplaced: list[str] = field(default_factory=list)
    """The ids of the submissions that could yet be the work of someone absent."""
    renamed: list[str] = field(default_factory=list)
    """The ids of those matched by number under a name that is only like the roster's, as a group's may be."""


def match_roster(submissions: Sequence[SubmissionResult], roster: Roster | None) -> Matching:
    """Without a roster, nobody has a listing."""
    if roster is None:
        return Matching([replace(submission, listing=None) for submission in submissions])
    fits = list(map(RosterIndex(roster).fit, submissions))
    sure_claims = Counter(fit.person for fit in fits if fit.person and not fit.is_by_name)
    claims = Counter(person for fit in fits if not fit.is_disputed for person in fit.people)
    matching, strangers, named = Matching([]), [], []
    for submission, fit in zip(submissions, fits, strict=True):
        listing = None
        if fit.is_disputed:
            matching.questions[submission.id] = _question(fit)
        elif not fit.people:
            strangers.append(submission.id)
        elif doubt := _doubt(fit.people, claims if fit.is_by_name else sure_claims):
            matching.notices.append(f"{submission.id} {doubt}, so its grade is not written")
        else:
            (person,) = fit.people
            listing = listing_of(person, roster, fit.is_by_name)
            if fit.is_by_name:
                named.append(f"{submission.id} as {person}")
            elif _is_from_canvas(submission, roster) and not _is_spelt_as(submission.student, person):
                matching.renamed.append(submission.id)
        matching.submissions.append(replace(submission, listing=listing))
        # Canvas's number is always a student's, so one that its roster lacks has left the course.
        if not listing and (fit.people or not _is_from_canvas(submission, roster)):
            matching.unplaced.append(submission.id)

    rows = {one.listing.row for one in matching.submissions if one.listing}
    matching.absent = [one for one in roster.people if one.row not in rows and one.name != _CANVAS_DUMMY]
    absence = "Did not submit, unless unmatched work is theirs" if matching.unplaced else "Did not submit"
    lists = {
        "Not on the roster": strangers,
        absence: [str(person) for person in matching.absent if person not in claims],
        "Matched by name alone": named,
        "Not named as on the roster, so perhaps a group's": matching.renamed,
        "Graded, but still a draft in Moodle": [str(one) for one in claims if one.is_draft],
    }
    matching.notices += [*listed(lists), *_advice(roster, strangers)]
    return matching


def _is_spelt_as(name: str, person: Person) -> bool:
    """With its words in any order. Canvas's file may have only the number."""
    return name == person.lms_id or sorted(squeezed(name)) == sorted(squeezed(person.name))


def _is_from_canvas(submission: SubmissionResult, roster: Roster) -> bool:
    receipt = submission.receipt
    return bool(receipt and receipt.lms_id and receipt.system == roster.system == "canvas")


def _question(fit: Fit) -> str:
    return (
        f"its number is that of {_either(fit.people)} on the roster, but its name is not. "
        "It may be a group's. Say whose it is with --groups"
    )


def _either(people: Iterable[Person]) -> str:
    return " or ".join(sorted(map(str, people)))


def _doubt(people: set[Person], claims: Counter[Person]) -> str | None:
    """Why these rows are no match. `claims` counts the submissions that fit each row."""
    if len(people) > 1:
        return f"could be {_either(people)} on the roster"
    (person,) = people
    if claims[person] > 1:
        return f"is not the only submission that fits {person}"
    return None


def _advice(roster: Roster, strangers: Sequence[str]) -> list[str]:
    if strangers and roster.system == "brightspace" and not roster.name_columns:
        return [
            "Brightspace's download knows students only by name, and this roster has no names. "
            "Export it again with Last Name and First Name, or say whose each is with --groups"
        ]
    return []


def listing_of(person: Person, roster: Roster, is_by_name: bool = False) -> Listing:
    """What the results keep of a row."""
    logins = [*person.logins, person.lms_id] if roster.system == "canvas" else person.logins
    return Listing(
        row=person.row,
        name=one_line(person.name),
        email=person.email and one_line(person.email),
        logins=tuple(map(one_line, logins)),
        submitted=person.submitted,
        is_matched_by_name=is_by_name,
        section=person.section and one_line(person.section),
        extensions=tuple(map(one_line, person.extensions)),
        other_dates=tuple(map(one_line, person.other_dates)),
    )
