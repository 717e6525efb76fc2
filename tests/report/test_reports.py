"""Every report of one awkward class."""

import csv
import hashlib
import json
import sys
from xml.etree import ElementTree

import jsonschema
import pytest

from grader.report.folder import write_reports
from grader.report.page_names import page_names
from grader.results.json_file import json_schema, read_json
from grader.results.model import Status, SubmissionResult
from tests.grading_day import CRASHES, WRONG
from tests.helpers import COURSE, ROOT, SAMPLES, TINY, edited, grader, write

MARKUP_NAME = "a&b [red]é" if sys.platform == "win32" else "<img src=x onerror=alert(1)> [red]é\x1b[2J"
SECRETS = ("987654", "54321", "secret-name", "Secret words")
PRINT = "move $t9, $a0\nlw $a0, 0($a0)\nli $v0, 1\nsyscall\nmove $a0, $t9\n"


@pytest.fixture(scope="module")
def graded(builtin_engine, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    prints = '.data\ns: .asciiz "</pre><script>alert(1)</script>]]>"\n.text\nlabel_point:\nmove $t9, $a0\n'
    prints += "li $v0, 11\nli $a0, 27\nsyscall\nli $a0, 0\nsyscall\n"
    prints += "la $a0, s\nli $v0, 4\nsyscall # <b>\x1b\nmove $a0, $t9\n"
    files = {
        "good.asm": TINY,
        "=1+1.asm": edited(TINY, "sw $a2, 0($a0)", "sw $zero, 0($a0)"),
        f"{MARKUP_NAME}.asm": edited(TINY, "label_point:\n", prints),
        "spy.asm": edited(TINY, "clamp:\n", f"clamp:\nble $a2, 10, quiet\n{PRINT}lw $t0, 0($a2)\nquiet:\n"),
        "nobody/.keep": "",
    }
    for name, content in files.items():
        write(folder / "in" / name, content)
    done = grader("grade", "in", "--assignment", COURSE, "--engine", "builtin", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "reports", done.stdout


def test_results_follow_the_published_schema(graded):
    published = json.loads((ROOT / "docs/results.schema.json").read_bytes())
    assert published["$defs"].keys() == json_schema()["$defs"].keys()
    for name, definition in json_schema()["$defs"].items():
        assert (
            published["$defs"][name].get("properties", {}).keys() == definition.get("properties", {}).keys()
        )
    assert published["properties"].keys() == json_schema()["properties"].keys()
    jsonschema.validate(json.loads((graded[0] / "results.json").read_bytes()), published)


def test_every_report_can_be_made_again_from_the_results(graded, tmp_path):
    write_reports(read_json(graded[0] / "results.json"), tmp_path)
    files = [path.relative_to(tmp_path) for path in tmp_path.rglob("*.*")]
    assert len(files) == 12
    for name in files:
        assert (tmp_path / name).read_bytes() == (graded[0] / name).read_bytes()


def test_results_of_format_1_still_open(tmp_path):
    results = read_json(ROOT / "tests/data/results_format_1.json")
    write_reports(results, tmp_path)
    assert [(submission.id, submission.score) for submission in results.submissions] == [("hwk5", 0.0)]
    assert "after move 5 of 26" in (tmp_path / "students/hwk5.html").read_text(encoding="utf-8")


def test_the_csv_is_inert_and_has_everyone(graded):
    with (graded[0] / "scores.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["id"]: row for row in csv.DictReader(stream)}
    assert len(rows) == 5
    assert (rows["good"]["score"], rows["good"]["clamp"]) == ("10", "6")
    assert (rows["nobody"]["status"], rows["nobody"]["score"]) == ("missing", "")
    assert rows["'=1+1"]["score"] == "4"


def test_junit_suits_its_readers_and_fails_for_every_lost_point(graded):
    data = (graded[0] / "junit.xml").read_bytes()
    assert b"\x1b" not in data
    root = ElementTree.fromstring(data)
    tests = list(root.iter("testcase"))
    assert (root.tag, int(root.get("tests"))) == ("testsuites", len(tests))
    assert int(root.get("failures")) == len(list(root.iter("failure")))
    assert len({(test.get("classname"), test.get("name")) for test in tests}) == len(tests)
    assert all(test.get("time") for test in tests)
    assert all(failure.get("message") and failure.text for failure in root.iter("failure"))
    failing = {suite.get("name"): [t.get("name") for t in suite.iter("testcase") if len(t)] for suite in root}
    assert (failing.pop("good"), failing.pop("nobody")) == ([], ["is graded"])
    assert all(failing.values())
    assert ["rule: no-data", "convention: output"] in failing.values()


def test_the_terminal_shows_names_as_text(graded):
    assert "[red]é" in graded[1]
    assert "\x1b" not in graded[1]


def test_nothing_for_a_student_shows_a_hidden_case(graded, builtin_engine, tmp_path):
    reports = graded[0]
    options = ("--assignment", COURSE, "--engine", "builtin", "--part", "clamp")
    outputs = ("--json", tmp_path / "r.json", "--junit", tmp_path / "r.xml")
    shown = [grader("check", reports.parent / "in" / "spy.asm", *options, *outputs).stdout]
    files = [*tmp_path.iterdir(), reports / "junit.xml", reports / "students" / "spy.html"]
    for text in shown + [path.read_text(encoding="utf-8") for path in files]:
        assert "clamp-hidden-1" in text
        assert not any(secret in text for secret in (*SECRETS, "d431"))
    assert all(secret in (reports / "results.json").read_text(encoding="utf-8") for secret in SECRETS)


def test_staff_can_see_a_hidden_case(graded, builtin_engine):
    options = (
        "--assignment",
        COURSE,
        "--engine",
        "builtin",
        "--case",
        "secret-name",
        "--show-hidden",
    )
    assert "987654" in grader("check", graded[0].parent / "in" / "spy.asm", *options).stdout


def test_a_students_page_has_nothing_of_anyone_elses(graded):
    page = (graded[0] / "students" / "spy.html").read_text(encoding="utf-8")
    assert not any(name in page for name in ("nobody", "1+1", "[red]", "index.html"))


def test_a_students_page_says_exactly_what_was_graded(graded):
    page = (graded[0] / "students" / "good.html").read_text(encoding="utf-8")
    assert hashlib.sha256(TINY.encode()).hexdigest() in page
    assert f"version {read_json(graded[0] / 'results.json').suite} of the cases" in page
    assert all(f"{number:5} | {line}" in page for number, line in enumerate(TINY.splitlines(), start=1))


def test_stale_pages_go_and_other_files_stay(graded, tmp_path):
    stale = write(tmp_path / "students/gone.html", (graded[0] / "students/good.html").read_bytes())
    notes = write(tmp_path / "students/notes.html", "the instructor's own")
    write_reports(read_json(graded[0] / "results.json"), tmp_path)
    assert (stale.exists(), notes.exists()) == (False, True)


def test_page_names_are_distinct_on_every_file_system():
    ids = ["Ann", "ann", "a b", "a_b", "..", "con", "../x", "x" * 300, "x" * 301]
    names = page_names([SubmissionResult(name, name, Status.MISSING, None, 1) for name in ids]).values()
    assert len({name.casefold() for name in names}) == len(ids)
    assert all("/" not in name and not name.startswith((".", "con.")) and len(name) < 100 for name in names)


def test_pages_show_students_text_as_text(graded, browser):
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((graded[0] / "index.html").as_uri())
    page.get_by_role("link", name="[red]é").first.click()
    assert "[red]é" in page.inner_text("h1")
    assert "<script>alert(1)</script>" in page.inner_text("main")
    assert page.locator("main script, img").count() == 0
    assert len(requests) == 2


def test_the_class_page_sorts_and_points_out_what_is_shared(day, browser):
    lazy = edited(WRONG, "li $t0, 1", "li $t0, 2")
    day.write({"in/ada.asm": CRASHES, "in/ben.asm": WRONG, "in/cy.asm": lazy, "in/di/tiny.pdf": "%PDF"})
    day.grade()
    page = browser.new_page()
    page.goto((day.out / "index.html").as_uri())
    orders = []
    for heading in ("Total", "Total", "Student"):
        page.get_by_role("button", name=heading).click()
        orders.append(" ".join(page.locator(".class tbody th").all_inner_texts()))
    assert orders == ["di cy ben ada", "ada ben cy di", "ada ben cy di"]
    assert "di: needs-review" in page.inner_text("#needs")
    assert page.locator("h2:text('everyone fails') + p + div tbody th").all_inner_texts() == [
        "secret-name\nclamp, hidden"
    ]
    assert "clamp: 2 students fail the same 3 cases" in page.inner_text("details")
    assert [bar.split("\n")[0] == "1" for bar in page.locator(".histogram div").all_inner_texts()] == [
        index in (0, 4, 8) for index in range(10)
    ]


@pytest.mark.long
def test_a_page_draws_the_boards_and_marks_the_difference(builtin_engine, browser, tmp_path):
    grader("grade", SAMPLES / "cleo-madeup", "--engine", "builtin", "--out", tmp_path)
    page = browser.new_page(viewport={"width": 400, "height": 800})
    page.goto(next((tmp_path / "students").iterdir()).as_uri())
    failure = page.locator("details", has_text="part07-example5")
    failure.locator("summary").click()
    assert failure.locator("figcaption").all_inner_texts() == [
        "given board",
        "expected board",
        "actual board",
    ]
    marked = failure.locator(".differs").all()
    assert [(cell.inner_text(), cell.get_attribute("title")) for cell in marked] == [
        ("6♠u", "6u"),
        ("6♠d", "6d"),
    ]
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


@pytest.mark.long
def test_a_page_steps_through_a_game(browser, tmp_path):
    grader("check", SAMPLES / "cleo-madeup", "--case", "part11-example1", "--html", tmp_path / "page.html")
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    step = page.locator(".step:visible")
    last = step.locator("p > b").inner_text()
    assert step.locator(".differs").count() == 2
    titles = []
    for button in ("First", "Forward", "Forward", "Back", "Last"):
        step.get_by_text(button, exact=True).click()
        titles.append(step.locator("p > b").inner_text().partition(":")[0])
    assert titles == [
        "before the first move",
        "after move 1",
        "after move 2",
        "after move 1",
        last.partition(":")[0],
    ]
