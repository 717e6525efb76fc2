"""Loads what every language's assignments share, refusing any mistake with its file and line."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path

from grader.assignment.locate import course_of
from grader.assignment.model import Assignment, Part
from grader.assignment.reference import Reference, find_reference
from grader.assignment.schema import CommonFile
from grader.results.by_hand import Criterion
from grader.results.scoring import Costs
from grader.support.document import Document
from grader.support.errors import suggest
from grader.support.text import one_line, points


def common_assignment(
    document: Document,
    file: CommonFile,
    language: str,
    parts: tuple[Part, ...],
    kind_costs: Mapping[str, Fraction],
    rule_costs: Mapping[str, Fraction],
) -> Assignment:
    """What is the same in every language."""
    folder, rubric = document.path.parent, tuple(_criteria(document, file))
    refuse_repeats(document, "rubric", [criterion.id for criterion in rubric], [part.id for part in parts])
    total = sum(part.points for part in parts) + sum(
        Fraction(str(criterion.max_score)) for criterion in rubric
    )
    if file.total_points is not None and file.total_points != float(total):
        message = f"the parts add up to {points(float(total))} points, not {points(file.total_points)}"
        raise document.error(["total_points"], message)
    levels = {one_line(name): share for name, share in file.scale.items() if file.parts_on_scale}
    assignment = Assignment(
        name=file.name,
        title=file.title or file.name,
        folder=folder,
        files=tuple(file.submission),
        language=language,
        costs=Costs(kind_costs, rule_costs, file.crash_cap, file.unbuilt_cap, file.late_per_day, levels),
        parts=parts,
        rubric=rubric,
        scale=file.scale,
        model=staff_path(folder, file.model),
        starter=staff_path(folder, file.starter),
    )
    return assignment.released() if file.release_hidden else assignment


def staff_path(folder: Path, written: str | None) -> Path | None:
    """A model's or a starter's. It is from the course folder, unless it is only beside assignment.yaml."""
    if not written:
        return None
    in_course, beside = course_of(folder) / written, folder.resolve() / written
    return beside if beside.exists() and not in_course.exists() else in_course


def _criteria(document: Document, file: CommonFile) -> Iterator[Criterion]:
    for index, section in enumerate(file.rubric):
        if bool(section.levels) == (section.points is not None):
            raise document.error(
                ["rubric", index], "give either its `levels`, or its `points` on the `scale`"
            )
        scaled = {name: round(float(share) * (section.points or 0), 2) for name, share in file.scale.items()}
        levels = section.levels or scaled
        if section.points is not None and max(scaled.values(), default=0) != section.points:
            raise document.error(["scale"], "the scale's highest level must be 100%")
        levels = {one_line(name): levels[name] for name in levels}
        yield Criterion(section.id, one_line(section.says), levels, tuple(section.code))


def reference_named(document: Document, name: str, parameters: Mapping[str, int]) -> Reference:
    """The reference that assignment.yaml names, or an error at that key."""
    if reference := find_reference(name, document.path.parent, parameters):
        return reference
    raise document.error(["reference"], f"there is no reference/{name}/__init__.py beside the cases/ folder")


def refuse_repeats(document: Document, key: str, ids: list[str], taken: list[str] | None = None) -> None:
    """Raise at the first id under `key` that comes twice, or is already `taken`."""
    for index, name in enumerate(ids):
        if name in (*ids[:index], *(taken or ())):
            raise document.error([key, index, "id"], f"'{name}' is listed twice. Remove one")


def case_file(document: Document, index: int, name: str) -> Document:
    """The file of cases that the part at `index` names."""
    folder = document.path.parent
    if not (folder / name).is_file():
        present = sorted(path.name for path in folder.glob("*.y*ml"))
        raise document.error(
            ["parts", index, "cases"], f"there is no file '{name}'. {suggest(name, present)}"
        )
    return Document(folder / name)
