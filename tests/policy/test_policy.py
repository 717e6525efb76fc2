"""Lateness, caps, rubrics, overrides and rulings, through the commands."""

import shutil
from datetime import datetime, timedelta, timezone
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.policy.late.clock import Delay
from grader.support.errors import UsageError
from grader.support.spreadsheet import csv_bytes
from tests.grading_day import CRASHES, WRONG
from tests.helpers import MODEL, ROOT, SAMPLES, TINY, edited, rows_of, snapshot

NEW_YORK = ZoneInfo("America/New_York")
LATE = "late:\n  due: 2026-10-09 23:59\n  time_zone: America/New_York\n  per_day: 10%\n"
RUBRIC = "rubric:\n- {id: comments, says: Why and not what., levels: {Poor: 0, OK: 5, Good: 7, Great: 10}}\n"


@pytest.fixture
def under(day):
    """Grades ada (10), ben (4) and cy (8) under a policy."""
    day.write({"in/ada.asm": TINY, "in/ben.asm": WRONG, "in/cy.asm": CRASHES})

    def grade(policy):
        day.write({"policy.yaml": policy or "format: 1"})
        return day.grade("--policy", "policy.yaml")

    return grade


def attempts(times, text=TINY):
    return {f"in/HW_{who}_attempt_{time}_tiny.asm": text for who, time in times.items()}


def test_each_started_day_costs_a_share_of_the_total(day):
    times = {
        "minute": "2026-10-09-23-59-59",
        "grace": "2026-10-10-00-14-59",
        "after": "2026-10-10-00-15-00",
        "two": "2026-10-11-01-00-00",
        "longer": "2026-10-11-01-00-00",
        "dated": "2026-10-13-00-30-00",
        "waived": "2026-11-30-00-00-00",
        "month": "2026-11-30-00-00-00",
    }
    extensions = "{longer: 2 days, dated: 2026-10-12, waived: waived, mispelt: 1 day}"
    day.write({**attempts(times), "p.yaml": f"{LATE}  grace: 15 minutes\n  extensions: {extensions}"})
    assert day.grade("--policy", "p.yaml") == {
        **dict.fromkeys(["minute", "grace", "longer", "waived"], 10),
        **{"after": 9, "two": 8, "dated": 9, "month": 0},
    }
    assert (
        "2 days late, at 10% of the total for each started day: submitted 2026-10-11 01:00 EDT, "
        "due 2026-10-09 23:59 EDT and 15 minutes of grace"
    ) in day.page("two")
    assert "p.yaml:6: no submission is from 'mispelt'" in day.said


def test_an_unknown_time_is_never_taken_from_a_file(day, under):
    assert set(under(LATE).values()) == {"pending"}
    day.write({"times.csv": "Report\n\nStudent;Submitted\nADA;09/10/2026 23:00\nben;13/10/2026 00:00\n"})
    assert under(f"{LATE}  times: times.csv") == {"ada": 10, "ben": 0, "cy": "pending"}
    day.write({"times.csv": "student,submitted\nada,09/10/2026 23:00\n"})
    with pytest.raises(UsageError, match=r"row 2.*day-first or month-first"):
        day.report()


def test_canvas_says_only_that_it_is_late(day):
    day.write({"in/ada_1_7_tiny.asm": TINY, "in/ben_LATE_2_8_tiny.asm": TINY, "p.yaml": LATE})
    assert day.grade() == {"ada_1": 10, "ben_2": 10}
    assert "Canvas marks 1 submission LATE" in day.said
    assert day.report("--policy", "p.yaml") == {"ada_1": 10, "ben_2": "pending"}
    assert "deducted_by: lms" in day.said
    day.write({"p.yaml": f"{LATE}  times: t.csv", "t.csv": "id,submitted\n2,2026-10-10T04:00:00Z"})
    assert day.report() == {"ada_1": 10, "ben_2": 9}
    assert "deducted twice" in day.said
    day.write({"p.yaml": "late: {deducted_by: lms}"})
    assert day.report() == {"ada_1": 10, "ben_2": 10}
    assert "Canvas" not in day.said


def test_a_time_in_another_zone_waits_until_that_zone_is_named(day):
    record = "Name: Ada (ada)\nDate Submitted: Friday, October 9, 2026 10:00:00 o'clock PM PDT\n"
    day.write({**attempts({"ada": "2026-10-09-22-00-00"}), "p.yaml": LATE})
    day.write({"in/HW_ada_attempt_2026-10-09-22-00-00.txt": record})
    assert day.grade("--policy", "p.yaml") == {"ada": "pending"}
    day.write({"p.yaml": f"{LATE}  lms_time_zone: America/Los_Angeles"})
    assert day.report() == {"ada": 9}


