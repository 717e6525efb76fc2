"""What markers do at the desk reaches the scores, and nothing that they do is lost."""

import random
import shutil
from pathlib import Path

import pytest

from grader.app.desk.desk import Desk
from grader.app.desk.marker import bank_of, written_comment
from grader.app.desk.progress import averages, shares
from grader.app.desk.route import Route, Stop, View
from grader.app.grade.lock import locked
from grader.policy.marking.book import Edit, MarkBook
from grader.results.journal import Journal, Slot, Topic
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import TINY, edited, snapshot, zipped
from tests.marking import CLASS, NOTES, POLICY, STYLE, Person, graded, read_sheet, save_sheet


@pytest.fixture
def tess(day):
    return Person(graded(day).out)


def comment(person, id_, line, text, points=""):
    written = written_comment(person.desk, text, points, "style")
    return person.does.comment(person.work(id_), "tiny.asm", range(line, line + 2), written)


def test_marks_reach_the_scores_and_the_sheet(day, tess):
    tess.mark("ada", style="good", notes="3,5")
    tess.does.remark(tess.work("ada"), "style", "- clear, and\r\nshort")
    tess.desk.write_sheet()
    row = read_sheet(day.out)["ada"]
    assert (row[STYLE], row[NOTES], row["style comment"]) == ("Good", "3.5", "'- clear, and\nshort")
    assert day.report() == {"ada": 18.5, "ben": "pending", "cleo": "pending"}
    assert day.results["ada"].marks[0].comment == "- clear, and\nshort"


def test_finish_is_the_same_as_report(day, tess):
    tess.mark("ada", style="Good", notes="Present")
    comment(tess, "ada", 3, "Why?", "-1")
    tess.desk.finish()
    finished = snapshot(day.out)
    assert day.report()["ada"] == 19
    assert snapshot(day.out) == finished


def test_a_sheet_that_was_begun_before_the_desk_is_taken_in(day):
    rows = read_sheet(graded(day).out)
    rows["ben"] |= {STYLE: "fair", NOTES: "5", "notes comment": "Très bien"}
    save_sheet(day.out, rows)
    tess = Person(day.out)
    assert (tess.desk.unmarked(tess.work("ben")), day.report()["ben"]) == ((), 17.5)
    assert read_sheet(day.out)["ben"][STYLE] == "fair"


def test_an_old_copy_of_the_sheet_saved_over_it_loses_nothing(day, tess):
    tess.mark("ada", style="Poor")
    opened = read_sheet(day.out)
    tess.mark("ada", style="Good", notes="Present")
    tess.mark("ben", style="Fair")
    opened["ben"][NOTES] = "Absent"
    save_sheet(day.out, opened)
    assert day.report() == {"ada": 20, "ben": 12.5, "cleo": "pending"}
    assert read_sheet(day.out)["ada"][STYLE] == "Good"


def test_an_edit_in_the_sheet_changes_or_clears_a_mark(day, tess):
    tess.mark("ada", style="Poor", notes="Present")
    tess.mark("ben", style="Poor", notes="Present")
    rows = read_sheet(day.out)
    rows["ada"][STYLE], rows["ben"][STYLE] = "Good", ""
    save_sheet(day.out, rows)
    tess.look()
    assert (tess.desk.score(tess.work("ada"), "style"), tess.desk.unmarked(tess.work("ben"))) == (
        5,
        ("style",),
    )
    assert day.report() == {"ada": 20, "ben": "pending", "cleo": "pending"}


@pytest.mark.parametrize("loss", ["file", "column", "row"])
def test_what_is_deleted_from_the_sheet_comes_back(day, tess, loss):
    tess.mark("ada", style="Good", notes="Present")
    rows = read_sheet(day.out)
    for row in rows.values() if loss == "column" else [rows.pop("ada")]:
        del row[STYLE]
    save_sheet(day.out, rows)
    if loss == "file":
        (day.out / "marks.csv").unlink()
    assert (day.report()["ada"], read_sheet(day.out)["ada"][STYLE]) == (20, "Good")


