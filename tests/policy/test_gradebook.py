"""The instructor's own export comes back with one column filled."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.support.errors import UsageError
from grader.support.spreadsheet import read_table
from tests.grading_day import CRASHES, WRONG
from tests.helpers import TINY, rows_of, write

CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (7)", "Tiny (8)", "Current Score"],
    ["", "", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "", "5.00", "25.00", "(read only)"],
    ["Example, Ada", "11", "0091", "ada@example.edu", "A", "4.50", "", "90.00"],
    ["Example, Ada", "12", "0092", "ada2@example.edu", "A", "", "3.00", ""],
    ["Sample, Zoë", "13", "0093", "zoe@example.edu", "A", "", "EX", ""],
    ["Madeup, Cy", "14", "0094", "cy@example.edu", "A", "", "", ""],
    ["Invented, Di", "15", "0095", "di@example.edu", "A", "", "", ""],
]
CANVAS_FILES = {
    "in/exampleada_11_1_tiny.asm": TINY,
    "in/exampleada_12_2_tiny.asm": WRONG,
    "in/samplezoë_13_3_tiny.asm": TINY,
    "in/madeupcy_14_4_tiny.pdf": "%PDF",
    "in/inventeddi_99_5_tiny.asm": TINY,
}
MOODLE = [
    [
        *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
        *("Grade can be changed", "Last modified (submission)", "Last modified (grade)", "Feedback comments"),
    ],
    [
        "Participant 11",
        "Ada Example",
        "ada@example.edu",
        "",
        "",
        "50.00",
        "Yes",
        "Friday, 9 October 2026, 11:59 PM",
        "-",
        'a "b"\nc',
    ],
    [
        "Participant 12",
        "=Ben()",
        "ben@example.edu",
        "",
        "",
        "50.00",
        "Yes",
        "Saturday, 10 October 2026, 12:00 AM",
        "-",
        "",
    ],
]
MOODLE_FILES = {
    "in/Ada Example_11_assignsubmission_file/tiny.asm": CRASHES,
    "in/=Ben()_12_assignsubmission_file/tiny.asm": TINY,
}


def saved(rows, encoding="utf-8", before="", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return (before + text.getvalue()).encode(encoding)


def workbook(rows):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() and cell[0] != "0" else cell for cell in row])
    book.save(stream)
    return stream.getvalue()


def with_column(rows, column, cells):
    return [
        [*row[:column], cells.get(index, row[column]), *row[column + 1 :]] for index, row in enumerate(rows)
    ]


def for_import(rows):
    """Canvas would take the other columns' old grades as changes."""
    return [[*row[:5], row[6]] for row in rows]


@pytest.mark.parametrize(
    ("roster", "delimiter"),
    [
        (saved(CANVAS), ","),
        (saved(CANVAS, "utf-8-sig", quoting=csv.QUOTE_ALL, lineterminator="\r"), ","),
        (saved(CANVAS, "cp1252", "sep=;\r\n", delimiter=";"), ";"),
        (saved([["Gradebook"], [], *CANVAS, [""] * 8], "utf-16", delimiter="\t"), ","),
        (workbook(CANVAS), ","),
    ],
    ids=["as given", "old Mac", "German Excel", "Unicode text", "xlsx"],
)
def test_a_canvas_roster_however_it_was_saved(day, roster, delimiter):
    day.write({**CANVAS_FILES, "roster.csv": roster})
    day.grade("--roster", "roster.csv")
    assert rows_of(day.out / "gradebook.csv", delimiter) == for_import(
        with_column(CANVAS, 6, {3: "25", 4: "10"})
    )
    for notice in (
        "Not on the roster (1): inventeddi_99",
        "Did not submit (1): Invented, Di (15)",
        "No grade written (1): Madeup, Cy (14) is needs-review",
        "Excused, and left so (1): Sample, Zoë (13)",
        "Grade replaced (1): Example, Ada (12) from 3.00 to 10",
    ):
        assert notice in day.said
    assert ["exampleada_12", "ada2@example.edu"] in [
        [row[0], row[5]] for row in rows_of(day.out / "mail-merge.csv")
    ]


