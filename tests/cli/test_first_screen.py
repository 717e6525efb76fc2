"""What `grader check` prints, and how its parts and cases are chosen."""

import re

import pytest

from benchmarks.suspects import files_in, planted
from grader import api
from grader.report.changes import what_changed
from grader.report.comparison import Panel
from grader.report.plain_drawing import draw_panels
from grader.results.drawing import Cell, Drawing
from tests.helpers import COURSE, MODEL, ROOT, SAMPLES, TINY, edited, grader, write


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    text, _ = planted(*list(files_in("seen", is_alone=False))[2])
    return write(tmp_path_factory.mktemp("work") / "hwk5.asm", text)


def test_it_names_the_costliest_cause_and_what_to_do(faulty):
    rows = grader("check", faulty).stdout.splitlines()
    assert len(rows) < 24
    assert "suspect: hwk5.asm:724: lw $s5, 0($sp) # rank" in rows
    assert rows[-1] == "Next: look at line 724. For more, add --all or --case part10-one-move"


SAMPLE_FOLDERS = [
    path for name in ("spider", "orchard", "moth") for path in sorted((ROOT / "submissions" / name).iterdir())
]


@pytest.mark.long
@pytest.mark.parametrize("folder", SAMPLE_FOLDERS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_sample_fits_on_a_screen(folder):
    done = grader("check", folder, "--assignment", folder.parent.name)
    rows = done.stdout.splitlines()
    assert len(rows) < 24 and max(map(len, rows)) <= 80
    assert done.returncode == 0 or any(row.startswith("Next: ") for row in rows[-2:])


def test_parts_that_are_not_begun_are_not_causes():
    said = grader("check", SAMPLES / "blank-starter").stdout
    assert ("Fix this first" in said, said.splitlines()[-1]) == (False, "Next: begin init_list.")


@pytest.mark.long
def test_an_editor_gets_only_places_and_messages(faulty):
    rows = grader("check", "hwk5.asm", "--editor", cwd=faulty.parent).stdout.splitlines()
    assert rows[0].startswith("hwk5.asm:724: error: load_game: ")
    assert all(re.match(r"hwk5\.asm:\d+: (error|warning|note): ", row) for row in rows)


@pytest.mark.parametrize(
    ("options", "cases"),
    [
        ({"part": "7", "case": "example2"}, ["part07-example2"]),
        ({"part": "STRAIGHT", "case": "example2"}, ["part07-example2"]),
        ({"part": ["5", "7"], "case": "example2"}, ["part05-example2", "part07-example2"]),
        ({"case": "part06-example1"}, ["part06-example1"]),  # and not example10
    ],
)
def test_a_number_or_a_piece_of_a_name_will_do(options, cases):
    assert list(api.check(SAMPLES / "model-solution", **options).cases) == cases


def test_a_piece_of_a_hidden_cases_name_finds_nothing(tmp_path):
    with pytest.raises(api.UsageError, match="there is no case 'secret'"):
        api.check(write(tmp_path / "tiny.asm", TINY), COURSE, case="secret")


def test_a_passing_case_shows_its_input_and_result():
    said = grader("check", SAMPLES / "model-solution", "--case", "part05-example2").stdout
    assert "PASSED part05-example2" in said
    assert "given card_list\n  2d 0Du 6Hd 5Cu 3u\n\nresulting $v0\n  -1 (invalid index)" in said


def test_a_save_is_told_by_what_it_mended_and_broke(spider, grade):
    parts = ("init_list", "get_card")
    before = grade(spider, edited(MODEL, "init_list:\n", "init_list:\nbreak\n"), *parts)
    after = grade(spider, edited(MODEL, "get_card:\n", "get_card:\nbreak\n"), *parts)
    assert what_changed(before, after) == (
        "The last save mended 2 cases in init_list, and broke 21 cases in get_card. The score was 7."
    )
    assert what_changed(after, after) == "The last save changed no verdict."


def test_marked_cells_do_not_run_into_their_neighbours():
    drawing = Drawing("columns", ((Cell("10u"),), (Cell("9u"),)))
    assert draw_panels("b", [Panel("actual", drawing, frozenset({(0, 0)}))], 80)[-1].split() == ["10u*", "9u"]