def test_the_sheet_and_the_desk_disagree_until_a_person_types_over_it(day, tess):
    tess.mark("ada", notes="Present")
    opened = read_sheet(day.out)
    tess.mark("ada", style="Good")
    opened["ada"][STYLE] = "Poor"
    save_sheet(day.out, opened)
    assert day.report()["ada"] == "pending"
    assert day.results["ada"].holds[0].startswith("markers disagree on style")
    rows = read_sheet(day.out)
    assert rows["ada"][STYLE] == "Good or Poor"
    rows["ada"][STYLE] = "Fair"
    save_sheet(day.out, rows)
    assert day.report()["ada"] == 17.5


def test_an_open_spreadsheet_that_changes_a_cell_back_is_not_ignored(day, tess):
    tess.mark("ada", style="Good", notes="Present")
    opened = read_sheet(day.out)
    for mark, score in (("Poor", 15), ("Good", "pending")):
        opened["ada"][STYLE] = mark
        save_sheet(day.out, opened)
        assert day.report()["ada"] == score


def test_a_broken_sheet_is_left_alone_while_marking_goes_on(day, tess):
    broken = (day.out / "marks.csv").read_bytes() + b'ada,"never closed\r\n'
    (day.out / "marks.csv").write_bytes(broken)
    tess.mark("ada", style="Good", notes="Present")
    assert "a quote is never closed" in tess.desk.sheet_problems[0]
    assert (day.out / "marks.csv").read_bytes() == broken
    (day.out / "marks.csv").unlink()
    assert day.report()["ada"] == 20


def test_a_sheet_with_semicolons_gets_decimal_commas(day):
    sheet = graded(day).out / "marks.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b",", b";"))
    Person(day.out).mark("ada", style="4.5", notes="0")
    assert (b";4,5;" in sheet.read_bytes(), day.report()["ada"]) == (True, 14.5)


def test_two_tabs_conflict_and_either_can_be_kept(day, tess):
    omar = Person(day.out, "omar")
    tess.mark("ada", style="Good", notes="Present")
    omar.desk.refresh()
    omar.blind.mark([omar.work("ada")], "notes", "Present")
    omar.blind.mark([omar.work("ada")], "style", "Poor")
    assert (list(omar.desk.book.conflicts), day.report()["ada"]) == (
        [Slot(Topic.MARK, "ada", "style")],
        "pending",
    )
    omar.does.keep(omar.desk.book.heads(Slot(Topic.MARK, "ada", "style"))[0])
    assert day.report()["ada"] == 20


def test_marking_goes_on_while_another_run_has_the_folder(day, tess):
    with locked(day.out, print):
        tess.mark("ada", style="Good", notes="Present")
        assert read_sheet(day.out)["ada"][STYLE] == ""
        with pytest.raises(UsageError, match="another run is using"):
            tess.desk.finish()
    assert day.grade()["ada"] == 20


def test_undo_goes_back_step_by_step_and_spares_a_later_mark(day, tess):
    ada = tess.work("ada")
    for mark in ("Poor", "Fair", "Good"):
        tess.mark("ada", style=mark)
    for score in (2.5, 0, None):
        tess.does.undo()
        assert tess.desk.score(ada, "style") == score
    with pytest.raises(UsageError, match="nothing of yours"):
        tess.does.undo()
    tess.mark("ada", style="Fair")
    Person(day.out, "omar").mark("ada", style="Good")
    with pytest.raises(UsageError, match="omar has changed that again"):
        tess.does.undo()


