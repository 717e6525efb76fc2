"""Text as people save it, and text that is safe to show."""

from hypothesis import given
from hypothesis import strategies as st

from grader.support.text import decode_text, printable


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
