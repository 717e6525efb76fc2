"""Everyone in a folder is accounted for, and nobody is graded on someone else's file."""

import pytest

from grader.intake.folder import find_submissions
from grader.mips.engines.builtin import BuiltinWorker
from grader.support.errors import UsageError
from tests.helpers import TINY, WANTED, grade_submission, write


@pytest.fixture
def grade_folder(tiny, tmp_path):
    def grade_files(files):
        for name, content in files.items():
            write(tmp_path / name, content)
        submissions = find_submissions(tmp_path, WANTED, tmp_path / "reports").submissions
        return {item.id: grade_submission(tiny, item, BuiltinWorker()) for item in submissions}

    return grade_files


def test_students_are_subfolders_and_loose_files(grade_folder, tmp_path):
    (tmp_path / "empty").mkdir()
    results = grade_folder(
        {
            "ann/tiny.asm": TINY,
            "ann/test_main.asm": "junk",
            "ann/._tiny.asm": "junk",
            "ann.s": "nop",
            "blank.asm": " \n",
            "bo/work/TINY.ASM": TINY,
            "cy/tiny (1).asm": TINY,
            "cy/main.asm": "junk",
            "di.asm.txt": TINY,
            "ed/one.asm": TINY,
            "ed/two.asm": TINY + "nop",
            "flo/tiny.pdf": "%PDF",
            "gus.zip": b"PK\x03\x04",
            "hal.asm": bytes(range(256)),
            "ida.asm": "#" * 3_000_000,
            **dict.fromkeys(
                ["README.md", "notes.txt", ".DS_Store", "__MACOSX/x.asm", "reports/index.html"], ""
            ),
        }
    )
    assert {name: (result.status.value, result.score) for name, result in results.items()} == {
        **dict.fromkeys(["ann", "bo", "cy", "di"], ("graded", 10)),
        "ann-2": ("graded", 0),
        **dict.fromkeys(["blank", "empty"], ("missing", None)),
        **dict.fromkeys(["ed", "flo", "gus", "hal", "ida"], ("needs-review", None)),
    }
    assert "one.asm, two.asm" in results["ed"].reason
    assert find_submissions(tmp_path, WANTED, tmp_path / "reports").ignored == ["notes.txt", "README.md"]
    assert "this one is ann.s" in results["ann-2"].notes[0]


@pytest.mark.parametrize(
    ("encoding", "hints"), [("cp1252", 0), ("utf-8", 0), ("utf-8-sig", 1), ("utf-16", 1)]
)
def test_a_file_saved_on_windows_scores_the_same(grade_folder, encoding, hints):
    result = grade_folder({"a.asm": f"# “café”\n{TINY}".replace("\n", "\r\n").encode(encoding)})["a"]
    assert (result.score, [finding.kind for finding in result.findings]) == (10, ["hint"] * hints)


def test_includes_reach_only_the_students_own_files(grade_folder, tmp_path):
    results = grade_folder(
        {
            "own/tiny.asm": '.include "lib/code.asm"',
            "own/lib/code.asm": TINY,
            "relative/tiny.asm": '.include "../own/lib/code.asm"',
            "absolute/tiny.asm": f'.include "{(tmp_path / "own/lib/code.asm").as_posix()}"',
            "loose.asm": '.include "own/lib/code.asm"',
        }
    )
    assert {name: result.score for name, result in results.items()} == {
        "own": 10,
        "relative": 0,
        "absolute": 0,
        "loose": 0,
    }
    assert "outside the program's folder" in results["relative"].findings[0].message


def test_a_link_is_not_followed(grade_folder, tmp_path):
    target = write(tmp_path / "author/tiny.asm", TINY)
    try:
        write(tmp_path / "linker/notes.txt", "").with_name("tiny.asm").symlink_to(target)
        write(tmp_path / "includer/tiny.asm", '.include "x"').with_name("x").symlink_to(target)
    except OSError:
        pytest.skip("needs the right to make links")
    assert {name: result.score for name, result in grade_folder({}).items()} == {
        "author": 10,
        "linker": None,
        "includer": 0,
    }


def test_a_folder_with_nobody_in_it_is_refused(tmp_path):
    with pytest.raises(UsageError, match="holds no submissions"):
        find_submissions(tmp_path, WANTED, tmp_path / "reports")


STARTER = "clamp: jr $ra"


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"ann/tiny.asm": TINY, "bo/bo.asm": TINY + "nop"}, None),  # a section, not a student
        ({"tiny.asm": TINY + "nop", "tiny (1).asm": TINY}, None),
        ({"starter/tiny.asm": STARTER, "final.asm": TINY}, None),
        ({"tiny.asm": STARTER, "final.asm": TINY}, 0),  # exactly the wanted name wins
        ({"Tiny.s": STARTER, "final.asm": TINY}, None),
        ({"main.asm": "jal clamp", "tiny.zip": "PK"}, None),
        ({"tiny.asm": TINY, "copy/tiny.asm": TINY + "# the same code"}, 10),
        ({"tiny.txt": TINY, "notes.txt": "my notes"}, 10),
        ({".tiny.asm": TINY}, 10),
        ({"tiny.asm": '.include "Code.asm"', "code.asm": TINY}, 10),
    ],
)
def test_a_doubtful_choice_of_file_goes_to_a_person(grade_folder, files, score):
    assert grade_folder({f"student/{name}": text for name, text in files.items()})["student"].score == score


def test_a_file_that_is_passed_over_is_named(grade_folder):
    result = grade_folder({"a/tiny.asm": TINY, "a/old.asm": STARTER})["a"]
    assert (result.score, result.notes) == (10, ("graded tiny.asm, and passed over old.asm",))


@pytest.mark.parametrize("out", [".", "bo", "bo/reports"])
def test_reports_may_not_land_among_the_submissions(tmp_path, out):
    write(tmp_path / "bo/tiny.asm", TINY)
    with pytest.raises(UsageError, match="another --out"):
        find_submissions(tmp_path, WANTED, tmp_path / out)