def test_a_comment_is_charged_once_and_an_edit_reaches_everyone(day, tess):
    for id_ in ("ada", "ben"):
        tess.mark(id_, style="Good", notes="Present")
        comment(tess, id_, 3, "Name <this>", "-2")
    comment(tess, "ada", 8, "Name <this>", "-2")
    assert day.report() == {"ada": 18, "ben": 18, "cleo": "pending"}
    assert '<span class="at-fault"> 3 | beqz $a1, clamp_done</span>' in day.page("ada")
    assert day.page("ada").count("<b>−2</b> Name &lt;this&gt;") == 2
    (id_,) = bank_of(tess.desk)
    tess.does.edit_comment(id_, written_comment(tess.desk, "Say why", "-0.25", "style"))
    assert (day.report()["ben"], "Say why" in day.page("ben")) == (19.75, True)
    tess.does.edit_comment(id_, None)
    assert (day.report()["ben"], "Say why" in day.page("ben")) == (20, False)


@pytest.mark.parametrize(("points", "score"), [(["+3"], 20), (["-15", "-15"], 0), (["+3", "-4"], 19)])
def test_comments_keep_a_score_within_its_range(day, tess, points, score):
    tess.mark("ada", style="Good", notes="Present")
    for number, worth in enumerate(points):
        comment(tess, "ada", 1, f"Reason {number}", worth)
    assert day.report()["ada"] == score == 20 - sum(one.points for one in day.results["ada"].deductions)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda tess: tess.mark("ada", style="6"), "0 to 5 points"),
        (lambda tess: tess.mark("ada", style="nan"), "is no mark"),
        (lambda tess: comment(tess, "ada", 1, "Hm", "2"), "with a sign"),
        (lambda tess: comment(tess, "ada", 1, "Hm", "-21"), "worth only 20"),
        (lambda tess: comment(tess, "ada", 1, " "), "write the comment"),
        (lambda tess: comment(tess, "ada", 1, "a" * 5001), "over the limit"),
        (lambda tess: comment(tess, "ada", 999, "Hm"), "choose lines from 1 to"),
        (lambda tess: tess.does.override(tess.work("ada"), "clamp", "7", "Why"), "from 0 to 6"),
        (lambda tess: tess.does.override(tess.work("ada"), "", "7", " "), "give a reason"),
    ],
)
def test_a_slip_is_refused_and_stores_nothing(day, tess, action, message):
    with pytest.raises(UsageError, match=message):
        action(tess)
    assert not (day.out / "marking").exists()


def test_new_work_holds_its_marks_and_a_comment_follows_its_lines(day, tess):
    tess.mark("ben", style="Good", notes="Present")
    comment(tess, "ben", 3, "This one moves", "-1")
    comment(tess, "ben", 14, "This one goes")
    day.write({"in/ben/tiny.asm": "# new\n\n" + edited(CLASS["ben"], "li $t5, 1", "li $t5, 0x1")})
    assert (day.grade()["ben"], day.results["ben"].comments) == ("pending", ())
    tess.look()
    ben = tess.work("ben")
    assert tess.desk.unmarked(ben) == ("style", "notes")
    tess.does.confirm(ben)
    assert day.report()["ben"] == "pending"
    (*_, gone) = tess.desk.book.slots(Topic.PLACEMENT, "ben")
    tess.does.remove_comment(ben, gone.name)
    assert (day.report()["ben"], [one.first for one in day.results["ben"].comments]) == (19, [5])


def test_emptying_the_work_cell_confirms_marks_from_the_desk(day, tess):
    tess.mark("ben", style="Good", notes="Present")
    day.write({"in/ben/tiny.asm": TINY})
    assert day.grade()["ben"] == "pending"
    rows = read_sheet(day.out)
    rows["ben"]["work"] = ""
    save_sheet(day.out, rows)
    assert day.report()["ben"] == 20


