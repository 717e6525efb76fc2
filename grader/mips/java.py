"""MARS is a Java program, so Java's rules decide how numbers are read and printed, and what chance gives."""

import math
import re
import struct
from fractions import Fraction
from typing import NamedTuple

from grader.support.words import signed

BLANKS = "".join(map(chr, range(33)))
"""What Java trims from both ends of a number."""

_DECIMAL = re.compile(
    r"[+-]?(?:NaN|Infinity)|([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[fFdD]?", re.ASCII
)
_HEXADECIMAL = re.compile(
    r"([+-]?0x(?:[\da-f]+(?:\.[\da-f]*)?|\.[\da-f]+)p[+-]?\d+)[fd]?", re.ASCII | re.IGNORECASE
)


def parse_real(text: str) -> float | None:
    """As Double.parseDouble, which takes `NaN`, `1f` and `0x1p3`. None where that would throw."""
    text = text.strip(BLANKS)
    if match := _DECIMAL.fullmatch(text):
        return float(match[1] or text)
    if match := _HEXADECIMAL.fullmatch(text):
        try:
            return float.fromhex(match[1])
        except OverflowError:
            return -math.inf if text[0] == "-" else math.inf
    return None


def utf16_units(text: str) -> list[int]:
    """Java's characters, of which a symbol beyond U+FFFF takes two."""
    data = text.encode("utf-16-le")
    return list(struct.unpack(f"<{len(data) // 2}H", data))


def format_real(value: float, precision: int) -> str:
    """As Java 17 prints a float (24 bits of precision) or a double (53)."""
    if math.isnan(value):
        return "NaN"
    sign = "-" if math.copysign(1, value) < 0 else ""
    if math.isinf(value):
        return f"{sign}Infinity"
    if value == 0:
        return f"{sign}0.0"
    digits, point = _digits(abs(value), precision)
    digits = digits.rstrip("0")
    if not -3 < point <= 7:
        return f"{sign}{digits[0]}.{digits[1:] or 0}E{point - 1}"
    if point <= 0:
        return f"{sign}0.{'0' * -point}{digits}"
    return f"{sign}{digits[:point].ljust(point, '0')}.{digits[point:] or 0}"


def _digits(value: float, precision: int) -> tuple[str, int]:
    """The digits, and how many come before the point. Java 17 does not always find the fewest."""
    _, exponent = math.frexp(value)
    smallest_exponent = -125 if precision == 24 else -1021
    half_step = Fraction(2) ** (max(exponent, smallest_exponent) - precision - 1)
    if value.is_integer() and value < 2**63:
        return _whole_digits(int(value), half_step)
    return _take_digits(_scale(value, half_step))


def _whole_digits(value: int, half_step: Fraction) -> tuple[str, int]:
    """A whole number keeps every digit that is above a quarter of the distance to its neighbour."""
    unit = 10 ** (len(str(int(half_step / 2))) - 1)
    text = str((value + unit // 2) // unit * unit)
    return text, len(text)


class _Scaled(NamedTuple):
    """The number `amount / unit * 10**power`, in the smallest whole numbers that will do."""

    amount: int
    unit: int
    power: int
    margin: int
    """How far `amount` may be off, and still be read as the same number."""


def _scale(value: float, half_step: Fraction) -> _Scaled:
    mantissa, exponent = math.frexp(value)
    # Java starts from a tangent to the logarithm, which can be one place too high.
    power = math.floor((2 * mantissa - 1.5) * 0.289529654 + 0.176091259 + (exponent - 1) * math.log10(2))
    relative_margin = (half_step / 2 if mantissa == 0.5 else half_step) / Fraction(10) ** power
    fives = 5 ** max(power, 0)
    unit = fives * (relative_margin * fives).denominator
    amount = int(Fraction(value) / Fraction(10) ** power * unit)
    return _Scaled(amount, unit, power, int(relative_margin * unit))


def _take_digits(number: _Scaled) -> tuple[str, int]:
    """Takes digits until the rest is within the margin of either end, and rounds the last."""
    unit, power = number.unit, number.power
    rest, margin = number.amount, number.margin
    overflow = _overflow_for(max(rest, 10 * unit))
    kept = length = 0
    while True:
        digit, rest = divmod(rest, unit)
        kept = 10 * kept + digit
        length += 1
        rest *= 10
        margin *= 10
        down, up = _may_round(rest, margin, 10 * unit, overflow)
        first_place = power if kept or up else power - 1
        if (down or up) and (length > 1 or -3 <= first_place < 8):
            break
    is_nearer_up = rest > 5 * unit or (rest == 5 * unit and kept % 2 == 1)  # a tie goes to the even digit
    if up and (not down or is_nearer_up):
        kept += 1
    return str(kept), power + 1 + len(str(kept)) - length


def _overflow_for(largest: int) -> int | None:
    """Where the int or long that Java chooses for this number wraps. None if neither is wide enough."""
    if largest < 2**31:
        return 2**31
    if largest < 2**63:
        return 2**63
    return None


def _may_round(rest: int, margin: int, whole: int, overflow: int | None) -> tuple[bool, bool]:
    """Whether the rest is near enough to 0 to round down, and near enough to `whole` to round up."""
    if overflow is None:
        return rest < margin, rest + margin >= whole
    # Java's own integers are wide enough for the start, but can wrap later.
    wrapped = (margin + overflow) % (2 * overflow) - overflow
    if wrapped <= 0:
        return True, True
    return rest < wrapped, whole < rest + wrapped < overflow


class Random:
    """The generator that the documentation of java.util.Random specifies."""

    _MULTIPLIER = 0x5DEECE66D

    def __init__(self, seed: int) -> None:
        self._state = (seed ^ self._MULTIPLIER) % 2**48

    def _bits(self, count: int) -> int:
        self._state = (self._state * self._MULTIPLIER + 11) % 2**48
        return self._state >> (48 - count)

    def integer(self) -> int:
        """As `nextInt()`: any signed word."""
        return signed(self._bits(32))

    def below(self, bound: int) -> int:
        """As `nextInt(bound)`: from 0 to `bound - 1`. The bound must be positive."""
        if bound & (bound - 1) == 0:
            return bound * self._bits(31) >> 31
        while (bits := self._bits(31)) - bits % bound + bound > 2**31:
            pass  # the last, partial round of remainders would favour the small ones
        return bits % bound

    def single(self) -> float:
        """As `nextFloat()`: at least 0, and below 1."""
        return self._bits(24) / (1 << 24)

    def double(self) -> float:
        """As `nextDouble()`: at least 0, and below 1. It takes two steps of the generator."""
        return ((self._bits(26) << 27) + self._bits(27)) / (1 << 53)
