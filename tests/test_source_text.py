"""Tokens, includes and encodings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.mips.includes import IncludeError, expand_includes
from grader.mips.tokens import tokenize
from grader.support.text import decode_text, printable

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


@given(
    st.text("ab #é“\n"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_every_way_of_saving_reads_the_same(tail, encoding, line_end):
    text = "# a line that is mostly ASCII, as source is\n" * 10 + tail
    assert decode_text(text.replace("\n", line_end).encode(encoding)) == text


@given(st.text(st.characters()))
def test_printable_text_has_no_controls(text):
    shown = printable(text).encode().decode()
    assert not any(
        ord(character) < 32 or 127 <= ord(character) < 160
        for character in shown.replace("\n", "").replace("\t", "")
    )