def test_overrides_settle_exceptions_and_never_beat_the_policy_unseen(day):
    tess = Person(graded(day, CLASS | {"dev": "%PDF-1.4"}).out)
    tess.does.override(tess.work("dev"), "", "12", "Marked on paper")
    tess.does.override(tess.work("cleo"), "clamp", "5", "One slip")
    tess.mark("cleo", style="Poor", notes="Absent")
    assert (day.report()["dev"], day.scores["cleo"], "Marked on paper" in day.page("dev")) == (12, 9, True)
    day.write({"policy.yaml": POLICY + "overrides: [{student: dev, score: 3, comment: Late}]"})
    assert day.report()["dev"] == "pending"
    assert "the policy sets the total to 3, and a marker set it to 12" in day.results["dev"].holds[0]


def test_a_part_can_be_marked_without_a_rubric(day):
    day.write({"in/cleo/tiny.asm": WRONG})
    assert day.grade() == {"cleo": 4}
    Person(day.out).mark("cleo", clamp="3")
    assert (day.report(), list(read_sheet(day.out)["cleo"].values())[3]) == ({"cleo": 7}, "3"), read_sheet(
        day.out
    )


def test_a_group_is_marked_once(day):
    day.write({"groups.csv": "group,student\nada,Ada Example\nada,Eve Invented\n"})
    graded(day).report("--groups", "groups.csv")
    tess = Person(day.out)
    tess.mark("ada", style="Good", notes="Present")
    comment(tess, "ada", 1, "Hm", "-1")
    assert (len(tess.desk.classroom.works), list(day.report().values()).count(19)) == (3, 2)


def test_copies_merge_with_their_conflicts_shown(day, tess, tmp_path_factory):
    tess.mark("cleo", style="Poor")
    copy = Path(shutil.copytree(day.out, tmp_path_factory.mktemp("elsewhere") / "copy"))
    omar = Person(copy, "omar")  # there is no policy beside it
    tess.mark("ada", style="Good", notes="Present")
    omar.mark("ada", style="Fair")
    omar.mark("ben", style="Good", notes="Present")
    omar.mark("cleo", style="Fair")
    comment(omar, "ben", 1, "Hm", "-1")
    rows = read_sheet(copy)
    rows["cleo"][NOTES] = "Present"
    save_sheet(copy, rows)
    before = snapshot(copy)
    day.run("mark", "--merge", copy)
    assert day.said.endswith("5 new actions, and 1 edited cell 1 conflict to settle at the desk.")
    assert (day.report(), snapshot(copy)) == ({"ada": "pending", "ben": 19, "cleo": 11.5}, before)
    day.run("mark", "--merge", copy)
    assert "0 new actions, and 0 edited cells" in day.said
    with pytest.raises(UsageError, match="is not an output folder"):
        day.run("mark", "--merge", "in")


@pytest.mark.parametrize("seed", range(20))
def test_books_agree_in_whatever_order_they_merge_and_keep_every_unseen_mark(tmp_path, seed):
    chance, slots = random.Random(seed), [Slot(Topic.MARK, "ada", name) for name in "ab"]
    books, unreplaced = [], set()
    for name in "xyz":
        (tmp_path / name).mkdir()
        books.append(MarkBook(Journal(tmp_path / name, "lab")))
    for number in range(25):
        book, slot = chance.choice(books), chance.choice(slots)
        if chance.random() < 0.3:
            book.stage_actions(chance.choice(books).actions.values())
        unreplaced = unreplaced - {head.value for head in book.heads(slot)} | {str(number)}
        book.record("tess", [Edit(slot, str(number))], {head.id for head in book.heads(slot)})
    actions = [action for book in books for action in book.actions.values()]
    for book in books:
        book.stage_actions(chance.sample(actions, len(actions)))
        assert {value for slot in slots for value in book.values(slot, str)} == unreplaced


def test_half_a_line_is_passed_over_and_a_damaged_one_is_named(day, tess):
    tess.mark("ada", style="Good", notes="Present")
    (journal,) = (day.out / "marking").iterdir()
    whole = journal.read_bytes()
    journal.write_bytes(whole + whole[:50])
    assert day.report()["ada"] == 20
    journal.write_bytes(whole + whole.replace(b'"format":1', b'"format":2'))
    with pytest.raises(UsageError, match="line 3 is damaged, or from a newer grader"):
        Desk(day.out)


