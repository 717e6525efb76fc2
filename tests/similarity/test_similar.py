"""Which pairs are flagged, in classes of made-up work."""

import pytest

from benchmarks.disguises import KINDS
from benchmarks.made_up_work import made_up
from grader.app.similar.gathering import Work
from grader.app.similar.study import Study
from grader.results.similarity import Verdict
from grader.support.errors import UsageError
from tests.helpers import TINY
from tests.similarity.classes import copy_of, honest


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


def test_a_pair_can_be_named_by_whatever_an_lms_calls_them():
    names = {"ada": ("101", "Ada@example.edu", "Example, Ada"), "ben": ("102", "Sam"), "cy": ("103", "Sam")}
    study = Study([Work(id_, known, {"a.asm": made_up(id_, ".asm")}) for id_, known in names.items()])
    assert [side.id for side in study.comparison("103", "ada@example.edu").sides] == ["cy", "ada"]
    assert study.comparison("Ada Example", "ben").sides[0].id == "ada"
    with pytest.raises(UsageError, match="could be any of ben, cy"):
        study.comparison("101", "Sam")


@pytest.mark.parametrize("copies", [2, 8])
def test_short_work_that_is_the_same_throughout_is_flagged(copies):
    texts = {f"s{number}": made_up(number, ".c", 1) for number in range(15)}
    same = dict.fromkeys((f"copy{number}" for number in range(copies)), made_up("source", ".c", 1))
    assert {id_ for pair in flagged(studied(texts | same, ".c")) for id_ in pair} == same.keys()


def test_a_comment_without_spaces_is_a_telltale():
    comment = "\u4ece\u5934\u5230\u5c3e\u904d\u5386\u8fd9\u4e2a\u94fe\u8868"
    texts = {id_: f"# {comment * (id_ < 's02')}\n{TINY}" for id_ in honest(6)}
    assert [one.text for one in studied(texts).comparison("s00", "s01").telltales] == [comment]
