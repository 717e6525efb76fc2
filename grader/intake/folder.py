"""The ways in: a class's download, or a person's own file or folder."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from grader.intake.choice import Wanted, choose_sources, own_files
from grader.intake.entries import NotGradableError, disk_file, is_source, plain_name, up_to_limit, walk
from grader.intake.layouts import LayoutName
from grader.intake.submission import Sources, Submission, read_own_file
from grader.support.errors import UsageError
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
) -> "Intake":
    from grader.intake.download import read_download  # `check` has no need of archives and layouts

    require_path(path)
    return read_download(path, wanted, output_folder, layout, choose, known_ids or {})


def own_submission(path: Path) -> Submission:
    """What a student hands to `check`."""
    require_path(path)
    name = one_line(path.resolve().name if path.is_dir() else plain_name(path).stem)
    return Submission(name, name, path)


def require_path(path: Path) -> None:
    if not path.exists():
        raise UsageError(f"there is no file or folder {path}")


def find_sources(submission: Submission, wanted: Wanted) -> Sources:
    work = submission.work
    if isinstance(work, NotGradableError):
        raise work
    if isinstance(work, Sources):
        return work
    if work.is_dir():
        entries = [entry.at(*entry.parts[1:]) for entry in up_to_limit(walk(work, "own"))]
    elif not wanted.project:
        return read_own_file(work, work.parent)
    elif is_source(work):
        neighbours = (file for file in sorted(work.parent.iterdir()) if file.is_file())
        entries, wanted = [disk_file(file, file.name) for file in neighbours], wanted._replace(name=work.name)
    else:
        entries = [disk_file(work, work.name)]
    with ExitStack() as archives:
        if wanted.project and not any(is_source(entry.path) for entry in entries):
            from grader.intake.archives import unpack_all

            entries = list(unpack_all(entries, archives))
        sources = choose_sources(own_files(entries), wanted)
    sources.main = work / sources.name if work.is_dir() else work
    return sources
