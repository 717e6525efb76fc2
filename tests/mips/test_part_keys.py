"""What a part or a case can say beyond its values."""

import shutil

from grader import api
from grader.app.assignments import load_assignment, version_of
from grader.app.handout.export import export_student
from tests.helpers import TINY, edited, write


def change(course, name, old, new):
    write(course / name, edited((course / name).read_text(), old, new))


def checked(course, source, **options):
    return api.check(write(course / "work/tiny.asm", source), course, **options).submissions[0]


def bundle_of(course):
    path = export_student(str(course), course / "bundle.zip", False, lambda event: None).path
    shutil.unpack_archive(path, course / "unpacked")
    return course / "unpacked/tiny/checker"


def test_a_case_counts_by_its_weight(course):
    before = version_of(load_assignment(course / "cases/tiny"))
    change(course, "cases/tiny/clamp.yaml", "hidden: true", "weight: 4")
    assert version_of(load_assignment(course / "cases/tiny")) != before
    # It gets only the heavy case wrong, which is 4 of the 6 points of its part.
    source = edited(TINY, "clamp:\n", "clamp:\nble $a2, 10, fine\njr $ra\nfine:\n")
    assert [checked(home, source).score for home in (course, bundle_of(course))] == [6, 6]
    assert checked(course, TINY, case="secret-name").max_score == 4
