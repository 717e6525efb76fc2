"""Names are blanked out of a pair's page, and the code is left readable."""

import pytest

from grader.report.masking import mask_for


@pytest.mark.parametrize("known", ["Zéna Quillfeather", "quillfeatherzena"])
def test_a_name_is_hidden_however_it_is_written(known):
    hidden = mask_for([known])("By Zena QUILLFEATHER, zq@example.edu; max zen")
    assert hidden.replace("\u2592", "") == "By  , ; max zen"


def test_a_students_number_is_hidden_in_a_comment_and_a_constant_is_not():
    hidden = mask_for(["ada"])("# id 100200300, z1234567\nli $t0, 1103515245")
    assert hidden.replace("\u2592", "") == "# id , \nli $t0, 1103515245"


@pytest.mark.parametrize("known", ["Quillfeather, Zena", "quillfeatherzena"])
@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("ZenaQuillfeather", ""),
        ("zena_quillfeather_lab", "__lab"),
        ("zquillfeather17", "17"),
        ("quillfeatherz", ""),
        ("drawFeathers", "drawFeathers"),
    ],
)
def test_a_name_is_hidden_inside_a_label_or_a_login(known, written, left):
    assert mask_for([known])(written).replace("\u2592", "") == left


@pytest.mark.parametrize("written", ["DeVo", "Devo"])
def test_a_name_with_a_capital_inside_is_hidden(written):
    assert mask_for(["Al DeVo"])(written).replace("\u2592", "") == ""


@pytest.mark.parametrize("classmate", ["Brown, Ben", "brownben"])
def test_a_classmate_is_hidden_by_full_name_or_login_and_a_colour_is_not(classmate):
    hidden = mask_for(["ada"], [classmate, "bbrown2"])("# thanks, Ben Brown (bbrown2)\nlw $t0, Brown")
    assert hidden.replace("\u2592", "") == "# thanks,   ()\nlw $t0, Brown"
