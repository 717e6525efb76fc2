"""A suite's version changes when a verdict could, and only then."""

import dataclasses
import shutil

import pytest

from grader.app.assignments import has_version, load_assignment, version_of
from grader.mips.job import Limits
from grader.mips.suite.model import Conditions
from grader.support.digests import digest
from tests.helpers import ROOT, edited, write

COURSES = ROOT / "tests/data/a21d1cc"
VERSIONS = {"mips": "3924c941297e", "types": "6e025f08d6b4", "c": "2572e868e03f"}
FOLDERS = {"mips": "mips/cases/tiny", "types": "types/cases/types", "c": "c/cases/total"}


def test_versions_are_fixed():
    """Results store these. If one has to change, the old value must go on being accepted."""
    versions = {name: version_of(load_assignment(COURSES / folder)) for name, folder in FOLDERS.items()}
    assert versions == VERSIONS


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "is_same"),
    [
        ("mips", "assignment.yaml", "No data.", "None at all.", True),
        ("mips", "assignment.yaml", "points: 6", "points: 7", True),
        ("mips", "assignment.yaml", "[$k0, $f*]", "[$f*, $26]", True),
        ("mips", "assignment.yaml", "[$k0, $f*]", "[$k1, $f*]", False),
        ("mips", "assignment.yaml", "allow: {syscalls: [9, 10]}", "allow: {syscalls: []}", False),
        ("mips", "assignment.yaml", "heap: garbage", "heap: zeros", False),
        ("mips", "assignment.yaml", "heap: garbage", "heap: garbage\npreserved_registers: [$sp]", False),
        ("mips", "assignment.yaml", "[values]", "[values]\n    calls: [label_point]", False),
        ("mips", "assignment.yaml", "5000", "5000\n  output_bytes: 9", False),
        ("mips", "clamp.yaml", "1 2 3", "1 2 4", False),
        ("c", "assignment.yaml", "Use twice.", "Call twice.", True),
        ("c", "assignment.yaml", "cost: 2.5%", "cost: 5%", True),
        ("c", "assignment.yaml", "longest_line: 100", "longest_line: 100, no_goto: false", True),
        ("c", "assignment.yaml", "longest_line: 100", "longest_line: 100, no_goto: true", False),
        ("c", "assignment.yaml", "[-lm]", "[]", False),
        ("c", "assignment.yaml", "[-lm]", "[-lm]\nlimits: {seconds: 3}", False),
        ("c", "assignment.yaml", "[comments, tidy]", "[comments]", False),
        ("c", "adding.yaml", "exit_code: 0, valgrind: true", "valgrind: true, exit_code: 0", True),
        ("c", "adding.yaml", "weight: 3", "weight: 2", False),
    ],
)
def test_what_counts(tmp_path, name, file, old, new, is_same):
    shutil.copytree(COURSES / name, tmp_path / name)
    path = tmp_path / FOLDERS[name] / file
    write(path, edited(path.read_text(encoding="utf-8"), old, new))
    assert (version_of(load_assignment(path.parent)) == VERSIONS[name]) == is_same


def test_a_new_field_changes_no_version():
    assignment = load_assignment(COURSES / FOLDERS["mips"])
    grown = dataclasses.make_dataclass("Grown", [("new", int, 0)], bases=(Conditions,), frozen=True)
    setting = dataclasses.replace(assignment.setting, conditions=grown(**vars(assignment.conditions)))
    assignment = dataclasses.replace(assignment, setting=setting)
    assert (version_of(assignment), has_version(assignment, "06b57c9aff04")) == (VERSIONS["mips"], True)


def test_an_object_cannot_go_into_a_digest():
    with pytest.raises(TypeError):
        digest(Limits())
