"""Turns one student's attempts into a submission, and says what became of each of their files."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from grader.intake.archives import unpack_all
from grader.intake.choice import own_files
from grader.intake.entries import Entry, EntryKind, NotGradableError, is_clutter, listing, needs_review
from grader.intake.layouts.delivery import Delivery
from grader.intake.submission import MAX_FILE_BYTES, Sources, Submission
from grader.intake.unopened import locked_files, unrelated_archives
from grader.intake.wanted import Wanted
from grader.results.model import Status
from grader.results.provenance import CLUTTER, EarlierAttempt, InputFile, Receipt, Replacement
from grader.support.differences import difference
from grader.support.errors import UsageError
from grader.support.filenames import is_source
from grader.support.text import count, one_line

Choice = int | Path
"""What staff want graded in place of the latest attempt: an earlier one's number, or a repaired file."""

_Work = Sources | NotGradableError
"""An attempt's files, or why there are none to grade."""

_EARLIER_ATTEMPTS_KEPT = 3
_MOST_FILES_HASHED = 100
_NEVER_READ = {EntryKind.LINK: "a link", EntryKind.PACKAGES: "installed packages"}


class Reception:
    """Archives stay open until `files` closes."""

    def __init__(self, attempts: Sequence[Delivery], wanted: Wanted, files: ExitStack) -> None:
        self._is_ordered = len(attempts) == 1 or (
            len({attempt.order for attempt in attempts} - {None}) == len(attempts)
        )
        self._attempts = sorted(attempts, key=lambda attempt: attempt.order or 0)
        self._wanted, self._files = wanted, files
        self._unpacked: dict[int, list[Entry]] = {}

    def receive(self, choice: Choice | None) -> tuple[Submission, list[InputFile]]:
        """The latest attempt, or staff's choice. Raises UsageError if that choice cannot be followed."""
        total, latest = len(self._attempts), self._attempts[-1]
        number = choice if isinstance(choice, int) else total
        id_ = one_line(latest.id)
        if number > total:
            raise UsageError(
                f"the policy asks for attempt {number} of {id_}, who has {count(total, 'attempt')}"
            )
        handed_in = self._handed_in()
        work, replacement = self._with_advice(handed_in), None
        if choice is not None:
            work, replacement = self._replaced(choice, handed_in)
        receipt = self._receipt(number, work)
        notes = (f"has {total} attempts; this is number {number}",) if total > 1 else ()
        earlier = tuple(self._earlier(number, work))
        submission = Submission(id_, one_line(latest.student), work, notes, receipt, replacement, earlier)
        return submission, list(dict.fromkeys(self._account(id_, number, work)))

    def _handed_in(self) -> _Work:
        work = self._open(len(self._attempts))  # in any case, so that its archives' files are accounted for
        if not self._is_ordered:
            return needs_review(f"cannot tell which of {len(self._attempts)} attempts is the latest")
        return work

    def _earlier(self, graded: int, work: _Work) -> Iterator[EarlierAttempt]:
        if not isinstance(work, Sources):
            return
        for number in range(1, graded)[-_EARLIER_ATTEMPTS_KEPT:]:
            if isinstance(before := self._open(number), Sources):
                yield EarlierAttempt(number, tuple(_difference(before, work, f"attempt {number}")))

    def _with_advice(self, latest: _Work) -> _Work:
        """If the latest attempt cannot be graded, its reason names the last one that can."""
        if isinstance(latest, Sources) or not self._is_ordered:
            return latest
        earlier = range(1, len(self._attempts))
        if usable := [number for number in earlier if isinstance(self._open(number), Sources)]:
            return needs_review(f"{latest}. Attempt {usable[-1]} can be graded, as a replacement")
        return latest

    def _replaced(self, choice: Choice, handed_in: _Work) -> tuple[_Work, Replacement]:
        work: _Work
        if isinstance(choice, Path):
            work = self._repair(choice, handed_in)
            attempt, repair = None, hashlib.sha256(choice.read_bytes()).hexdigest()
        else:
            work = self._open(choice)
            attempt, repair = choice, None
        replaced = _digest(handed_in, self._attempts[-1])
        return work, Replacement(attempt, repair, replaced, tuple(_difference(handed_in, work, "latest")))

    def _receipt(self, number: int, work: _Work) -> Receipt:
        """That attempt's, safe to print. The page's name is the latest attempt's, whichever is graded."""
        stated, latest = self._attempts[number - 1].receipt, self._attempts[-1]
        return replace(
            stated,
            logins=tuple(map(one_line, stated.logins)),
            email=stated.email and one_line(stated.email),
            submitted=stated.submitted and one_line(stated.submitted),
            attempt=number,
            attempts=len(self._attempts),
            page_name=latest.receipt.page_name and one_line(latest.receipt.page_name).replace("\\", "_"),
            digest=_digest(work, latest),
        )

    def _entries(self, number: int) -> list[Entry]:
        if number not in self._unpacked:
            unpacked = list(unpack_all(self._attempts[number - 1].entries, self._files))
            # As in unzip, a path that climbs out stays where it is.
            self._unpacked[number] = [
                entry.at(*(part for part in entry.parts if part != "..")) for entry in unpacked
            ]
        return self._unpacked[number]

    def _own_files(self, number: int) -> tuple[list[Entry], list[Entry]]:
        """That attempt's files, and the archives beside its sources that are passed over."""
        entries = self._entries(number)
        has_source = any(
            entry.is_file and not entry.is_clutter and is_source(entry.path) for entry in entries
        )
        unrelated = unrelated_archives(entries, self._wanted) if has_source else []
        return own_files([entry for entry in entries if entry not in unrelated]), unrelated

    def _open(self, number: int) -> _Work:
        attempt = self._attempts[number - 1]
        try:
            files, unrelated = self._own_files(number)
            if not files and attempt.receipt.system != "plain":
                return NotGradableError(
                    Status.MISSING, f"no file was handed in. It should be {self._wanted.name}"
                )
            top = attempt.top
            sources = self._wanted.choose(files, bool(top and top.is_loose and is_source(top.path)))
            locked = locked_files(
                [file for file in files if file.origin not in sources.origins], self._wanted
            )
            sources.notes += _passed_over(self._entries(number), unrelated, locked)
            return sources
        except NotGradableError as error:
            return NotGradableError(error.status, str(error))  # without its traceback, which holds the files

    def _repair(self, file: Path, handed_in: _Work) -> Sources:
        """It stands where the student's own file stood, so it can include the student's others."""
        others: list[Entry] = []
        with suppress(NotGradableError):
            entries = self._entries(len(self._attempts))
            others = own_files([entry for entry in entries if entry.kind is not EntryKind.UNOPENED_ARCHIVE])
        name = handed_in.name if isinstance(handed_in, Sources) else self._wanted.name
        try:
            return self._wanted.repair(file, name, others)
        except NotGradableError as error:
            raise UsageError(f"the repaired file {file} cannot be graded: {error}") from None

    def _account(self, id_: str, graded: int, work: _Work) -> Iterator[InputFile]:
        used = work.origins if isinstance(work, Sources) else set()
        for number in sorted(range(1, len(self._attempts) + 1), key=lambda number: number != graded):
            attempt = self._attempts[number - 1]
            yield from (
                InputFile(one_line(entry.origin), id_, "the LMS's record") for entry in attempt.records
            )
            unused = "not used" if number == graded else f"attempt {number}, not used"
            unpacked = self._unpacked.get(number, ()) if number == graded else ()
            archives = {entry.origin for entry in unpacked if entry.kind is EntryKind.FOLDER}
            for entry in (*attempt.entries, *unpacked):
                if entry.origin in used and number == graded:
                    yield InputFile(one_line(entry.origin), id_, "graded")
                else:
                    yield from account_for([entry], id_, "unpacked" if entry.origin in archives else unused)


