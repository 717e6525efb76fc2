"""Made-up work in the styles of real students: a sample with a few edits, and what a marker would give it."""

import shutil
from contextlib import closing
from typing import NamedTuple

import pytest
import yaml

from grader.app.assignments import load_assignment
from grader.intake.folder import own_submission
from tests.helpers import ROOT, grade_submission, snapshot, write

MARKER = "for the marker"


class StandIn(NamedTuple):
    sample: str
    """Its folder under submissions/, which starts with the assignment's name."""
    edits: list[tuple[str, str, str]]
    """Each is a file, a text in it, and what replaces that everywhere."""
    earns: dict[str, int | str]
    """The percentage of each part that the edits concern, or MARKER. The others earn what they did."""
    is_quick: bool = False
    """It is tested without --long."""


def as_parameters(stand_ins):
    return [
        pytest.param(one, id=name, marks=() if one.is_quick else pytest.mark.long)
        for name, one in stand_ins.items()
    ]


def without_its_rubric(name, course):
    """Gathering the marker's evidence would take most of a test's time."""
    home = shutil.copytree(ROOT / "cases" / name, course / "cases" / name)
    keys = yaml.safe_load((home / "assignment.yaml").read_bytes())
    shutil.copytree(ROOT / "reference" / keys["reference"], course / "reference" / keys["reference"])
    for key in ("rubric", "total_points", "model", "starter"):
        keys.pop(key, None)
    write(home / "assignment.yaml", yaml.safe_dump(keys))
    return load_assignment(home)


def result_of(stand_in, engine, folder, parts=()):
    files = {name: data.decode() for name, data in snapshot(ROOT / "submissions" / stand_in.sample).items()}
    for file, old, new in stand_in.edits:
        assert old in files[file], old
        files[file] = files[file].replace(old, new)
    for name, text in files.items():
        write(folder / "work" / name, text)
    assignment = without_its_rubric(stand_in.sample.partition("/")[0], folder / "course")
    with closing(engine.start()) as worker:
        result = grade_submission(assignment.select(parts, ()), own_submission(folder / "work"), worker)
    assert result.parts, result.reason
    return result


def earned(result):
    return {
        part.id: MARKER if part.is_undecided else round(100 * part.score / part.max_score)
        for part in result.parts
    }
