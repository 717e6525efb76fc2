"""Reads the work that is to be compared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.intake.choice import folder_entries, own_files
from grader.intake.entries import Entry, NotGradableError
from grader.intake.submission import Sources, Submission, read_source, require_modest
from grader.intake.wanted import Wanted
from grader.results.model import Status
from grader.support.filenames import is_source
from grader.support.files import files_at, require_path
from grader.support.text import decode_text, one_line


@dataclass(frozen=True)
class Work:
    """One submission's text, by file."""

    id: str
    names: tuple[str, ...]
    """Whatever its authors are known by."""
    sources: Mapping[str, str]
    submitted: str | None = None
    """When it was handed in, as the LMS wrote it."""


@dataclass(frozen=True)
class AnySource(Wanted):
    """The files that would be graded, or else every source, since ungradable work may be copied too."""

    graded: Wanted | None = None

    def _choose(self, files: Sequence[Entry], is_loose: bool) -> Sources:
        sources = [file for file in files if is_source(file.path)]
        try:
            if self.graded:
                return self.graded.choose(files, is_loose)
        except NotGradableError:
            if not sources:
                raise
        if not sources:
            raise NotGradableError(Status.MISSING, "it has no file of source code")
        originals: dict[str, bytes] = {}
        for file in sources:
            originals[str(file.path)] = read_source(file)
            require_modest(sum(map(len, originals.values())))
        return Sources(str(sources[0].path), Path(), originals, {file.origin for file in sources})

    def is_attempt(self, file: Entry) -> bool:
        """As the assignment says."""
        return bool(self.graded and self.graded.is_attempt(file))

    def read_own(self, path: Path) -> Sources:
        """In a folder."""
        return self.choose(own_files(folder_entries(path)))

    def repair(self, file: Path, name: str, others: Sequence[Entry]) -> Sources:
        """What a student handed in is compared, and never what staff made of it."""
        return self.choose(others)


def works_among(submissions: Iterable[Submission], unread: dict[str, str], prefix: str = "") -> list[Work]:
    """Any that has no files goes into `unread`, with the reason."""
    works = []
    for one in submissions:
        if not isinstance(one.work, Sources):
            unread[prefix + one.id] = one_line(str(one.work))
            continue
        receipt = one.receipt
        known = (receipt.lms_id, receipt.email, receipt.group, *receipt.logins) if receipt else ()
        sources = {one_line(name): decode_text(data) for name, data in one.work.originals.items()}
        names = tuple(filter(None, (one.id, one.student, *known)))
        works.append(Work(prefix + one.id, names, sources, receipt.submitted if receipt else None))
    return works


def texts_at(path: Path) -> dict[str, str]:
    """Of the sources in a folder, or of one file."""
    require_path(path)
    files = files_at(path, path.name)
    return {name: decode_text(data) for name, data in files.items() if is_source(Path(name))}