@given(st.integers(-3 * 86_400, 40 * 86_400), st.sampled_from([timezone.utc, NEW_YORK]))
def test_days_late_are_days_on_the_calendar_when_the_due_time_is_midnight(seconds, zone):
    due = datetime(2026, 10, 30, 23, 59, 59, tzinfo=NEW_YORK)  # the clocks go back two days later
    submitted = datetime.fromtimestamp(due.timestamp() + seconds, zone)
    assert Delay(due, submitted, timedelta()).days == max(
        0, (submitted.astimezone(NEW_YORK).date() - due.date()).days
    )


def test_a_part_that_crashes_is_capped(day, under):
    assert under("crash_cap: 40%") == {"ada": 10, "ben": 4, "cy": 6.4}
    assert "−1.6: crashes in a case, so it earns at most 40% of the part" in day.page("cy")


def test_a_case_can_be_void_or_credited(day, under):
    assert under("crash_cap: 40%\nvoid: {secret-name: It is unfair.}") == {"ada": 10, "ben": 4, "cy": 10}
    assert "clamp-hidden-1 does not count: It is unfair." in day.page("cy")
    assert "secret-name" not in day.page("cy") + (day.out / "junit.xml").read_text()
    assert under("credit: {secret-name: Sorry.}") == {"ada": 10, "ben": 6, "cy": 10}


def test_a_released_score_need_not_fall(day, under):
    under("")
    day.run("release")
    void = "void: {one-too-large: Unclear.}\n"
    assert under(void)["cy"] == 7
    assert "Since the last run, 1 score changed: cy: 8/10 -> 7/10" in day.said
    assert under(f"{void}never_lower_released: true") == {"ada": 10, "ben": 4, "cy": 8}
    assert "a released score of 8 is never lowered" in day.page("cy")


def fill(day, changes):
    rows = rows_of(day.out / "marks.csv")
    for row in rows:
        for column, value in changes.get(row[0], {}).items():
            row[column] = value
    day.write({"reports/marks.csv": csv_bytes(rows, ";").decode("utf-8-sig").encode("utf-16")})


def test_a_rubric_is_pending_until_it_is_marked(day, under):
    assert set(under(RUBRIC).values()) == {"pending"}
    assert "10 / 20 so far" in day.page("ada")
    fill(day, {"ada": {3: " good", 4: "Say <why>."}, "ben": {3: "2,5"}, "cy": {3: "Superb"}})
    saved = (day.out / "marks.csv").read_bytes()
    assert day.report() == {"ada": 17, "ben": 6.5, "cy": "pending"}
    assert "has 'Superb' for comments" in day.said
    assert "Say &lt;why&gt;." in day.page("ada")
    assert (day.out / "marks.csv").read_bytes() == saved


def test_marks_are_asked_for_only_while_some_are_missing(day, under):
    under(RUBRIC)
    assert "Marks: fill in" in day.said
    fill(day, {id_: {3: "good"} for id_ in ("ada", "ben", "cy")})
    assert "pending" not in day.report().values()
    assert "Marks: fill in" not in day.said


def test_marks_survive_a_new_student_a_new_criterion_and_new_work(day, under):
    under(RUBRIC)
    fill(day, {"ada": {3: "Great", 4: "Zoë's; note"}, "ben": {3: "OK"}, "cy": {3: "Poor"}})
    day.write({"in/abe.asm": TINY, "in/ben.asm": TINY})
    (day.folder / "in/cy.asm").unlink()
    assert day.grade() == {"abe": "pending", "ada": 20, "ben": "pending"}
    assert "changed after it was marked" in day.results["ben"].holds[0]
    under(RUBRIC + "- {id: names, levels: {Poor: 0, Good: 2}}")
    assert [(row[0], *row[3:]) for row in rows_of(day.out / "marks.csv", ";")[1:]] == [
        ("ada", "Great", "Zoë's; note", "", ""),
        ("ben", "OK", "", "", ""),
        ("cy", "Poor", "", "", ""),
        ("abe", "", "", "", ""),
    ]