def test_routes_shares_and_averages(day, tess):
    def after(view, id_, criterion):
        work, criterion = Route(tess.desk, view).next_unmarked(Stop(tess.work(id_), criterion))
        return work.id, criterion

    tess.mark("ben", style="Good")
    assert after(View("tess"), "ada", "style") == ("cleo", "style")
    assert after(View("tess", by_student=True), "ada", "style") == ("ada", "notes")
    assert after(View("tess", by_student=True), "ada", "notes") == ("ben", "notes")
    tess.does.share_out(tess.desk.classroom.works, "tess, omar")
    assert sorted(progress.total for progress in shares(tess.desk).values()) == [2, 4]
    assert len(Route(tess.desk, View("omar", share="omar")).works) == 1
    omar = Person(day.out, "omar")
    omar.mark("ada", style="Poor")
    omar.mark("cleo", style="Fair")
    assert averages(omar.desk, omar.desk.classroom.works) == {
        "omar": {"style": (1.25, 2)},
        "tess": {"style": (5, 1)},
    }


def test_those_who_are_alike_are_offered(day):
    other_fault = edited(WRONG, "sw $zero, 0($a0)", "sw $0, 0($a0)\nnop")
    tess = Person(graded(day, CLASS | {"dev": other_fault}).out)
    likeness, works = tess.desk.likeness, tess.desk.classroom.works
    while likeness.read_another("style"):
        pass
    ada, ben, cleo, dev = works
    assert [likeness.alike(work, "style", works) for work in (ada, cleo)] == [([ben], []), ([], [dev])]
    assert "+nop" in likeness.differences(cleo, dev, "style")


def test_an_earlier_attempt_is_kept_as_a_difference(day):
    names = [f"11-22 - Ada Example - Oct {date}, 2026 100 PM/tiny.asm" for date in (1, 2)]
    day.write({"in.zip": zipped(dict(zip(names, (WRONG, TINY), strict=True)))})
    day.grade(path="in.zip")
    ((attempt,),) = (result.earlier for result in day.results.values())
    assert (attempt.number, [line for line in attempt.difference[2:] if line[0] in "+-"]) == (
        1,
        ["-    sw $zero, 0($a0)", "+    sw $a2, 0($a0)"],
    )


def test_only_the_very_same_work_is_safe_to_mark_unseen(day):
    other_helper = edited(TINY, "li $t0, 1", "li $t0, 2")
    tess = Person(graded(day, {"ada": TINY, "ben": CLASS["ben"], "cleo": other_helper, "dev": TINY}).out)
    likeness, (ada, *others) = tess.desk.likeness, tess.desk.classroom.works
    while likeness.read_another("style"):
        pass
    assert likeness.alike(ada, "style", others).same_code == others
    assert [likeness.is_interchangeable(ada, other, "style") for other in others] == [False, False, True]


def test_undoing_a_new_comment_leaves_it_on_those_who_got_it_since(day, tess):
    comment(tess, "ada", 1, "Hm", "-2")
    omar = Person(day.out, "omar")
    omar.does.comment(omar.work("ben"), "tiny.asm", range(1, 2), *bank_of(omar.desk))
    tess.does.undo()
    day.report()
    assert [len(result.comments) for result in day.results.values()] == [0, 1, 0]


def test_an_override_shuts_out_marks_only_while_it_stands(day, tess):
    tess.does.override(tess.work("ada"), "", "9", "Why")
    tess.desk.finish()
    with pytest.raises(UsageError, match="a mark would not count"):
        tess.mark("ada", style="Good")
    tess.does.override(tess.work("ada"), "", "", "")
    assert tess.desk.unmarked(tess.work("ada")) == ("style", "notes")
