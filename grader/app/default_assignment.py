"""Works out which assignment is meant when none is named. Where that is in doubt, nothing is guessed."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.app.languages import LANGUAGES, USUAL_LANGUAGE
from grader.assignment.locate import ASSIGNMENT_FILE, assignments_in, bundled_course
from grader.intake.archives import ARCHIVE_SUFFIX, MAX_ARCHIVE_BYTES, Allowance, is_archive, list_archive
from grader.intake.choice import original_name
from grader.intake.entries import Entry, EntryKind, NotGradableError, is_clutter, walk
from grader.intake.submission import read_source
from grader.support.document import Document
from grader.support.errors import AssignmentError, UsageError
from grader.support.filenames import is_source, plain_name, suffix_of
from grader.support.text import decode_text

USUAL_ASSIGNMENT = "spider"

_MOST_ENTRIES = 20_000
_MOST_ARCHIVES = 30
_MOST_SOURCES_READ = 100
_CLEAR_MAJORITY = 0.8
_log = logging.getLogger(__name__)


class _Candidate(NamedTuple):
    folder: Path
    submission: str
    """In lower case."""
    parts: frozenset[str]
    suffixes: tuple[str, ...]


def default_assignment(work: Path | None) -> Path:
    """The course's only assignment, or the one that `work` points to by its path or its files.

    Outside a course, the bundled assignments stand in for one, and Spider is the answer if nothing points
    elsewhere. Otherwise doubt raises UsageError with the choices.
    """
    bundled = assignments_in(bundled_course())
    course = _course_of(work)
    own = assignments_in(course)
    if len(own) == 1:
        return next(iter(own.values()))

    choices = own or bundled
    likely = _pointed_to(work, course, choices) if work else []
    is_bundled_course = choices.keys() == bundled.keys()
    if work and not likely and not is_bundled_course:
        with ExitStack() as archives:
            likely = _by_file_names(_files_in(work, archives), _candidates(bundled))
    if len(likely) == 1:
        _log.info("%s points to the assignment in %s", work, likely[0].folder)
        return likely[0].folder
    if not likely and is_bundled_course:
        return choices[USUAL_ASSIGNMENT]

    names = ", ".join(dict.fromkeys([*(candidate.folder.name for candidate in likely), *own]))
    subject = f"which assignment {work} is for" if work else "which assignment is meant"
    raise UsageError(f"cannot tell {subject}. Name it with --assignment: {names}")


def _course_of(work: Path | None) -> Path:
    """The current folder, unless that is no course and the work lies in the submissions/ of one."""
    if work and not assignments_in(Path.cwd()):
        for folder in reversed([work.resolve(), *work.resolve().parents]):
            if folder.name == "submissions" and assignments_in(folder.parent):
                return folder.parent
    return Path.cwd()


def _pointed_to(work: Path, course: Path, choices: Mapping[str, Path]) -> list[_Candidate]:
    """One if the signs agree, several if they do not, and none if there are no signs."""
    candidates = _candidates(choices)
    by_path = _by_path(work, course, candidates)
    with ExitStack() as archives:
        files = _files_in(work, archives)
        by_name = _by_file_names(files, candidates)
        if by_path and by_name:
            return [one for one in by_path if one in by_name] or [*by_path, *by_name]
        if len(likely := by_path or by_name) == 1:
            return likely
        return _by_contents(files, likely or candidates) or likely


def _candidates(folders: Mapping[str, Path]) -> list[_Candidate]:
    """Nothing is loaded, so a mistake in one assignment does not stand in another's way."""
    candidates = []
    for folder in folders.values():
        try:
            keys = Document(folder / ASSIGNMENT_FILE).data
            parts = frozenset(str(part["id"]) for part in keys["parts"])
            suffixes = LANGUAGES[keys.get("language", USUAL_LANGUAGE)].suffixes
            candidates.append(_Candidate(folder, str(keys["submission"]).lower(), parts, suffixes))
        except (AssignmentError, LookupError, TypeError):
            candidates.append(_Candidate(folder, "", frozenset(), ()))
    return candidates


def _by_path(work: Path, course: Path, candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Those that the path names, as in submissions/hw2 or hw2.zip."""
    whole, course = work.resolve(), course.resolve()
    inside = whole.relative_to(course) if whole.is_relative_to(course) else work
    names = {ARCHIVE_SUFFIX.sub("", part).lower() for part in inside.parts}
    return [candidate for candidate in candidates if candidate.folder.name.lower() in names]


def _by_file_names(files: Iterable[Entry], candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Those that ask for a file of a name that is here. An LMS may have put a student's name before it."""
    asked = sorted({candidate.submission for candidate in candidates} - {""}, key=len, reverse=True)
    votes: Counter[str] = Counter()
    for file in files:
        name = plain_name(file.path).name.lower()
        for wanted in asked:
            if any(re.search(rf"(^|[ _-]){re.escape(wanted)}$", one) for one in (name, original_name(name))):
                votes[wanted] += 1
                break
    leaders = _leaders(votes, votes.total())
    return [candidate for candidate in candidates if candidate.submission in leaders]


def _by_contents(files: Iterable[Entry], candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Those whose parts' names are in the sources, as the names of functions are."""
    votes: Counter[str] = Counter()
    voters = 0
    for file in islice((file for file in files if is_source(file.path)), _MOST_SOURCES_READ):
        with suppress(NotGradableError):
            words = set(re.findall(r"\w+", decode_text(read_source(file))))
            fitting = [
                candidate.folder.name
                for candidate in candidates
                if suffix_of(file.path) in candidate.suffixes
                and 2 * len(candidate.parts & words) > len(candidate.parts)
            ]
            votes.update(fitting)
            voters += bool(fitting)
    leaders = _leaders(votes, voters)
    return [candidate for candidate in candidates if candidate.folder.name in leaders]


def _leaders(votes: Mapping[str, int], voters: int) -> Collection[str]:
    """A few students' stray files do not make a class doubtful."""
    return [name for name, count in votes.items() if count >= _CLEAR_MAJORITY * voters] or votes.keys()


def _files_in(work: Path, archives: ExitStack) -> list[Entry]:
    """Enough of them to tell by. What cannot be opened is passed over here, and reported in grading."""
    files = list(islice(walk(work, work.name), _MOST_ENTRIES))
    opened = 0
    for file in files:  # it grows, since a download holds its students' own archives
        if opened < _MOST_ARCHIVES and file.is_file and is_archive(file.parts[-1]):
            opened += 1
            with suppress(OSError, NotGradableError):
                is_download = file is files[0]
                stream = (
                    archives.enter_context(work.open("rb"))
                    if is_download
                    else BytesIO(file.read(MAX_ARCHIVE_BYTES))
                )
                files += list_archive(stream, Allowance(), archives)
    return [file for file in files if file.kind is not EntryKind.FOLDER and not is_clutter(file.parts[-1])]
