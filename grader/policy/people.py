"""Finds whom staff mean by an id, a login, a name or a group. Where two fit, neither is guessed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.results.model import SubmissionResult
from grader.support.errors import offer
from grader.support.text import one_line

_LETTERS_OF_A_TELLING_WORD = 3


def login_key(login: str) -> str:
    """A spreadsheet drops a number's leading zeros, and may add decimals or keep a guarding apostrophe."""
    login = unicodedata.normalize("NFC", login.strip().removeprefix("'").strip().casefold())
    number = re.fullmatch(r"0*([0-9]+)(?:[.,]0+)?", login)
    return number[1] if number else login


def squeezed(name: str) -> str:
    """Only its letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def letters(name: str) -> str:
    """As `squeezed`, without the digits."""
    return "".join(filter(str.isalpha, squeezed(name)))


def name_keys(name: str) -> set[str]:
    """Alike for "Example, Ada", "Ada Example", "ada-example" and Canvas's "exampleada"."""
    last, _, first = name.partition(",")
    return {squeezed(last + first), squeezed(first + last)} - {""}


def may_be_named(written: str, known: str) -> bool:
    """Whether a name beside a number could be the `known` one. People change one part of their name."""
    spelling = letters(written)
    words = [letters(word) for word in re.split(r"[\s,.-]+", known) if letters(word)]
    if not spelling or all(word in spelling for word in words):
        return True
    return any(len(word) >= _LETTERS_OF_A_TELLING_WORD and word in spelling for word in words)


def listed(lists: Mapping[str, Sequence[str]]) -> list[str]:
    """A notice for each title that has names under it."""
    return [
        one_line(f"{title} ({len(names)}): {'; '.join(names)}") for title, names in lists.items() if names
    ]


def logins_of(submission: SubmissionResult) -> set[str]:
    """Those from the download and the roster, and the LMS's id, each as `login_key` spells it."""
    receipt, listing = submission.receipt, submission.listing
    logins = (*(receipt.logins if receipt else ()), *(listing.logins if listing else ()))
    return {login_key(login) for login in (*logins, receipt and receipt.lms_id) if login}


class Named(NamedTuple):
    """Whom some words name: nobody, one student, or all the members of a group."""

    ids: list[str]
    is_group: bool = False


class AmbiguousNameError(ValueError):
    """Some words could mean several students or groups."""


class Directory:
    """The whole class. Those who handed in nothing are in it too, if there is a roster."""

    def __init__(self, submissions: Sequence[SubmissionResult]) -> None:
        self._by_id = {submission.id: submission for submission in submissions}
        self._by_login: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._groups: dict[str, set[str]] = defaultdict(set)
        self._members: dict[str, list[str]] = defaultdict(list)
        self._sharers: dict[str, list[str]] = defaultdict(list)
        for one in submissions:
            for login in (login_key(one.id), *logins_of(one)):
                self._by_login[login].add(one.id)
            for key in name_keys(one.student) | name_keys(one.name):
                self._by_name[key].add(one.id)
            self._sharers[one.work_id].append(one.id)
            if one.group:
                self._members[one.group].append(one.id)
                self._groups[squeezed(one.group)].add(one.group)

    def find(self, written: str) -> Named:
        """Raises AmbiguousNameError. A group goes by its name, or by its work's id in the download."""
        written = written.strip()
        if written in self._by_id:
            return Named([written])
        if written in self._sharers:
            return Named(self._sharers[written], is_group=True)
        groups = {written} if written in self._members else self._groups.get(squeezed(written), set())
        people = self._by_login.get(login_key(written)) or self.with_name(written)
        if len(people) + len(groups) > 1:
            works = (self._by_id[self._members[group][0]].work_id for group in sorted(groups))
            choices = " or ".join([*map(self._label, sorted(people)), *works])
            raise AmbiguousNameError(f"'{written}' could be {choices}. Write one of these ids")
        if groups:
            return Named(self._members[min(groups)], is_group=True)
        return Named(list(people))

    def with_name(self, name: str) -> list[str]:
        """The ids of all who have it."""
        return sorted({id_ for key in name_keys(name) for id_ in self._by_name.get(key, ())})

    def sharing(self, ids: Sequence[str]) -> list[str]:
        """Everyone whose work is the one hand-in that theirs is."""
        return list(dict.fromkeys(other for id_ in ids for other in self._sharers[self._by_id[id_].work_id]))

    def is_absent(self, id_: str) -> bool:
        """Whether they are on the roster, and have handed in nothing."""
        return self._by_id[id_].is_absent

    def advice(self, written: str) -> str:
        """A suggestion of an id or a name that is spelled much like it, to end a message with."""
        names = (submission.name for submission in self._by_id.values())
        return offer(written, [*self._by_id, *names, *self._members])

    def _label(self, id_: str) -> str:
        return f"{id_}, who has no submission" if self.is_absent(id_) else id_
