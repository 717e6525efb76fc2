"""Text as people save it, and text that is safe to show."""

import codecs
import re
import unicodedata
from itertools import takewhile, zip_longest

_LINE_SHOWN = 80
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark is a prefix of this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Controls, direction overrides, lone surrogates and the two code points that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def wide_encoding(data: bytes) -> str | None:
    """The name of the UTF-16 or UTF-32 form that `data` is in, if it is in one."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, mostly-ASCII text shows as zeros in every second byte.
    even_zeros, odd_zeros, pairs = data[0:400:2].count(0), data[1:400:2].count(0), len(data[:400]) // 2
    if odd_zeros > pairs * 0.7 and even_zeros < pairs * 0.1:
        return "utf-16-le"
    if even_zeros > pairs * 0.7 and odd_zeros < pairs * 0.1:
        return "utf-16-be"
    return None


def decode_text(data: bytes) -> str:
    """Decode a text file from any common editor, with LF line ends and no byte order mark."""
    if encoding := wide_encoding(data):
        text = data.decode(encoding, errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    # Ctrl-Z is how DOS tools end a file.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """Spell out every character that could steer a terminal or break an XML reader."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """Printable, and with its line ends and tabs spelled out."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def name_odd_characters(message: str) -> str:
    """A no-break space or a curly quote looks like the right character, so it has to be named."""
    odd = next((character for character in message if not character.isascii()), None)
    if odd is None or odd.isalpha():
        return message
    return f"{message} (retype the {unicodedata.name(odd, 'character').lower()}, U+{ord(odd):04X})"


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, ending in dots if any were cut."""
    return text if len(text) <= limit else text[: limit - 3] + "..."


def count(number: int, noun: str) -> str:
    """Such as `1 case` or `1,200 cases`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def points(value: float) -> str:
    """With up to two decimals, and no zeros at the end."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def change(deducted: float) -> str:
    """A deduction as a student sees it: with a minus, or a plus where points were given."""
    return f"{'+' if deducted < 0 else '−' if deducted else ''}{points(abs(deducted))}"


def first_difference(expected: str, actual: str) -> str:
    """Of two texts that differ. Line ends are spelled out, since they may be all that is wrong."""
    pairs = zip_longest(*(re.findall(r".*\n|.+", text) for text in (expected, actual)))
    number, (wanted, found) = next(pair for pair in enumerate(pairs, start=1) if pair[1][0] != pair[1][1])
    if wanted is None:
        return f"expected nothing on line {number}, not {shorten(found, _LINE_SHOWN)!a}"
    if found is None:
        return f"expected line {number} to be {shorten(wanted, _LINE_SHOWN)!a}, but there is none"
    same = next(index for index, pair in enumerate(zip_longest(wanted, found)) if pair[0] != pair[1])
    start = max(0, same - _LINE_SHOWN // 2)
    wanted, found = ("..." * bool(start) + shorten(line[start:], _LINE_SHOWN) for line in (wanted, found))
    return f"expected line {number} to be {wanted!a}, not {found!a}"


def sentences(*parts: str) -> str:
    """Those that are not empty, with full stops between them."""
    return ". ".join(filter(None, parts))


def common_start(*texts: str) -> str:
    """The longest text that all of them start with."""
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in columns)