def test_a_pending_score_is_not_written_and_an_old_gradebook_does_not_stay(day):
    day.write({**CANVAS_FILES, "roster.csv": saved(CANVAS), "p.yaml": "rubric: [{id: a, levels: {OK: 1}}]"})
    day.grade("--roster", "roster.csv", "--policy", "p.yaml")
    assert rows_of(day.out / "gradebook.csv") == for_import(CANVAS)
    day.report("--forget")
    assert not (day.out / "gradebook.csv").exists()


def test_a_moodle_worksheet_gives_the_times_and_takes_the_grades(day):
    policy = "late: {due: 2026-10-09, time_zone: Europe/London, per_day: 10%}"
    day.write({**MOODLE_FILES, "roster.csv": saved(MOODLE, "utf-8-sig"), "p.yaml": policy})
    day.grade("--roster", "roster.csv", "--policy", "p.yaml")
    assert rows_of(day.out / "gradebook.csv") == with_column(
        with_column(MOODLE, 4, {1: "40", 2: "45"}), 1, {2: "'=Ben()"}
    )


def test_a_moodle_worksheet_in_another_language(day):
    header = [
        "ID",
        "Name",
        "E-Mail",
        "Status",
        "Bewertung",
        "Bestwertung",
        "Frei",
        "Zuletzt (Abgabe)",
        "Zuletzt (Note)",
    ]
    rows = [header, ["Teilnehmer/in11", "Ada Example", "", "", "", "12,00", "Ja", "-", "-"]]
    day.write({**MOODLE_FILES, "roster.csv": saved(rows)})
    day.grade("--roster", "roster.csv")
    assert rows_of(day.out / "gradebook.csv") == with_column(rows, 4, {1: "9,6"})


def test_other_layouts_match_by_login_and_by_name_only_when_that_is_sure(day):
    names = ["Ada Example", "ada2", "zoe-sample", "94", "cy", "Di Invented"]
    day.write({**{f"in/{name}.asm": TINY for name in names}, "roster.csv": saved(CANVAS)})
    day.grade("--roster", "roster.csv", "--column", "Quiz")
    assert [row[5] for row in rows_of(day.out / "gradebook.csv")[-5:]] == ["4.50", "5", "5", "", "5"]
    assert "Ada Example could be Example, Ada (11) or Example, Ada (12)" in day.said
    assert "Matched by name alone (2)" in day.said


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([["a", "b"], ["1", "2"]], [], "is not a roster"),
        (with_column(CANVAS, 6, {0: "HW 5 (8)"}), [], r"--column: 'Quiz \(7\)', 'HW 5 \(8\)'"),
        (CANVAS, ["--column", "Current Score"], "read only"),
        ([[*row[:6], row[7]] for row in CANVAS], [], r"--column: 'Quiz \(7\)'"),
        (CANVAS, ["--column", "ID"], "does not hold grades"),
        (with_column(CANVAS, 1, {4: "1.2E+11"}), [], "row 5: .* is not an id"),
        ([*CANVAS, CANVAS[3]], [], "listed twice"),
        (with_column(MOODLE, 5, {1: "Pass\nFail"}), [], "no maximum grade"),
    ],
)
def test_a_doubtful_roster_is_refused(day, rows, options, message):
    day.write({**CANVAS_FILES, "roster.csv": saved(rows)})
    with pytest.raises(UsageError, match=message):
        day.grade("--roster", "roster.csv", *options)


def test_a_roster_is_never_written_over(day):
    day.write({**CANVAS_FILES, "reports/gradebook.csv": saved(CANVAS)})
    with pytest.raises(UsageError, match="would be replaced"):
        day.grade("--roster", "reports/gradebook.csv")


@given(
    st.lists(st.lists(st.text(',;\t"\n é=a0', max_size=6), min_size=2, max_size=2), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_cells_come_back_as_they_were_saved(tmp_path_factory, cells, delimiter, encoding):
    rows = [["x", *row] for row in cells]
    data = saved([["id", "a", "b"], *rows], encoding, delimiter=delimiter)
    path = write(tmp_path_factory.getbasetemp() / "cells.csv", data)
    assert read_table(path, lambda row, _: row[0] == "id", "a table").rows == rows
