"""`grader similar`, from the download to its pages."""

import json
import os
import re
import sys
from urllib.request import urlopen

import pytest

from benchmarks.made_up_work import made_up
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import COURSE, TINY, snapshot, zipped
from tests.marking import running
from tests.similarity.classes import copy_of, honest

NOTE = "# <b>walk</b> the list untill it ends, says Ada\n"


@pytest.fixture
def download(day):
    texts = {id_: f"# go on until it is done\n{text}" for id_, text in honest(8).items()}
    texts |= {
        "ada-example": NOTE + made_up("ada", ".asm"),
        "ben-sample": NOTE + "oops ?\n" + copy_of(made_up("ada", ".asm")),
    }
    files = {f"{id_}/tiny.asm": text + (WRONG if "-" in id_ else TINY) for id_, text in texts.items()}
    day.write({"in.zip": zipped(files | {"dev/essay.pdf": "%PDF"})})
    return day


def similar(day, *options, path="in.zip"):
    day.run("similar", path, "--assignment", COURSE, *options)
    return flags_in(day)


def flags_in(day):
    report = json.loads((day.out / "similarity.json").read_bytes())
    assert report["format"] == 1
    assert [pair["score"] for pair in report["pairs"]] == sorted(
        (pair["score"] for pair in report["pairs"]), reverse=True
    )
    return [(pair["a"], pair["b"]) for pair in report["pairs"] if pair["flagged"]]


def test_the_report_has_the_pair_and_its_telltales(download):
    assert similar(download) == [("ada-example", "ben-sample")]
    index, page = (
        (download.out / name).read_text(encoding="utf-8")
        for name in ("similarity.html", "similarity/pair-1.html")
    )
    assert (
        '<a href="similarity/pair-1.html">ada-example and ben-sample</a>' in index,
        "<li>dev: " in index,
    ) == (True, True)
    assert "&lt;b&gt;walk&lt;/b&gt; the list untill it ends" in page
    assert "untill, where others write until" in page
    assert ('href="#1-1" id="0-1"' in page, 'href="#0-1" id="1-1"' in page, "<b>walk" in page) == (
        True,
        True,
        False,
    )


def test_one_pair_is_saved_without_names(download):
    similar(download, "--pair", "ben-sample", "ada-example", "--hide-names")
    page = (download.out / "similarity-pair.html").read_text(encoding="utf-8")
    assert "Student A is ben-sample, and Student B is ada-example" in " ".join(download.said.split())
    assert page.index("<h2>Student A") < page.index("oops ?") < page.index("<h2>Student B")
    assert ("Student A and Student B" in page, "Ada" in page, "ben-" in page, "s01" in page) == (
        True,
        False,
        False,
        False,
    )
    with pytest.raises(UsageError, match="Did you mean 'ada-example'"):
        similar(download, "--pair", "ben-sample", "ada-exampel")


def test_a_library_that_both_added_shows_by_file_until_it_is_named(day):
    library = made_up("library", ".c").replace("task", "help")
    day.write({f"in/{id_}/lab.c": text for id_, text in honest(8, ".c").items()})
    day.write(dict.fromkeys(("in/s01/list.c", "in/s02/list.c", "list.c"), library))
    assert similar(day, path="in") == [("s01", "s02")]
    page = (day.out / "similarity/pair-1.html").read_text(encoding="utf-8")
    assert re.search(
        r"s01:\s+(\d{2,}) of \d+ lines match \(<code>list.c</code> \1, <code>lab.c</code> 0", page
    )
    assert similar(day, "--starter", "list.c", path="in") == []


def test_one_persons_repository_is_an_archive_under_its_own_name(download):
    download.write(
        {"found-online/src/tiny.asm": copy_of(made_up(4, ".asm")), "found-online/README.md": "Mine"}
    )
    assert ("s04", "archive/found-online") in similar(download, "--archive", "found-online")


