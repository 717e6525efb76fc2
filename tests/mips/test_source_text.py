"""Tokens, includes and encodings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.mips.includes import IncludeError, expand_includes
from grader.mips.tokens import tokenize

TOKENS = ["lw", "$t0", "-4", "(", ")", ":", "a.b_$", '"# \\" x"', "'#'", "'\\''", "1.5e-3", ".data"]


@given(st.lists(st.tuples(st.sampled_from(TOKENS), st.sampled_from([" ", ",", "\t", " ,, "]))), st.text())
def test_separators_and_comments_never_change_the_tokens(pairs, comment):
    line = "".join(token + gap for token, gap in pairs) + "#" + comment.replace("\n", "")
    assert tokenize(line) == [token for token, _ in pairs]


def test_tokens_need_no_spaces():
    assert tokenize("x:sw $t1,-8($sp)#c") == ["x", ":", "sw", "$t1", "-8", "(", "$sp", ")"]


def test_includes_are_relative_to_the_including_file():
    files = {
        "main": 'a\n.INCLUDE "lib/one"\n# .include "none"',
        "lib/one": '.include "../two"\nb\n',
        "two": "c",
    }
    unit = expand_includes("main", files.get)
    assert unit.lines == ("a", "c", "b", '# .include "none"')
    assert unit.origins == (("main", 1), ("two", 1), ("lib/one", 2), ("main", 3))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('.include "main"', "included twice"),
        ('.include "./main"', "included twice"),
        ('.include "x"\n.include "x"', "included twice"),
        ('.include "x" ; my macros', "Comments start with #"),
        ('.include "absent"', "no such file in or under"),
        ("\n" * 100_001, "limit of 100,000 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_include(text, reason):
    with pytest.raises(IncludeError, match=reason):
        expand_includes("main", {"main": text, "x": "nop"}.get)
