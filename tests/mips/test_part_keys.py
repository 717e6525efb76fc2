"""What a part or a case can say beyond its values."""

import shutil

import pytest

from grader import api
from grader.app.assignments import has_version, load_assignment, version_of
from grader.app.handout.export import export_gradescope, export_student
from grader.mips.suite.version import first_version_of
from tests.helpers import TINY, edited, findings_of, write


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


def kinds(result):
    return {finding.kind.value for finding in findings_of(result)} - {"hint"}


def test_an_argument_that_may_change_is_not_judged(course):
    reference = course / "reference/tiny/__init__.py"
    first = 'Function(first, {"values": Pointer(Array(Word()))}, [Word()])'
    write(reference, f"{reference.read_text()}def first(values): return values[0]\nFUNCTIONS += [{first}]\n")
    write(course / "cases/tiny/first.yaml", "cases: [{id: two, given: {values: 9 1}}]")
    change(
        course,
        "cases/tiny/assignment.yaml",
        "parts:\n",
        "parts:\n  - {id: first, points: 4, cases: first.yaml}\n",
    )
    keeps = f"{TINY}first: lw $v0, 0($a0)\njr $ra\n"
    spoils = edited(keeps, "lw $v0, 0($a0)\njr", "lw $v0, 0($a0)\nsw $zero, 4($a0)\njr")
    assert kinds(checked(course, spoils)) == {"stray-write"}

    before = load_assignment(course / "cases/tiny")
    change(course, "cases/tiny/assignment.yaml", "first.yaml", "first.yaml, may_change: [values]")
    for home in (course, bundle_of(course)):
        assert [checked(home, source).score for source in (keeps, spoils)] == [14, 14]
    for stored in (version_of(before), first_version_of(before)):
        assert not has_version(load_assignment(course / "cases/tiny"), stored)


@pytest.fixture
def with_scratch(course):
    """clamp gets a fourth argument, of two words."""
    for old, new in (
        ('"limit": Word()', '"limit": Word(), "scratch": Output(Array(Word(), 2))'),
        ("from grader.layout import ", "from grader.layout import Output, "),
    ):
        change(course, "reference/tiny/__init__.py", old, new)
    file = course / "reference/tiny/__init__.py"
    write(file, file.read_text().replace("length, limit)", "length, limit, scratch)"))
    change(course, "cases/tiny/assignment.yaml", "[values]", "[values]\n    may_change: [scratch]")
    return course


@pytest.mark.parametrize(("offset", "found"), [(0, set()), (4, set()), (8, {"stray-write"})])
def test_scratch_space_ends_where_its_type_does(with_scratch, offset, found):
    assert (
        kinds(checked(with_scratch, edited(TINY, "clamp:\n", f"clamp:\nsw $zero, {offset}($a3)\n"))) == found
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("cases/tiny/assignment.yaml", "[scratch]", "[scrach]", r"yaml:17: .*Did you mean 'scratch'"),
        ("cases/tiny/assignment.yaml", "[scratch]", "[limit]", "no argument 'limit' in memory"),
        ("cases/tiny/assignment.yaml", "[scratch]", "[scratch, values]", "under both changes and may_change"),
        (
            "reference/tiny/__init__.py",
            "Array(Word(), 2))",
            "Array(Word()))",
            "nothing says how large 'scratch' is",
        ),
        (
            "cases/tiny/clamp.yaml",
            "values: 4 10",
            "scratch: 0 0",
            r"clamp.yaml:8: scratch is under may_change",
        ),
    ],
)
def test_a_mistake_in_may_change(with_scratch, name, old, new, message):
    change(with_scratch, name, old, new)
    with pytest.raises(api.AssignmentError, match=message):
        checked(with_scratch, TINY)


WITH_HELPER = (
    edited(TINY, "label_point:\n", "label_point:\nmove $t9, $ra\njal tidy_up\nmove $ra, $t9\n")
    + "tidy_up: jr $ra\n"
)


def test_a_part_can_require_a_helper_that_is_not_graded(course):
    write(course / "model.asm", WITH_HELPER)
    change(course, "cases/tiny/assignment.yaml", "[point]", "[point]\n    calls: [tidy_up]\nmodel: model.asm")
    for home in (course, bundle_of(course)):
        assert checked(home, WITH_HELPER).score == 10
        for source in (TINY, TINY + "tidy_up: jr $ra\n"):
            assert (checked(home, source).score, kinds(checked(home, source))) == (9, {"required-call"})
    assert export_gradescope(str(course), course / "autograder.zip", lambda event: None).path.is_file()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            "[tidyup]\nmodel: model.asm",
            "yaml:21: neither the reference nor the model .* Did you mean 'tidy_up'",
        ),
        ("[tidy_up]", "name a `model` that defines it"),
        ("[clmap]", "Did you mean 'clamp'"),
    ],
)
def test_a_helpers_name_is_checked(course, lines, message):
    write(course / "model.asm", WITH_HELPER)
    change(course, "cases/tiny/assignment.yaml", "[point]", f"[point]\n    calls: {lines}")
    with pytest.raises(api.AssignmentError, match=message):
        checked(course, TINY)
