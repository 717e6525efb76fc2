"""Text as people save it, and text that is safe to show."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile, zip_longest

from grader.support.errors import UsageError

_LINE_SHOWN = 80
UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
WESTERN = "cp1252"
# A few accents in Windows-1252 can pass for almost any other code page, so those are read only by name.
_READABLE = (*UNICODE, WESTERN)
# Controls, direction overrides, lone surrogates and the two code points that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def encoding_of(data: bytes, among: Sequence[str] = _READABLE) -> str:
    """The likeliest of those encodings, which must include WESTERN. What is not text counts as UTF-8."""
    import chardet

    found = chardet.detect(data, include_encodings=among, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"] or "utf-8"


def require_encoding(name: str) -> None:
    """Raise UsageError unless the user has named an encoding of text."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise UsageError(
            f"there is no encoding '{one_line(name)}'. "
            "Give --encoding a name such as cp1250, cp1251, mac-roman, gbk or shift-jis"
        ) from None


def is_wide(data: bytes) -> bool:
    """Whether it is text in UTF-16 or UTF-32."""
    return encoding_of(data).startswith(("utf-16", "utf-32"))


def decode_text(data: bytes) -> str:
    """Decode a file in Unicode or Windows-1252, with LF line ends and no byte order mark."""
    data = data.removeprefix(codecs.BOM_UTF8)
    return without_editors_marks(data.decode(encoding_of(data), errors="replace"))


def without_editors_marks(text: str) -> str:
    """With LF line ends, and with no byte order mark, nor the Ctrl-Z with which DOS tools end a file."""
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