@pytest.mark.long
def test_both_listings_move_to_a_match_from_the_start(browser, download):
    download.grade(path="in.zip")
    similar(download)
    with running(download.out) as desk:
        page = browser.new_page()
        page.goto(f"{desk.address}similarity/pair-1.html")
        for number in (1, 2):
            if number > 1:
                page.click(f".matches a[href='#0-{number}']")
            page.locator(".sides").scroll_into_view_if_needed()
            for side in (0, 1):
                line = page.locator(f"[id='{side}-{number}'].shown").bounding_box()
                listing = page.locator(".sides pre").nth(side).bounding_box()
                assert listing["y"] <= line["y"] < listing["y"] + listing["height"]


def test_a_groups_members_are_no_pair(download):
    download.write({"groups.csv": "group,student\nfoxes,ada-example\nfoxes,ben-sample\n"})
    assert similar(download, "--groups", "groups.csv", "--pair", "ada-example", "ben-sample") == []
    assert "These two are in one group" in (download.out / "similarity-pair.html").read_text(encoding="utf-8")


def test_what_has_no_code_is_not_passed_over_in_silence(day):
    day.write({f"in/{id_}.asm": text for id_, text in (honest(5) | {"ada": "# to do\n"}).items()})
    similar(day, path="in")
    report = json.loads((day.out / "similarity.json").read_bytes())
    assert (report["compared"], list(report["not_compared"])) == (5, ["ada"])
    day.write({"notes.txt": TINY})
    with pytest.raises(UsageError, match="txt has no source file"):
        similar(day, "--starter", "notes.txt", path="in")


def test_an_archive_is_compared_with_the_class_and_not_with_itself(download):
    old = {"one": made_up("old", ".asm"), "two": made_up("old", ".asm"), "three": copy_of(made_up(4, ".asm"))}
    download.write({f"old/{name}.asm": text for name, text in old.items()})
    assert sorted(similar(download, "--archive", "old")) == [
        ("ada-example", "ben-sample"),
        ("s04", "archive/three"),
    ]


def test_a_graded_class_gets_a_link_and_wrong_answers_and_nothing_else_changes(day):
    copied = made_up("ada", ".asm") + WRONG
    day.write({f"in/{id_}/tiny.asm": text + TINY for id_, text in honest(5).items()})
    day.write({"in/ada/tiny.asm": copied, "in/ben/tiny.asm": copied})
    day.grade()
    before = snapshot(day.out)
    assert similar(day, path="in") == [("ada", "ben")]
    after = snapshot(day.out)
    assert [str(name).rpartition("/")[2] for name in before if before[name] != after[name]] == ["index.html"]
    assert 'href="similarity.html"' in (day.out / "index.html").read_text(encoding="utf-8")
    with (
        running(day.out) as desk,
        urlopen(desk.address) as overview,
        urlopen(f"{desk.address}similarity/pair-1.html") as page,
    ):
        assert (b'href="similarity.html"' in overview.read(), b"The same wrong answer" in page.read()) == (
            True,
            True,
        )


@pytest.mark.long
def test_work_is_compared_whatever_its_files_are_called_and_on_several_cores(day):
    texts = honest(40, ".c")
    day.write({f"in/{id_}/src/lab.c": text for id_, text in (texts | {"copy": texts["s07"]}).items()})
    assert similar(day, "--jobs", 2, path="in") == [("copy", "s07")]


def test_work_for_no_known_assignment_is_not_called_spider(day):
    day.write({f"shells/{id_}.c": text for id_, text in honest(3, ".c").items()})
    day.run("similar", "shells")
    assert ("spider" in day.said, "With so few" in day.said) == (False, True)
    assert json.loads((day.out / "similarity.json").read_bytes())["title"] == "shells"


def saved_page(day):
    return " ".join((day.out / "similarity-pair.html").read_text(encoding="utf-8").split())


