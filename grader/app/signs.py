"""The signs of which assignment some work is for: its path, its files' names, and the functions in them."""

import logging
import math
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.intake.archives import MAX_ARCHIVE_BYTES, Allowance, is_archive, list_archive
from grader.intake.choice import original_name
from grader.intake.entries import Entry, EntryKind, NotGradableError, is_clutter, walk
from grader.intake.submission import read_source
from grader.support.document import Document
from grader.support.errors import AssignmentError
from grader.support.filenames import is_source, plain_name
from grader.support.schema import as_list
from grader.support.text import decode_text

_MOST_ENTRIES = 20_000
_MOST_ARCHIVES = 30
_MOST_SOURCES = 200
_CLEAR_MAJORITY = 0.8
_FUNCTION = re.compile(r"\b(\w+)[ \t]*[:(]")
_log = logging.getLogger(__name__)


class _Candidate(NamedTuple):
    """An assignment, as far as its assignment.yaml tells. Its reference is not run."""

    folder: Path
    files: frozenset[str] = frozenset()
    """Those that it asks for, in lower case."""
    parts: frozenset[str] = frozenset()


def pointed_to(work: Path, course: Path, choices: Mapping[str, Path], is_class: bool) -> list[Path]:
    """One assignment's folder if the signs agree, several if they do not, and none if there are no signs."""
    candidates = list(map(_candidate, choices.values()))
    by_path = _by_path(work, course, candidates)
    by_files = _by_files(work, candidates, is_class)
    _log.info("the path points to %s, and the files to %s", _names(by_path), _names(by_files))
    return [candidate.folder for candidate in _together(by_path, by_files)]


def has_functions_of(work: Path, assignment_folder: Path) -> bool:
    """Whether it has most of that assignment's functions, whatever its files are called."""
    return bool(_by_files(work, [_candidate(assignment_folder)._replace(files=frozenset())], is_class=False))


def _candidate(folder: Path) -> _Candidate:
    """A mistake in one assignment does not stand in another's way."""
    try:
        keys = Document(folder / ASSIGNMENT_FILE).data
        parts = {str(part["id"]) for part in keys["parts"]} - {"main"}  # which any program has
        files = frozenset(str(name).lower() for name in as_list(keys["submission"]))
        return _Candidate(folder, files, frozenset(parts))
    except (AssignmentError, LookupError, TypeError):
        return _Candidate(folder)


def _names(candidates: Iterable[_Candidate]) -> str:
    return " or ".join(candidate.folder.name for candidate in candidates) or "none"


def _together(one: Sequence[_Candidate], other: Sequence[_Candidate]) -> list[_Candidate]:
    """What two signs agree on. If that is nothing, all that either points to."""
    return [candidate for candidate in one if candidate in other] or [*one, *other]


def _by_path(work: Path, course: Path, candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Those that the path names, as in submissions/hw2/ada, or "CS101 hw2 submissions.zip"."""
    whole, course = work.resolve(), course.resolve()
    inside = whole.relative_to(course) if whole.is_relative_to(course) else work
    folders, last = {part.lower() for part in inside.parts}, inside.name.lower()
    if _by_name(inside, candidates):  # several may ask for a file that has the name of one of them
        last = ""
    by_name = {candidate.folder.name.lower(): candidate for candidate in candidates}
    in_last = [name for name in by_name if re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", last)]
    longest = [name for name in in_last if not any(name != other and name in other for other in in_last)]
    return [candidate for name, candidate in by_name.items() if name in folders or name in longest]


def _by_files(work: Path, candidates: Sequence[_Candidate], is_class: bool) -> list[_Candidate]:
    """Each source votes. A few strays neither decide for a class, nor make it doubtful."""
    with ExitStack() as archives:
        sources = islice((file for file in _files_in(work, archives) if is_source(file.path)), _MOST_SOURCES)
        signs = {
            file: _together(_by_name(file.path, candidates), _by_functions(file, candidates))
            for file in sources
        }
    voters = [file for file in signs if signs[file]]
    if is_class and len(voters) < _silent_students(signs):
        return []
    votes = Counter(candidate for file in voters for candidate in signs[file])
    leaders = [candidate for candidate in candidates if votes[candidate] >= _CLEAR_MAJORITY * len(voters) > 0]
    return leaders or [candidate for candidate in candidates if votes[candidate]]


def _silent_students(signs: Mapping[Entry, Sequence[_Candidate]]) -> int:
    """About how many have no file with a sign. A student has a folder, or is a file at the class's top."""
    if not signs:
        return 0
    top = PurePosixPath(posixpath.commonpath([str(file.path.parent) for file in signs]))
    owners = {file: file.path.relative_to(top).parts[0] for file in signs}
    return len(set(owners.values()) - {owners[file] for file in signs if signs[file]})


def _by_name(file: PurePath, candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Those that ask for a file of this name. An LMS may have put a student's name before it."""
    name = plain_name(file).name.lower()
    asked = {name for candidate in candidates for name in candidate.files} - {""}
    for wanted in sorted(asked, key=len, reverse=True):
        if any(re.search(rf"(^|[ _-]){re.escape(wanted)}$", one) for one in (name, original_name(name))):
            return [candidate for candidate in candidates if wanted in candidate.files]
    return []


def _by_functions(file: Entry, candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Those with most of their parts in the file, and any that has all of the same parts too.

    Half of a later lab looks just like the whole of the lab that it builds on.
    """
    try:
        functions = set(_FUNCTION.findall(decode_text(read_source(file))))
    except NotGradableError:
        return []
    present = [one.parts & functions for one in candidates]
    telling = [
        found for one, found in zip(candidates, present, strict=True) if 2 * len(found) > len(one.parts)
    ]
    return [one for one in candidates if any(found <= one.parts for found in telling)]


def _files_in(work: Path, archives: ExitStack) -> list[Entry]:
    """Enough of them to tell by. What cannot be opened is passed over here, and reported in grading."""
    files = list(islice(walk(work, work.name or "work"), _MOST_ENTRIES))
    opened = 0
    for file in files:  # it grows, since a download holds its students' own archives
        if opened < _MOST_ARCHIVES and file.is_file and is_archive(file.parts[-1]):
            opened += 1
            with suppress(OSError, NotGradableError):
                if file is files[0]:
                    members = list_archive(
                        archives.enter_context(work.open("rb")), Allowance(math.inf, math.inf), archives
                    )
                else:
                    members = list_archive(BytesIO(file.read(MAX_ARCHIVE_BYTES)), Allowance(), archives)
                files += [member.at(*file.parts, *member.parts) for member in members]
    return [file for file in files if file.kind is not EntryKind.FOLDER and not is_clutter(file.parts[-1])]
