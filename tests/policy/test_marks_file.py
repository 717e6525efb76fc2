"""A marker's words are never lost, cut short, garbled in silence or shown to another student."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.policy.marks import MarkSheet
from grader.results.by_hand import Criterion
from grader.results.model import Status, SubmissionResult
from grader.support.errors import UsageError
from grader.support.spreadsheet import csv_bytes, read_table
from tests.helpers import TINY, write

HEADER = "id,student,work,style (Poor/Good),style comment\n"
BEN = "ben,ben,w0123456789,Poor,Needs more comments\n"
STYLE = Criterion(id="style", says="Tidy.", levels={"Poor": 0, "Good": 7})
FOREIGN = {
    "cp1250": "Dobře, ale příliš dlouhé",
    "cp1251": "Хорошая работа",
    "shift_jis": "コメントが少ない",
    "mac_roman": "It’s good – très bien",
    "gbk": "注释太少",
}


def read(folder, content, encoding=None, ids=("ada", "ben")):
    """Ada's mark and holds, and the notices. The sheet is saved as after a run."""
    sheet, notices = MarkSheet(write(folder / "marks.csv", content), [STYLE], {}, {}, encoding), []
    people = [SubmissionResult(id_, id_, Status.GRADED, None, 10, sha256="0123456789") for id_ in ids]
    (mark,), holds = sheet.marks(people, notices)["ada"]
    sheet.save()
    return mark, holds, notices


def with_comment(comment, encoding):
    return f'{HEADER}ada,ada,w0123456789,Good,"{comment}"\n{BEN}'.encode(encoding)


@pytest.mark.parametrize("encoding", FOREIGN)
def test_a_named_code_page_is_read_and_kept(tmp_path, encoding):
    comment = FOREIGN[encoding]
    mark, holds, notices = read(tmp_path, with_comment(comment, encoding), encoding, ["ada", "ben", "cy"])
    assert (mark.comment, mark.score, holds, notices) == (comment, 7, [], [])
    saved = (tmp_path / "marks.csv").read_text(encoding)
    assert comment in saved
    assert "cy,cy," in saved


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "gbk"])
def test_a_guess_is_told_and_changes_no_byte_of_a_comment(tmp_path, encoding):
    _, _, notices = read(tmp_path, with_comment(FOREIGN[encoding], encoding), ids=["ada", "ben", "cy"])
    assert "read as cp1252" in notices[0]
    assert notices[0].endswith("--encoding")
    saved = (tmp_path / "marks.csv").read_text(encoding)
    assert FOREIGN[encoding] in saved
    assert "cy,cy," in saved


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251"])
def test_a_comment_that_looks_misread_waits(tmp_path, encoding):
    mark, holds, notices = read(tmp_path, with_comment(FOREIGN[encoding], encoding))
    assert (mark.comment, mark.score) == ("", 7)
    assert "may be garbled" in holds[0]
    assert f"looks more like {encoding}" in notices[0]


def test_windows_1252_needs_no_naming(tmp_path):
    mark, holds, notices = read(tmp_path, with_comment("It’s good – très bien", "cp1252"))
    assert (mark.comment, holds) == ("It’s good – très bien", [])
    assert "comments for ada" in notices[1]


@pytest.mark.parametrize(("named", "newcomer"), [(None, "zoë"), ("cp1250", "测试")])
def test_a_row_that_would_mix_code_pages_is_not_added(tmp_path, named, newcomer):
    content = with_comment(FOREIGN["cp1250"], "cp1250")
    _, _, notices = read(tmp_path, content, named, ["ada", "ben", newcomer])
    assert "Save it as CSV UTF-8" in notices[-1]
    assert (tmp_path / "marks.csv").read_bytes() == content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_named_encoding_never_applies_to_unicode(tmp_path, encoding):
    mark, holds, notices = read(tmp_path, with_comment("Dobře", encoding), "cp1251")
    assert (mark.comment, holds, notices) == ("Dobře", [], [])


