"""Numbers as C's library reads and prints them, which is what SPIM leaves that to."""

import ctypes
import math
import re

from grader.support.words import signed

_INTEGER = re.compile(r"\s*([+-]?)0*(\d*)", re.ASCII)
_DECIMAL = re.compile(r"\s*[+-]?(?:inf|nan|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)", re.ASCII | re.IGNORECASE)
_HEXADECIMAL = re.compile(
    r"\s*[+-]?0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[+-]?\d+)?", re.ASCII | re.IGNORECASE
)
_LONG = 1 << 63


def leading_integer(text: str) -> int:
    """As a signed word, or 0 if there is none. It stops growing at 64 bits, and then loses the upper half."""
    match = _INTEGER.match(text)
    assert match
    value = int(match[1] + (match[2][:20] or "0"))
    return signed(max(-_LONG, min(value, _LONG - 1)))


def leading_real(text: str) -> float:
    """0 if there is none."""
    if match := _HEXADECIMAL.match(text):
        try:
            return float.fromhex(match[0])
        except OverflowError:
            return -math.inf if match[0].lstrip()[0] == "-" else math.inf
    match = _DECIMAL.match(text)
    return float(match[0]) if match else 0.0


def as_single(value: float) -> float:
    """The nearest float of 32 bits. What is too large becomes infinite."""
    return ctypes.c_float(value).value


def printed(value: float, style: str) -> str:
    """In a style such as `.8f`. Unlike Python, C shows the sign of a NaN."""
    if math.isnan(value) and math.copysign(1, value) < 0:
        return "-nan"
    return format(value, style)