def test_a_pairs_page_is_made_with_the_options_that_the_report_had(day):
    given = made_up("given", ".asm").replace("task", "help").replace("part", "piece")
    texts = {id_: text + given * (id_ < "s02") for id_, text in honest(6).items()}
    day.write({f"in/{id_}.asm": text for id_, text in (texts | {"s06": texts["s05"]}).items()})
    day.write({"given.asm": given, "old/zed.asm": texts["s03"], "teams.csv": "group,student\nx,s05\nx,s06\n"})
    options = ("--starter", "given.asm", "--archive", "old/zed.asm", "--groups", "teams.csv")
    assert similar(day, *options, path="in") == [("s03", "archive/zed")]
    day.run("similar", "in", "--pair", "s03", "archive/zed", "--hide-names")
    assert (flags_in(day), "as they were for the report" in day.said) == ([("s03", "archive/zed")], True)
    assert "Student B, from an archive" in saved_page(day)
    assert sorted(similar(day, path="in")) == [("s00", "s01"), ("s05", "s06")]


def test_a_pairs_page_does_not_clear_two_who_have_what_most_have(day):
    source = made_up("source", ".asm")
    touched = {id_: source + made_up(id_, ".asm", 1).split("task0:")[1][:150] for id_ in "abcde"}
    day.write({f"in/{id_}.asm": text for id_, text in (honest(2) | touched).items()})
    similar(day, "--pair", "a", "b", path="in")
    assert "a and b have hardly any code but what most of the class has" in saved_page(day)


def test_a_starter_cannot_hide_the_class(day):
    texts = honest(3)
    day.write({f"hw/in/{id_}.asm": text for id_, text in texts.items()})
    with pytest.raises(UsageError, match="--starter hw holds hw"):
        similar(day, "--starter", "hw", path="hw/in")
    day.write({"given/one.asm": texts["s00"]})
    similar(day, "--starter", "given", path="hw/in")
    report = json.loads((day.out / "similarity.json").read_bytes())
    assert report["not_compared"] == {"s00": "it has only starter code"}
    day.write({f"given/{id_}.asm": text for id_, text in texts.items()})
    with pytest.raises(UsageError, match="s00: it has only starter code"):
        similar(day, "--starter", "given", path="hw/in")


def test_a_group_that_matches_nobody_is_reported(day, capsys):
    day.write({f"in/{id_}.asm": text for id_, text in honest(2).items()})
    day.write({"teams.csv": "group,student\nfoxes,s0\nfoxes,s1\n"})
    similar(day, "--groups", "teams.csv", path="in")
    assert re.search("Groups without a submission.*foxes", capsys.readouterr().err, re.DOTALL)
    day.write({"teams.csv": "group,student\nfoxes,s00\nfoxes,s1\n"})
    similar(day, "--groups", "teams.csv", path="in")
    assert "In no group (1): s01" in capsys.readouterr().err


def test_a_graded_folder_gives_its_assignment_and_takes_no_other_work(day):
    day.write({"in/ada.asm": TINY, "in/ben.asm": WRONG})
    day.grade()
    day.write({"next/ada.asm": made_up(1, ".asm"), "next/ben.asm": made_up(2, ".asm")})
    with pytest.raises(UsageError, match="grades of other submissions than these"):
        day.run("similar", "next")
    with pytest.raises(UsageError, match="holds the reports of tiny"):
        day.run("similar", "in", "--assignment", "orchard")
    day.run("similar", "in")
    assert "Assignment: tiny" in day.said


@pytest.mark.long
def test_a_saved_page_prints_each_match_beside_its_like_and_nothing_else(browser, day):
    texts = honest(6)
    texts["copy"] = copy_of(texts["s03"], "partial")
    day.write({f"in/{id_}.asm": text for id_, text in texts.items()})
    similar(day, "--pair", "s03", "copy", path="in")
    page = browser.new_page(viewport={"width": 700, "height": 1000})
    page.goto((day.out / "similarity-pair.html").as_uri())
    matched = page.locator(".whole a").count()
    page.emulate_media(media="print")
    assert 0 < matched == page.locator("pre > [class]:visible").count()
    assert not page.locator(".whole").is_visible()
    left, right = (page.locator("pre:visible").nth(side).bounding_box() for side in (0, 1))
    assert left["y"] == right["y"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_download_whose_name_is_not_utf_8_is_compared(day):
    folder = os.fsdecode(b"cl\xe9ss")
    day.write({f"{folder}/{id_}.asm": made_up("ada", ".asm") for id_ in ("ada", "ben")})
    assert similar(day, path=folder) == [("ada", "ben")]
