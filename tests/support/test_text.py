"""Text as people save it, and text that is safe to show."""

import pytest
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


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("lines", [1, 12_000])
def test_one_accent_at_the_end_of_a_source_is_read(encoding, lines):
    for letter in "éñè’":
        text = "addi $t0, $t0, 1  # count this one\n" * lines + f'.asciiz "{letter}"\n'
        assert decode_text(text.encode(encoding)) == text


@given(st.text('ab "\\\néñøÇß“…', min_size=1))
def test_windows_1252_is_never_taken_for_another_code_page(tail):
    text = f"# café au lait\n{tail}"
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"nop\r\n\x1a", "nop\n"),
        (b"nop # \x1b[0m", "nop # \x1b[0m"),
        (b"\xef\xbb\xbfnop # caf\xe9\n", "nop # café\n"),
        (b"nop # \x81 caf\xe9\n", "nop # \ufffd café\n"),
        ("# coding: cp1252\n# café".encode(), "# coding: cp1252\n# café"),
        (b"# ~{<:Ky2;S{#,~} +AOk-", "# ~{<:Ky2;S{#,~} +AOk-"),
    ],
)
def test_odd_bytes_do_not_spoil_a_source(data, text):
    assert decode_text(data) == text
