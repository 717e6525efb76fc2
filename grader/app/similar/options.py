"""What `grader similar` is asked to compare, and how the page of one pair comes to agree with the report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from grader.app.events import Notify, Remark
from grader.app.grade.inputs import path_from, stored_form
from grader.app.options import CourseOptions
from grader.intake.download import require_apart
from grader.intake.layouts import LayoutName
from grader.results.similarity import Basis, read_basis
from grader.support.errors import UsageError
from grader.support.files import require_path, require_writable


@dataclass(frozen=True, kw_only=True)
class SimilarOptions:
    """Those of `grader similar`."""

    assignment: str | None
    out: Path
    archives: Sequence[Path]
    starters: Sequence[Path]
    course: CourseOptions
    layout: LayoutName
    pair: tuple[str, str] | None
    hide_names: bool
    jobs: int | None


def require_usable(path: Path, options: SimilarOptions) -> None:
    """Raises UsageError before anything is read."""
    for needed in (path, *options.archives, *options.starters):
        require_path(needed)
    if options.hide_names and not options.pair:
        raise UsageError("--hide-names is for the page of one pair. Give --pair too")
    for starter, compared in product(options.starters, (path, *options.archives)):
        if compared.resolve().is_relative_to(starter.resolve()):
            raise UsageError(
                f"--starter {starter} holds {compared}, so copies of that work would count for nothing. "
                "Name only the files that everyone was given"
            )
    require_apart(path, options.out)
    require_writable(options.out)


def basis_of(download: Path, options: SimilarOptions) -> Basis:
    """The options that bear on the scores, as the report keeps them."""
    out, course, assignment = options.out, options.course, options.assignment
    is_folder = assignment is not None and Path(assignment).exists()
    return Basis(
        download=stored_form(download, out),
        assignment_name=None if is_folder else assignment,
        assignment_folder=stored_form(Path(assignment), out) if assignment and is_folder else None,
        archives=tuple(stored_form(path, out) for path in options.archives),
        starters=tuple(stored_form(path, out) for path in options.starters),
        roster=stored_form(course.roster, out) if course.roster else None,
        groups=stored_form(course.groups, out) if course.groups else None,
        encoding=course.encoding,
        layout=options.layout.value,
    )


def as_in_the_report(download: Path, options: SimilarOptions, notify: Notify) -> SimilarOptions:
    """Fills in what is left out. A forgotten --starter would put staff's code before a committee."""
    out, course = options.out, options.course
    basis = read_basis(out)
    if not basis or basis.download != stored_form(download, out):
        return options

    def path_or_none(stored: str | None) -> Path | None:
        return path_from(stored, out) if stored else None

    folder = path_or_none(basis.assignment_folder)
    filled_in = replace(
        options,
        assignment=options.assignment or (str(folder) if folder else basis.assignment_name),
        archives=options.archives or [path_from(stored, out) for stored in basis.archives],
        starters=options.starters or [path_from(stored, out) for stored in basis.starters],
        layout=LayoutName(basis.layout) if options.layout is LayoutName.AUTO else options.layout,
        course=CourseOptions(
            roster=course.roster or path_or_none(basis.roster),
            groups=course.groups or path_or_none(basis.groups),
            encoding=course.encoding or basis.encoding,
        ),
    )
    if basis_of(download, filled_in) != basis_of(download, options):
        notify(Remark("The options that you left out are as they were for the report."))
    return filled_in
