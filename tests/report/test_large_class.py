"""A class of 150 with a rubric, in which three students need a person."""

import io
from dataclasses import replace

import pytest
from rich.console import Console

from grader.report.html import write_class_page
from grader.report.notes import Trouble, notes_on
from grader.report.overview import ids_in, overview_of
from grader.report.terminal import print_class
from grader.results.json_file import read_json
from grader.results.provenance import Listing
from tests.grading_day import WRONG, Day
from tests.helpers import TINY, edited

RUBRIC = "rubric: [{id: style, levels: {Poor: 0, Good: 5}}]"
ABSENT = "Did not submit (312): " + "; ".join(f"Invented {number}" for number in range(312))
ODD_SECTION = 'Lab "B" <b>&'


def mark(day, marks):
    header, *rows = [line.split(",") for line in (day.out / "marks.csv").read_text().splitlines()]
    lines = [header, *([*row[:3], marks.get(row[0], ""), ""] for row in rows)]
    day.write({"reports/marks.csv": "\n".join(map(",".join, lines))})


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Five are graded for real, and two of those are copied."""
    day = Day(tmp_path_factory.mktemp("large"))
    files = {"marked.asm": TINY, "waits.asm": WRONG, "typo.asm": TINY, "broken.asm": "oops $t0\n" + TINY}
    day.write({f"in/{name}": text for name, text in (files | {"pdf/tiny.pdf": "%PDF"}).items()})
    day.write({"p.yaml": RUBRIC})
    day.grade("--policy", "p.yaml")
    mark(day, {"marked": "Good", "typo": "Superb"})
    day.report()
    real = day.results
    copies = [
        replace(
            real["marked" if number < 47 else "waits"],
            id=f"s{number}",
            listing=Listing(
                number,
                "Sample, Zoë" if number == 100 else "Example, Ada",
                f"u{number}@example.edu",
                section=ODD_SECTION if number % 2 else "Lab A",
            ),
            group=f"Team {number // 3}",
        )
        for number in range(147)
    ]
    everyone = (*copies, real["typo"], real["broken"], real["pdf"])
    return replace(read_json(day.out / "results.json"), submissions=everyone, notices=(ABSENT, "Short"))


@pytest.fixture(scope="module")
def address(results, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "index.html"
    write_class_page(results, path)
    return path.as_uri()


def printed(results):
    console = Console(file=io.StringIO(), width=80)
    print_class(console, results)
    return console.file.getvalue()


def test_a_wait_for_a_marker_is_no_exception(results):
    overview = overview_of(results.submissions)
    assert {trouble: list(notes.values()) for trouble, notes in overview.exceptions.items()} == {
        Trouble.REVIEW: [["pdf"]],
        Trouble.HELD: [["typo"]],
        Trouble.UNBUILT: [["broken"]],
    }
    assert len(ids_in(overview.waits)) == 101


def test_a_second_hold_is_an_exception_however_many_share_it(results):
    late = [replace(one, holds=(*one.holds, "no time is known")) for one in results.submissions[47:100]]
    overview = overview_of([*late, *results.submissions[100:147]])
    assert overview.exceptions == {Trouble.HELD: {"pending: no time is known": [one.id for one in late]}}
    assert len(ids_in(overview.waits)) == 100


def test_the_terminal_has_counts_and_exceptions_on_one_screen(results):
    said = printed(results)
    assert said.startswith("150 submissions: 47 graded, 1 needs-review, 102 pending\n")
    for line in ("pdf: needs-review", "typo: pending", "broken: does not", "101 students: pending", "Short"):
        assert f"\n  {line}" in said
    assert "Did not submit (312): Invented 0" in said
    assert "s100" not in said
    assert len(said.splitlines()) <= 24


def test_many_of_one_kind_bury_no_other(results):
    held = [replace(one, holds=(f"look at {one.id}",)) for one in results.submissions[47:147]]
    said = printed(replace(results, submissions=(*held, *results.submissions[-2:])))
    assert "Held for a decision (101)" in said
    for line in ("and 93 more, on the class page", "pdf: needs-review", "broken: does not"):
        assert f"\n  {line}" in said


def test_a_long_list_of_changes_goes_to_a_file(day):
    day.write({f"in/s{number}.asm": TINY for number in range(12)} | {"p.yaml": RUBRIC})
    day.grade("--policy", "p.yaml")
    mark(day, {"s9": "Good"})
    day.report()
    mark(day, {f"s{number}": "Good" for number in range(12)} | {"s9": "Poor"})
    day.report()
    assert "12 scores changed" in day.said
    assert "1 of them had been final: s9: 15/15 -> 10/15 Reports" in day.said
    assert len((day.out / "since-last-run.txt").read_text().splitlines()) == 12
    day.report()
    assert not (day.out / "since-last-run.txt").exists()


def test_the_page_needs_no_script_to_be_read(address, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(address)
    assert page.locator("#needs a").all_inner_texts() == ["pdf", "typo", "broken"]
    assert page.locator(".class tbody tr:not([hidden])").count() == 150
    assert not page.is_visible("#search")
    assert "Invented 311" not in page.inner_text("main")
    page.get_by_text("Did not submit").first.click()
    assert "Invented 311" in page.inner_text("main")


def test_the_page_searches_filters_and_sorts(address, browser):
    page = browser.new_page()
    page.goto(f"{address}#scores")
    links = page.locator(".class tbody tr:not([hidden]) a")
    for words, ids in (
        ("zoe SAMPLE", ["s100"]),
        ("u99@example", ["s99"]),
        ("nobody", []),
        ("team 1", ["s3", "s4", "s5"]),
    ):
        page.fill("#search", words)
        assert links.all_text_contents() == ids
    page.select_option("#section", ODD_SECTION)
    assert (links.all_text_contents(), page.inner_text("#shown")) == (["s3", "s5"], "2 of 150")
    page.fill("#search", "")
    page.select_option("#status", "waiting")
    assert links.count() == 50
    page.select_option("#section", label="none (3)")
    page.select_option("#status", "exception")
    page.get_by_role("button", name="Student").click()
    assert links.all_text_contents() == ["broken", "pdf", "typo"]


def test_the_note_on_an_absence_says_what_is_absent(day):
    day.write({"in/ada.asm": edited(TINY, "label_point:", "other:"), "in/ben.asm": TINY})
    day.grade()
    assert notes_on(day.results["ada"]) == [
        "in label_point: there is no label label_point in the .text segment"
    ]
