"""Reads a class's download: a folder, a zip or a tar file."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.intake.archives import ARCHIVE_SUFFIX, Allowance, is_archive, list_archive
from grader.intake.entries import Entry, package_folders, up_to_limit, walk
from grader.intake.layouts import LayoutName
from grader.intake.layouts.delivery import Delivery
from grader.intake.layouts.recognise import sort_download
from grader.intake.reception import Choice, Reception, account_for
from grader.intake.submission import Submission
from grader.intake.wanted import Wanted
from grader.intake.zip_names import NameReader
from grader.results.provenance import InputFile
from grader.support.errors import UsageError
from grader.support.filenames import is_source
from grader.support.text import one_line, require_encoding

Chooser = Callable[[Sequence[Submission]], Mapping[str, Choice]]
"""Given everyone's latest attempt, says by id whose is to be replaced, and with what."""

_Received = tuple[Submission, list[InputFile]]
_NOBODYS = "not a submission"


class Intake(NamedTuple):
    """A download, sorted by student. `ignored` has the paths that are nobody's, and `files` has them all."""

    submissions: list[Submission]
    ignored: list[str]
    layout: LayoutName
    files: list[InputFile]
    ids: dict[str, str]
    """By each delivery's key."""
    notice: str | None = None
    """For the instructor, if the encoding of the names in a zip is a guess."""


def read_download(
    path: Path,
    wanted: Wanted,
    output_folder: Path,
    layout: LayoutName,
    choose: Chooser | None,
    known_ids: Mapping[str, str],
    encoding: str | None = None,
) -> Intake:
    """Raises UsageError if it cannot be read, or holds no submissions.

    `known_ids` are the `ids` of an earlier intake, so that each student keeps theirs. `encoding` is that of
    the names in a zip that are not Unicode. It does not apply to students' own archives.
    """
    if encoding is not None:
        require_encoding(encoding)
    names = NameReader(encoding)
    with ExitStack() as files:
        is_packed = not path.is_dir() and is_archive(path.name)
        entries = _archive(path, files, names) if is_packed else _folder(path, output_folder)
        name = ARCHIVE_SUFFIX.sub("", path.resolve().name)
        layout, students = sort_download(entries, wanted, layout, is_packed, known_ids, name)
        if not students:
            raise UsageError(
                f"{path} holds no submissions. It needs a subfolder or a source file for each student"
            )
        received = _receive_all(students, wanted, choose)

    others = _nobodys(entries, students)
    namesakes = Counter(submission.student for submission, _ in received.values())
    return Intake(
        [
            _with_notes(submission, students[id_][0], layout, namesakes[submission.student] > 1)
            for id_, (submission, _) in received.items()
        ],
        sorted((file.path for file in others if not file.is_clutter), key=str.casefold),
        layout,
        [*(file for _, own in received.values() for file in own), *others],
        {attempts[0].key: id_ for id_, attempts in students.items()},
        names.notice,
    )


def _receive_all(
    students: Mapping[str, list[Delivery]], wanted: Wanted, choose: Chooser | None
) -> dict[str, _Received]:
    """Everyone's latest attempt, in the order of their ids, or what staff have chosen in its place."""

    def receive(id_: str, choice: Choice | None) -> _Received:
        with ExitStack() as archives:
            return Reception(students[id_], wanted, archives).receive(choice)

    received = {id_: receive(id_, None) for id_ in sorted(students, key=lambda id_: (id_.casefold(), id_))}
    if choose:
        choices = choose([submission for submission, _ in received.values()])
        for id_, (submission, _) in received.items():
            if submission.id in choices:
                received[id_] = receive(id_, choices[submission.id])
    return received


def _nobodys(entries: Sequence[Entry], students: Mapping[str, list[Delivery]]) -> list[InputFile]:
    owned = {
        entry.origin
        for attempts in students.values()
        for attempt in attempts
        for entry in (*attempt.entries, *attempt.records)
    }
    unowned = (entry for entry in entries if entry.origin not in owned)
    return list(dict.fromkeys(account_for(unowned, None, _NOBODYS)))


def _with_notes(
    submission: Submission, first: Delivery, layout: LayoutName, has_namesake: bool
) -> Submission:
    notes = list(submission.notes)
    if first.receipt.system != layout.value:
        notes.append(f"not named as in a {layout.value} download, so its own name stands for the student")
    if has_namesake:
        name = first.entries[0].origin if first.receipt.system == "plain" else submission.id
        notes.append(f"shares its name with another submission; this one is {one_line(name)}")
    return replace(submission, notes=tuple(notes))


def _archive(path: Path, files: ExitStack, names: NameReader) -> list[Entry]:
    """It is the instructor's own, so only what students put inside it is limited."""
    try:
        return list_archive(files.enter_context(path.open("rb")), Allowance(math.inf, math.inf), files, names)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror or error}. Download it again") from None


def require_apart(path: Path, output_folder: Path) -> None:
    """Raise UsageError if the reports would land in the download itself, or in a student's folder."""
    output = output_folder.resolve()
    if not output.is_relative_to(path.resolve()):
        return
    holder = path.joinpath(*output.relative_to(path.resolve()).parts[:1])
    files = (file for file in holder.rglob("*") if file.name != "feedback.zip")
    if holder == path or any(is_source(file) or is_archive(file.name) for file in files):
        raise UsageError(
            f"the reports would land among the submissions in {output_folder}. Choose another --out"
        )


def _folder(path: Path, output_folder: Path) -> list[Entry]:
    if not path.is_dir():
        return list(walk(path, path.name))
    require_apart(path, output_folder)
    try:
        children = sorted(path.iterdir())
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    children = [child for child in children if not output_folder.resolve().is_relative_to(child.resolve())]
    may_hold_the_class = sum(child.is_dir() for child in children) == 1
    packages = package_folders([child.name for child in children])
    entries: list[Entry] = []
    for child in children:
        below = walk(child, child.name, is_packages=child.name in packages)
        entries += below if may_hold_the_class else up_to_limit(below)
    return entries
