"""Finds the submission that staff mean by an id, a login or a name. Where two fit, neither is guessed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from grader.results.model import SubmissionResult
from grader.support.errors import offer


def login_key(login: str) -> str:
    """A spreadsheet drops a number's leading zeros, and may add decimals or keep a guarding apostrophe."""
    login = unicodedata.normalize("NFC", login.strip().removeprefix("'").strip().casefold())
    number = re.fullmatch(r"0*([0-9]+)(?:[.,]0+)?", login)
    return number[1] if number else login


def name_keys(name: str) -> set[str]:
    """Alike for "Example, Ada", "Ada Example", "ada-example" and Canvas's "exampleada"."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    last, _, first = letters.partition(",")
    return {"".join(filter(str.isalnum, spelling)) for spelling in (last + first, first + last)} - {""}


def logins_of(submission: SubmissionResult) -> set[str]:
    """Those from the download and the roster, and the LMS's id, each as `login_key` spells it."""
    receipt, listing = submission.receipt, submission.listing
    logins = (*(receipt.logins if receipt else ()), *(listing.logins if listing else ()))
    return {login_key(login) for login in (*logins, receipt and receipt.lms_id) if login}


class Directory:
    """`absent` has the name and logins of each one on the roster without a submission, by a label."""

    def __init__(
        self, submissions: Sequence[SubmissionResult], absent: Mapping[str, tuple[str, Sequence[str]]]
    ) -> None:
        self._by_id = {submission.id: submission for submission in submissions}
        self._by_login: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        people = [(one.id, [one.student, one.name], [one.id, *logins_of(one)]) for one in submissions]
        people += [(label, [name], list(logins)) for label, (name, logins) in absent.items()]
        for id_, names, logins in people:
            for login in logins:
                self._by_login[login_key(login)].add(id_)
            for key in set().union(*map(name_keys, names)):
                self._by_name[key].add(id_)

    def find(self, written: str) -> list[str]:
        """The ids that fit best. Someone who is absent counts only in making a name doubtful."""
        if written in self._by_id:
            return [written]
        named: Iterable[str] = (id_ for key in name_keys(written) for id_ in self._by_name.get(key, ()))
        found = self._by_login.get(login_key(written)) or set(named)
        return [] if found.isdisjoint(self._by_id) else sorted(found)

    def advice(self, written: str) -> str:
        """A suggestion of an id or a name that is spelled much like it, to end a message with."""
        return offer(written, [*self._by_id, *(submission.name for submission in self._by_id.values())])