def account_for(entries: Iterable[Entry], owner: str | None, use: str) -> Iterator[InputFile]:
    """Clutter such as .git is named once, not file by file."""
    for entry in entries:
        depth = next((depth for depth, part in enumerate(entry.parts, start=1) if is_clutter(part)), 0)
        if depth:
            origin = entry.origin.rsplit("/", len(entry.parts) - depth)[0]
            yield InputFile(one_line(origin), owner, CLUTTER)
        elif entry.kind is not EntryKind.FOLDER:
            yield InputFile(one_line(entry.origin), owner, _NEVER_READ.get(entry.kind, use))


def _passed_over(
    entries: Sequence[Entry], unrelated: Sequence[Entry], locked: Sequence[Entry]
) -> Iterator[str]:
    if packages := [entry for entry in entries if entry.kind is EntryKind.PACKAGES and not entry.is_clutter]:
        yield f"passed over the installed packages in {listing(packages)}"
    for archive in unrelated:
        yield f"passed over an archive that does not look like the work ({archive.problem})"
    if locked:
        yield f"passed over files that cannot be read, and are no sources: {listing(locked)}"


def _digest(work: _Work, attempt: Delivery) -> str:
    """Work that cannot be graded has one too, so that staff hear when it changes under their decision."""
    if isinstance(work, Sources):
        return work.digest
    digest = hashlib.sha256()
    for entry in sorted(attempt.entries, key=lambda entry: entry.parts)[:_MOST_FILES_HASHED]:
        with suppress(OSError):
            digest.update(b"" if entry.is_clutter or not entry.is_file else entry.read(MAX_FILE_BYTES))
    return digest.hexdigest()


def _difference(before: _Work, after: _Work, called: str) -> Iterator[str]:
    if not isinstance(before, Sources) or not isinstance(after, Sources):
        return
    pairs = [(before.name, after.name)]
    pairs += [(name, name) for name in after.originals if name not in (before.name, after.name)]
    for old, new in pairs:
        texts = before.text(old) or "", after.text(new) or ""
        yield from difference(*texts, f"{old} ({called})", f"{new} (graded)")
