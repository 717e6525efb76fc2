"""`grader similar`, on classes of made-up work."""

import json
import re
from random import Random
from urllib.request import urlopen

import pytest

from benchmarks.disguises import KINDS, disguise
from benchmarks.made_up_work import made_up
from grader.app.similar.gathering import Work
from grader.app.similar.study import Study
from grader.report.masking import mask_for
from grader.results.similarity import Verdict
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import COURSE, TINY, snapshot, zipped
from tests.marking import running


def honest(size, suffix=".asm"):
    return {f"s{number:02}": made_up(number, suffix) for number in range(size)}


def copy_of(text, kind="rewritten", suffix=".asm", seed=0):
    return disguise(text, suffix, kind, Random(seed), made_up("host", suffix))


def studied(texts, suffix=".asm", **options):
    return Study([Work(id_, (), {f"a{suffix}": text}) for id_, text in texts.items()], **options)


def flagged(study):
    return [(pair.a, pair.b) for pair in study.pairs if pair.flagged]


@pytest.mark.parametrize("suffix", [".asm", ".c"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_disguised_copy_is_the_only_flag(kind, suffix):
    texts = honest(10, suffix)
    study = studied(texts | {"copy": copy_of(texts["s03"], kind, suffix)}, suffix)
    assert (study.pairs[0].a, study.pairs[0].b, flagged(study)) == ("s03", "copy", [("s03", "copy")])


@pytest.mark.parametrize("size", [0, 1, 2, 5, 70])
def test_honest_work_has_no_flags(size):
    assert flagged(studied(honest(size))) == []


@pytest.mark.long
@pytest.mark.parametrize("size", [8, 60])
def test_a_third_that_share_one_source_are_one_cluster(size):
    copies = {f"copy{number}": copy_of(made_up("source", ".asm"), seed=number) for number in range(size // 2)}
    study = studied(honest(size) | copies)
    assert study.clusters == (tuple(copies),)
    assert {id_ for pair in flagged(study) for id_ in pair} == copies.keys()


def test_what_was_given_or_most_have_counts_for_nothing():
    given = made_up("given", ".asm").replace("task", "help").replace("part", "piece")
    few = {id_: text + given * (id_ < "s03") for id_, text in honest(10).items()}
    assert len(flagged(studied(few))) == 3
    assert flagged(studied(few, given={"a.asm": given})) == []
    assert flagged(studied({id_: text + given * (id_ > "s01") for id_, text in honest(10).items()})) == []


def test_a_few_lines_in_common_mean_nothing():
    clamp = TINY.partition("label_point")[0]
    study = studied(honest(8) | {"ada": clamp, "ben": clamp})
    assert flagged(study) == []
    assert [(pair.a, pair.b) for pair in study.pairs if pair.verdict is Verdict.SHORT] == [("ada", "ben")]


def test_one_small_function_in_common_is_worth_reading_and_no_flag():
    texts, shared = honest(10, ".c"), made_up("shared", ".c", 1).replace("task", "help")
    texts = {id_: "\n\n".join(text.split("\n\n")[:4]) + shared * (id_ < "s02") for id_, text in texts.items()}
    verdicts = [(pair.a, pair.b, pair.verdict) for pair in studied(texts, ".c").pairs]
    assert [one for one in verdicts if one[2] is not Verdict.ORDINARY] == [
        ("s00", "s01", Verdict.WORTH_READING)
    ]


def test_the_order_of_functions_does_not_change_a_score():
    texts = honest(8, ".c")
    backwards = "\n\n".join(reversed(texts["s00"].split("\n\n")))
    as_it_is, reordered = (
        studied(texts | {"copy": text}, ".c").pairs[0] for text in (texts["s00"], backwards)
    )
    assert (reordered.flagged, reordered.score) == (True, pytest.approx(as_it_is.score, abs=0.001))


def test_a_class_that_is_nearly_all_one_file_does_not_pass_without_a_word():
    source = made_up("source", ".asm")
    assert studied(honest(2) | dict.fromkeys("abcde", source)).clusters == (tuple("abcde"),)
    touched = {id_: source + made_up(id_, ".asm", 1).split("task0:")[1][:150] for id_ in "abcde"}
    assert studied(honest(2) | touched).nothing_of_their_own == tuple("abcde")


def test_a_short_task_that_most_do_in_the_one_way_has_no_flags():
    study = studied(honest(3) | dict.fromkeys("abcdefgh", made_up("the one way", ".asm", 1)))
    assert {pair.verdict for pair in study.pairs} == {Verdict.ORDINARY}


def test_a_couple_who_keep_to_what_most_have_are_not_named():
    given = made_up("given", ".asm").replace("task", "help").replace("part", "piece")
    study = studied({id_: text + given for id_, text in honest(8).items()} | {"ada": given, "ben": given})
    assert (study.nothing_of_their_own, flagged(study)) == ((), [])


@pytest.mark.parametrize("kind", ["same", "renamed"])
def test_many_copies_in_an_archive_do_not_hide_one_in_the_class(kind):
    texts = honest(6)
    copies = [texts["s03"] if kind == "same" else copy_of(texts["s03"], kind, seed=seed) for seed in range(8)]
    archived = [Work(f"old{number}", (), {"a.asm": text}) for number, text in enumerate(copies)]
    assert sorted(flagged(studied(texts, archived=archived))) == [("s03", work.id) for work in archived]


@pytest.mark.parametrize(
    "spoilt", [".macro m\nnop\n.endmacro\n{}", "{}\n.macro m\n.end_macro", ".macro m\n{}"]
)
def test_a_macro_that_is_not_closed_hides_nothing(spoilt):
    texts = honest(6)
    assert flagged(studied(texts | {"copy": ".macro open\n" + spoilt.format(texts["s03"])})) == [
        ("s03", "copy")
    ]


def test_another_file_with_the_same_labels_hides_nothing():
    texts = honest(8)
    works = [Work(id_, (), {"a.asm": text}) for id_, text in texts.items()]
    alone, beside = (
        Study([*works, Work("copy", (), {"a.asm": texts["s03"], **more})]).pairs[0]
        for more in ({}, {"old.asm": made_up("old", ".asm")})
    )
    assert (beside.b, beside.flagged, beside.score) == ("copy", True, pytest.approx(alone.score, abs=0.01))


@pytest.mark.parametrize(
    ("usual", "odd", "is_slip"),
    [
        ("remember", "remeber", True),
        ("check", "chekc", True),
        ("separate", "seperate", True),
        ("print", "printf", False),
        ("starting", "string", False),
        ("section", "selection", False),
        ("block", "black", False),
        ("value", "values", False),
    ],
)
def test_only_a_slip_of_the_hand_is_an_odd_spelling(usual, odd, is_slip):
    texts = {id_: f"# {odd if id_ < 's02' else usual}\n{TINY}" for id_ in honest(6)}
    found = [one.text for one in studied(texts).comparison("s00", "s01").telltales]
    assert found == [f"{odd}, where others write {usual}"] * is_slip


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


def test_a_pair_can_be_named_by_whatever_an_lms_calls_them():
    names = {"ada": ("101", "Ada@example.edu"), "ben": ("102", "Sam"), "cy": ("103", "Sam")}
    study = Study([Work(id_, known, {"a.asm": made_up(id_, ".asm")}) for id_, known in names.items()])
    assert [side.id for side in study.comparison("103", "ada@example.edu").sides] == ["cy", "ada"]
    with pytest.raises(UsageError, match="could be any of ben, cy"):
        study.comparison("101", "Sam")


def test_a_library_that_both_added_shows_by_file_until_it_is_named(day):
    library = made_up("library", ".c").replace("task", "help")
    day.write({f"in/{id_}/lab.c": text for id_, text in honest(8, ".c").items()})
    day.write(dict.fromkeys(("in/s01/list.c", "in/s02/list.c", "list.c"), library))
    assert similar(day, path="in") == [("s01", "s02")]
    page = (day.out / "similarity/pair-1.html").read_text(encoding="utf-8")
    assert re.search(r"s01: <code>list.c</code> \d{2,}, <code>lab.c</code> 0", page)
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


@pytest.mark.parametrize("copies", [2, 8])
def test_short_work_that_is_the_same_throughout_is_flagged(copies):
    texts = {f"s{number}": made_up(number, ".c", 1) for number in range(15)}
    same = dict.fromkeys((f"copy{number}" for number in range(copies)), made_up("source", ".c", 1))
    assert {id_ for pair in flagged(studied(texts | same, ".c")) for id_ in pair} == same.keys()


def test_work_for_no_known_assignment_is_not_called_spider(day):
    day.write({f"shells/{id_}.c": text for id_, text in honest(3, ".c").items()})
    day.run("similar", "shells")
    assert ("spider" in day.said, "With so few" in day.said) == (False, True)
    assert json.loads((day.out / "similarity.json").read_bytes())["title"] == "shells"


@pytest.mark.parametrize("known", ["Zéna Quillfeather", "quillfeatherzena"])
def test_a_name_is_hidden_however_it_is_written(known):
    hidden = mask_for([known])("By Zena QUILLFEATHER, zq@example.edu; max zen")
    assert hidden.replace("\u2592", "") == "By  , ; max zen"


def test_a_students_number_is_hidden_in_a_comment_and_a_constant_is_not():
    hidden = mask_for(["ada"])("# id 100200300, z1234567\nli $t0, 1103515245")
    assert hidden.replace("\u2592", "") == "# id , \nli $t0, 1103515245"