def test_an_override_is_flagged_when_the_work_changes(day, under):
    day.write({"in/di/tiny.pdf": "%PDF"})
    policy = """overrides:
    - {student: di, score: 5, comment: Marked from the PDF.}
    - {student: ben, part: clamp, score: 3, comment: One slip.}"""
    assert under(policy) == {"ada": 10, "ben": 7, "cy": 8, "di": 5}
    assert "+3: set to 3 by staff: One slip." in day.page("ben")
    day.write({"in/ben.asm": TINY, "in/di/tiny.pdf": "%PDF again"})
    assert under(policy) == day.report() == {"ada": 10, "ben": "pending", "cy": 8, "di": "pending"}
    confirmation = day.results["ben"].holds[0].split("`")[1]
    assert under(edited(policy, "part: clamp", f"{confirmation}, part: clamp"))["ben"] == 7
    assert under("") == {"ada": 10, "ben": 10, "cy": 8, "di": "needs-review"}


def test_a_repaired_file_shows_its_difference_and_its_cost(day, under):
    day.write({"fixes/ben.asm": TINY})
    policy = "replacements: [{student: ben, file: fixes/ben.asm, deduction: 1.5 points, comment: A typo.}]"
    assert under(policy)["ben"] == 8.5
    for text in ("- sw $zero, 0($a0)", "+ sw $a2, 0($a0)", "a file that staff repaired was graded: A typo."):
        assert text in day.page("ben")
    day.write({"fixes/ben.asm": CRASHES})
    assert day.report()["ben"] == "pending"
    assert day.grade()["ben"] == 6.5
    day.write({"in/ben.asm": TINY})
    assert day.grade()["ben"] == "pending"


def test_an_earlier_attempt_has_its_own_time(day):
    day.write(attempts({"ada": "2026-10-09-12-00-00"}) | attempts({"ada": "2026-10-11-12-00-00"}, WRONG))
    day.write({"p.yaml": LATE})
    assert day.grade("--policy", "p.yaml") == {"ada": 2}
    day.write({"p.yaml": LATE + "replacements: [{student: ada, attempt: 1, deduction: 5%, comment: Asked.}]"})
    assert day.report() == {"ada": "pending"}
    assert day.grade() == {"ada": 9.5}


def test_report_runs_nothing_and_undoes_any_policy(day, under):
    under("")
    plain = snapshot(day.out)
    shutil.rmtree(day.folder / "in")
    everything = "crash_cap: 0%\ncredit: {origin: x}\noverrides: [{student: ada, score: 1, comment: x}]\n"
    day.write({"policy.yaml": everything + "release_hidden: true"})
    assert day.report() == {"ada": 1, "ben": 4, "cy": 4}
    assert "987654" in day.page("cy")
    failing = {
        suite.get("name")
        for suite in ElementTree.parse(day.out / "junit.xml").getroot()
        if suite.findall(".//failure")
    }
    assert failing == {"ada", "ben", "cy"}
    day.report("--forget")
    assert {name for name, data in snapshot(day.out).items() if plain[name] != data} == {"ledger.json"}


def test_report_takes_new_points_and_a_release_from_the_assignment(day, course):
    day.write({"in/cy.asm": CRASHES})
    day.grade(assignment=course)
    file = course / "cases/tiny/assignment.yaml"
    file.write_text(edited(file.read_text(), "points: 6", "points: 12") + "release_hidden: true")
    assert day.report() == {"cy": 12}
    assert "987654" in day.page("cy")
    shutil.rmtree(course)
    assert day.report() == {"cy": 12}


@pytest.mark.parametrize("title", ["spider", "gone"])
def test_report_opens_results_from_before_there_were_policies(day, title):
    text = (ROOT / "tests/data/results_before_policies.json").read_text(encoding="utf-8")
    day.write({"reports/results.json": text.replace('"assignment":"tiny"', f'"assignment":"{title}"')})
    assert day.report() == {"empty": "missing", "good": 10, "rule": 8.6, "wrong": 4}
    assert "0 scores changed" in day.said
    assert "987654" not in day.page("wrong")


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("late:\n  du: 2026-10-09", r":2: unknown key 'du'. Did you mean 'due'"),
        ("late:\n  due: 2026-10-09\n  per_day: 10%", "'time_zone' is missing"),
        (LATE.replace("America/New_York", "EST"), ":3: time_zone: expected a name"),
        (LATE.replace("10%", "10"), ":4: per_day: expected a share of the total"),
        (LATE.replace("2026-10-09", "10/9/2026"), ":2: due: .* day-first"),
        (LATE + "  grace: 15", "length of time"),
        (LATE + "  extensions: {ada: 2025-10-12}", "before the class's own due date"),
        (LATE + "  extensions: {ada: 1 day, ADA: 2 days}", "already has an extension"),
        (LATE + "  times: absent.csv", ":5: there is no file"),
        ("void: {orign: x}", "Did you mean 'origin'"),
        ("void: {origin: x}", "every case of label_point is void"),
        ("overrides: [{student: ada, score: 11, comment: x}]", "more than the 10"),
        ("overrides: [{student: ada, score: 1}]", "'comment' is missing"),
        ("replacements: [{student: ada, attempt: 2, comment: x}]", "who has 1 attempt"),
        ("model_helpers: policy.yaml", "does not assemble"),
        ("format: 2", "Upgrade"),
    ],
)
def test_a_mistake_in_a_policy_is_refused_before_any_grading(day, under, policy, message):
    with pytest.raises(UsageError, match=message):
        under(policy)
    assert not (day.out / "cache").exists()


