"""The ways in: a class's download, or a person's own file or folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from grader.intake.entries import NotGradableError
from grader.intake.layouts import LayoutName
from grader.intake.submission import Sources, Submission
from grader.intake.wanted import Wanted
from grader.support.filenames import plain_name
from grader.support.files import require_path
from grader.support.text import one_line

if TYPE_CHECKING:
    from grader.intake.download import Chooser, Intake


def find_submissions(
    path: Path,
    wanted: Wanted,
    output_folder: Path,
    layout: LayoutName = LayoutName.AUTO,
    choose: "Chooser | None" = None,
    known_ids: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> "Intake":
    """Each student's work in a folder or an archive. See `read_download`, which this loads on demand."""
    from grader.intake.download import read_download  # `check` has no need of archives and layouts

    require_path(path)
    return read_download(path, wanted, output_folder, layout, choose, known_ids or {}, encoding)


def own_submission(path: Path) -> Submission:
    """What a student hands to `check`."""
    require_path(path)
    name = one_line(path.resolve().name if path.is_dir() else plain_name(path).stem)
    return Submission(name, name, path)


def find_sources(submission: Submission, wanted: Wanted) -> Sources:
    """The submission's files, read. Raises NotGradableError if there are none to grade."""
    work = submission.work
    if isinstance(work, NotGradableError):
        raise work
    if isinstance(work, Sources):
        return work
    sources = wanted.read_own(work)
    sources.main = work / sources.name if work.is_dir() else work
    return sources
