"""What goes back to students, and to their CI."""

import zipfile
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from grader.report.hand_back import hand_back
from grader.results.model import Status, SubmissionResult
from grader.results.provenance import Receipt
from tests.grading_day import CRASHES, WRONG
from tests.helpers import COURSE, TINY, edited, rows_of

FAULT = "lw $t1, 0($zero)"
FAULTY = edited(CRASHES, "label_point:\n", f"label_point:\n{FAULT}\n") + "\n.data"
FAULT_LINE = str(FAULTY.split("\n").index(FAULT) + 1)


def student(id_, page_name, status=Status.GRADED):
    return SubmissionResult(id_, id_, status, None, 1, receipt=Receipt("moodle", page_name=page_name))


def places(path):
    tests = ElementTree.parse(path).iter("testcase")
    return {test.get("name"): (test.get("file"), test.get("line")) for test in tests if test.get("file")}


def test_only_a_final_score_is_handed_back(day):
    policy = "rubric: [{id: a, levels: {OK: 1}}]\noverrides: [{student: ada, score: 9, comment: Agreed}]"
    day.write({"in/ada.asm": TINY, "in/ben.asm": WRONG, "in/cy/tiny.pdf": "%PDF", "p.yaml": policy})
    assert day.grade("--policy", "p.yaml") == {"ada": 9, "ben": "pending", "cy": "needs-review"}
    with zipfile.ZipFile(day.out / "feedback.zip") as archive:
        assert archive.namelist() == ["ada.html"]
    assert [row[0] for row in rows_of(day.out / "mail-merge.csv")] == ["id", "ada"]
    for text in (day.said, (day.out / "index.html").read_text(encoding="utf-8")):
        assert "1 page. Left out, for want of a final score: 2." in text


def test_a_name_that_a_group_shares_goes_to_nobody():
    back = hand_back([student("a", "red"), student("b", "Red", Status.PENDING), student("c", "blue")])
    assert (back.members, back.left_out, back.not_for_upload) == ({"a": "a.html", "c": "blue"}, 1, 1)


@given(
    st.dictionaries(st.text("aAb_ ", max_size=2), st.sampled_from([None, "a.html", "A.html", "b.html", "x"]))
)
def test_no_two_members_share_a_name(names):
    members = hand_back([student(id_, name) for id_, name in names.items()]).members
    assert len({name.casefold() for name in members.values()}) == len(names)


def test_junit_from_check_points_into_the_repository(day):
    day.write({"hw 1/tiny.asm": FAULTY})
    for work in ("hw 1", day.folder / "hw 1/tiny.asm"):
        day.run("check", work, "--assignment", COURSE, "--junit", "r.xml")
        found = places(day.folder / "r.xml")
        assert found.pop("rule: no-data") == ("hw 1/tiny.asm", str(FAULTY.count("\n") + 1))
        assert set(found.values()) == {("hw 1/tiny.asm", FAULT_LINE)}  # and not the hidden crash


def test_junit_from_grade_points_into_the_download(day):
    day.write({"in/ada/src/tiny.asm": FAULTY, "in/ben/tiny.asm": CRASHES})
    day.grade()
    assert {file for file, _ in places(day.out / "junit.xml").values()} == {"ada/src/tiny.asm"}
