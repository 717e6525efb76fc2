"""A raw value is taken for the shape that it has, and for no other."""

import pytest

from grader.layout.raw import Broken, as_fields, as_items, as_text, as_word

SHAPES = {as_word: 7, as_text: "seven", as_items: [7], as_fields: {"key": 7}}


@pytest.mark.parametrize("narrow", SHAPES)
def test_the_right_shape_is_returned_as_it_is(narrow):
    assert narrow(SHAPES[narrow]) is SHAPES[narrow]


@pytest.mark.parametrize("narrow", SHAPES)
def test_every_other_shape_is_refused(narrow):
    others = [raw for other, raw in SHAPES.items() if other is not narrow]
    for raw in (*others, None, Broken("bad pointer")):
        with pytest.raises(TypeError, match="expected a raw value"):
            narrow(raw)