@pytest.mark.parametrize(
    ("saved_in", "named", "message"),
    [
        ("utf-8", "klingon", "no encoding 'klingon'"),
        ("shift_jis", "hex", "no encoding 'hex'"),
        ("shift_jis", "", "no encoding ''"),
        ("shift_jis", "utf-8", "line 2: this is not text in utf-8"),
        ("shift_jis", None, "line 2: this is not text in cp1252. It looks more like cp932"),
    ],
)
def test_an_encoding_that_cannot_be_is_refused(tmp_path, saved_in, named, message):
    with pytest.raises(UsageError, match=message):
        read(tmp_path, with_comment(FOREIGN["shift_jis"], saved_in), named)


def test_a_table_says_how_it_was_read(tmp_path):
    path = write(tmp_path / "roster.csv", "name,id\nČenda Příklad,1\n".encode("cp1250"))
    guessed, named = (read_table(path, lambda *_: True, "a roster", name) for name in (None, "cp1250"))
    assert "read as cp1252, which gives 'Èenda Pøíklad'" in guessed.notices[0]
    assert (named.rows, named.notices) == ([["Čenda Příklad", "1"]], [])


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ('Good,"Nice work\n', "never closed"),
        ('Good,"Nice work\nben,ben,w0123456789,Poor,"Very, clear"\n', "never closed"),
        ('Good,"Nice" work\n', "middle of a cell"),
        ('Good,"Nice work\nben,ben,w0123456789,Poor,Too wide by 5"\n', "row of 'ben'"),
        ('Good,"Nice work\nben,ben,,Poor,"\n', "row of 'ben'"),
        ("Good,Good, but long\n", "short before 'but long'"),
        ('Good, "Good, but long"\n', "short before 'but long"),
        ("6,5,Long\n", "Write 6.5"),
    ],
)
def test_a_broken_row_is_refused_with_its_line(tmp_path, rest, message):
    content = f'sep=,\n{HEADER}cy,cy,,Good,"Two\nlines"\nada,ada,w0123456789,{rest}'.encode()
    with pytest.raises(UsageError, match=f"line 5: .*{message}"):
        read(tmp_path, content)
    assert (tmp_path / "marks.csv").read_bytes() == content


def test_titles_and_notes_beyond_the_last_heading_are_kept(tmp_path):
    content = f"Marked by Di\n{HEADER}ada,ada,,Good,Clear,ask Di\nben,ben,,Poor,,see me\n"
    for _ in "before", "after the grader has written it":
        mark, holds, notices = read(tmp_path, content)
        assert (mark.comment, holds) == ("Clear", [])
        assert ["'ask Di' has no heading" in notice for notice in notices] == [True]
        content = (tmp_path / "marks.csv").read_text()
        assert all(words in content for words in ("Marked by Di", "ask Di", "see me", "w0123456789"))


@settings(derandomize=True, max_examples=60)
@given(
    st.lists(st.sampled_from(["ben", "é", ",", ", ", ";", '"', "\n", "5", "ok"])).map("".join),
    st.sampled_from(",;"),
)
def test_any_comment_that_a_spreadsheet_saves_arrives_whole(tmp_path_factory, words, delimiter):
    comment = f"So: {words}."
    rows = [HEADER.strip().split(","), ["ada", "ada", "", "Good", comment], ["ben", "ben", "", "Poor", "x"]]
    mark, holds, notices = read(tmp_path_factory.getbasetemp() / "sheet", csv_bytes(rows, delimiter))
    assert (mark.comment, holds, notices) == (comment, [], [])


def test_a_copy_that_is_not_read_is_mentioned(tmp_path):
    copies = ["Copy of marks.csv", "marks (1).csv", "marks.numbers", "marks.ods", "marks.xlsx"]
    for name in (*copies, "~$marks.xlsx", ".~lock.marks.csv#", "remarks.csv", "grades.csv"):
        write(tmp_path / name, "")
    _, _, notices = read(tmp_path, with_comment("Fine", "utf-8"))
    assert sorted(notice.partition(" is ignored")[0] for notice in notices) == copies


def test_comments_under_a_heading_of_the_markers_own_are_mentioned(day):
    day.write({"in/ada.asm": TINY, "p.yaml": "rubric: [{id: style, levels: {Good: 5}}]"})
    day.write({"reports/marks.csv": "id,work,style,Style comments,Feedback\nada,,Good,Well laid out,\n"})
    day.grade("--policy", "p.yaml")
    assert "Students do not see the column 'Style comments'" in day.said
    assert "'Feedback'" not in day.said