def test_a_name_that_two_students_have_is_refused(day):
    day.write({f"in/Ada Example_{number}_assignsubmission_file/tiny.asm": TINY for number in (1, 2)})
    day.write({"p.yaml": "overrides: [{student: Ada Example, score: 1, comment: x}]"})
    with pytest.raises(UsageError, match="could be Ada Example_1 or Ada Example_2"):
        day.grade("--policy", "p.yaml")


def test_the_documented_policy_works_on_the_sample_class(day):
    policy = (ROOT / "docs/policy.md").read_text(encoding="utf-8").split("```")[1].removeprefix("yaml")
    times = "".join(f"{folder.name},2026-10-10 09:00\n" for folder in SAMPLES.iterdir())
    files = {"policy.yaml": policy, "times.csv": f"student,submitted\n{times}"}
    day.write({**files, "model/hwk5.asm": MODEL, "repairs/fay.asm": MODEL})
    for name in ("ada-example", "fay-invented"):
        shutil.copytree(SAMPLES / name, day.folder / "in" / name)
    day.grade("--policy", "policy.yaml", assignment="spider")
    fill(day, {"fay-invented": {3: "Great"}})
    assert day.report() == {"ada-example": "pending", "fay-invented": 110 - 11 - 11}


def test_new_work_does_not_keep_the_old_works_time(day):
    day.write({"in/ada_1_7_tiny.asm": WRONG, "p.yaml": f"{LATE}  times: t.csv"})
    day.write({"t.csv": "id,submitted\n1,2026-10-09 20:00"})
    assert day.grade("--policy", "p.yaml") == {"ada_1": 4}
    day.write({"in/ada_LATE_1_9_fixed.asm": TINY})
    assert day.grade() == {"ada_1": "pending"}
    day.write({"t.csv": "id,submitted\n1,2026-10-10 20:00"})
    assert day.report() == {"ada_1": 9}


def test_a_released_score_is_a_share_of_its_total(day, under):
    under(RUBRIC)
    fill(day, {"ben": {3: "Great"}})
    day.report()
    day.run("release")
    assert under("never_lower_released: true")["ben"] == 7


def test_a_namesake_who_did_not_submit_makes_a_name_doubtful(day):
    roster = 'Student,ID,Tiny (8)\n"Lee, Sam",11,\n"Lee, Sam",13,\n'
    day.write({"in/leesam_11_1_tiny.asm": TINY, "roster.csv": roster})
    day.write({"p.yaml": "overrides: [{student: Sam Lee, score: 1, comment: Private.}]"})
    with pytest.raises(UsageError, match=r"could be Lee, Sam_13, who has no submission or leesam_11"):
        day.grade("--policy", "p.yaml", "--roster", "roster.csv")


def test_another_assignment_does_not_make_a_folder_forget_its_policy(day, under):
    under("crash_cap: 40%")
    with pytest.raises(UsageError, match="holds the policy, roster or marks of tiny"):
        day.grade(assignment="spider")


@pytest.mark.parametrize(
    ("first", "then", "scores"),
    [
        (["lee.asm"], ["lee.asm", "lee/tiny.asm"], {"lee": 10, "lee-2": 4}),
        (["exampleada_11_1_tiny.asm"], ["sampleada_11_1_tiny.asm"], {"exampleada_11": 10}),
    ],
)
def test_an_id_outlasts_a_namesake_and_a_new_name(day, first, then, scores):
    for folder, names in (("first", first), ("then", then)):
        day.write({f"{folder}/{name}": text for name, text in zip(names, (TINY, WRONG), strict=False)})
        found = day.grade(path=folder)
    assert found == scores
