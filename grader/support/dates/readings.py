"""Every way in which a text can be a date. Nothing here prefers one to another."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from grader.support.dates.words import Sense, Word, kinds_of, plain, senses

MOST_CHARACTERS = 100
_COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)(?:[T ]?(\d\d)(\d\d)(\d\d)?)?(?!\d)")
_CLOCKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<![\d:+])(?P<h>\d\d?):(?P<m>\d\d)(?::(?P<s>\d\d)(?:[.,](?P<fraction>\d+))?)?(?![\d:])",
        r"(?<![\d./-])(?P<h>\d\d?)\.(?P<m>\d\d)(?:\.(?P<s>\d\d))?(?!\.?\d)",
        r"(?<!\d)(?P<h>\d\d?) ?[h時时点點시] ?(?P<m>\d\d?)(?!\d)(?: ?(?:min|m\b|[分분]))?"
        r"(?: ?(?P<s>\d\d?) ?(?:s\b|[秒초]))?",
        r"(?<![\d:./-])(?P<h>\d\d?)(?: ?(?:h\b|uhr\b|[時时点點시])(?! ?\d)|(?= ?[ap]\.? ?m\b))",
        r"(?<=\d{4} )(?P<h>\d\d)(?P<m>\d\d)(?=\D*$)",
        r"(?<=\d{4}-\d\d-\d\d[ T])(?P<h>\d\d)(?P<m>\d\d)?(?=\D*$)",
    )
]
_OFFSET = r"(?P<sign>[+-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?![\w:])"
_OFFSETS = [
    re.compile(rf"(?:GMT|UTC) ?{_OFFSET}", re.IGNORECASE),
    # Without a name, it has four digits or comes after a clock. Otherwise it could be a hyphen of the date.
    re.compile(rf"(?<=[ (\[])(?=.\d\d:?\d\d){_OFFSET}"),
    re.compile(rf"(?P<kept>\d[:.]\d\d(?:[.,]\d+)?(?: ?[AP]M)?|\d:\d\d.* ){_OFFSET}", re.IGNORECASE),
]
_ZONE_NAME = re.compile(r"(?<![^\W\d])(?:[A-ZČİ]{2,5}|ChST|[Zz]|utc|gmt|[a-z]{2}$)(?![^\W\d])")


class Clock(NamedTuple):
    """A time of day."""

    since_midnight: timedelta
    length: timedelta
    """How much later its last instant is."""


class Reading(NamedTuple):
    """One way to take a text. Its day may not exist."""

    day: tuple[int, int, int]
    """Year, month and day."""
    order: str
    """Such as `dmy`. A month that is a name has a capital."""
    weekday: int | None
    clock: Clock | None
    fits_both_clocks: bool
    """Whether its hour is from 1 to 12, with no word for the part of the day."""
    lacks_period: bool
    """Whether it is written as on a twelve-hour clock, in a language that has no other."""
    zone: timedelta | str | None
    """An offset from UTC, or an abbreviation."""


def readings_of(text: str) -> set[Reading]:
    """Empty unless all of the text is a date, with its year."""
    if len(text) >= MOST_CHARACTERS:
        return set()
    text, offset = _without_offset(_COMPACT.sub(_spelt_out, plain(text)))
    found: set[Reading] = set()
    for clock in (None, *_clocks(text)):
        before, after = (text[: clock.start()], text[clock.end() :]) if clock else (text, "")
        rest, names = _without_zone_names(before, after) if clock else (text, [])
        if len(names) <= 1 and (clock or offset is None):
            zone = next(iter(names), None) if offset is None else offset
            for sense in senses(rest):
                found.update(_readings(sense, clock, zone))
    return found


def has_clock(text: str) -> bool:
    """Whether some of it looks like a time of day."""
    return bool(_clocks(plain(text)))


def _clocks(text: str) -> list[re.Match[str]]:
    return [match for pattern in _CLOCKS for match in pattern.finditer(text)]


def _spelt_out(compact: re.Match[str]) -> str:
    numbers = [number for number in compact.groups() if number]
    return f"{'-'.join(numbers[:3])} {':'.join(numbers[3:])}"


def _without_offset(text: str) -> tuple[str, timedelta | None]:
    for pattern in _OFFSETS:
        if match := pattern.search(text):
            size = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
            rest = f"{text[: match.start()]}{match.groupdict().get('kept', '')} {text[match.end() :]}"
            return rest, -size if match["sign"] == "-" else size
    return text, None


def _without_zone_names(before: str, after: str) -> tuple[str, list[str]]:
    """What is before and after the clock. After it, PT is a zone and not a Polish Friday."""
    names = []

    def taken(match: re.Match[str], yielding: set[str]) -> str:
        if not kinds_of(match[0]) <= yielding:
            return match[0]
        names.append(match[0])
        return " "

    before = _ZONE_NAME.sub(lambda match: taken(match, set()), f"{before} ")
    after = _ZONE_NAME.sub(lambda match: taken(match, {"weekday"}), after)
    return before + after, names


def _readings(sense: Sense, clock: re.Match[str] | None, zone: timedelta | str | None) -> Iterator[Reading]:
    names = {word.kind: word.values for word in sense.words}
    weekday = names["weekday"][0] if "weekday" in names else None
    period = names.get("period")
    for day, order in _days([word for word in sense.words if word.kind in ("number", "month")]):
        if clock:
            written = int(clock["h"])
            fits_both_clocks = 1 <= written <= 12 and not period
            lacks_period = fits_both_clocks and sense.expects_period and not clock["h"].startswith("0")
            hours = {written % 12, written % 12 + 12} if period and written <= 12 else {written}
            for hour in hours.intersection(period or range(24)):
                if time := _clock(hour, clock.groupdict()):
                    yield Reading(day, order, weekday, time, fits_both_clocks, lacks_period, zone)
        elif not period:
            yield Reading(day, order, weekday, None, False, False, None)


def _clock(hour: int, written: dict[str, str | None]) -> Clock | None:
    minute, second = int(written.get("m") or 0), int(written.get("s") or 0)
    microsecond = int((written.get("fraction") or "").ljust(6, "0")[:6])
    time = timedelta(hours=hour, minutes=minute, seconds=second, microseconds=microsecond)
    length = timedelta() if written.get("s") else timedelta(minutes=1, microseconds=-1)
    return Clock(time, length) if minute < 60 and second < 60 else None


def _days(fields: list[Word]) -> Iterator[tuple[tuple[int, int, int], str]]:
    if len(fields) != 3:
        return
    is_named = any(field.kind == "month" for field in fields)
    for order in ("yMd", "dMy", "Mdy", "ydM") if is_named else ("ymd", "dmy", "mdy"):
        year, month, day = (fields[order.lower().index(letter)] for letter in "ymd")
        if year.digits not in ((4,) if order == "ydM" else (2, 4)):
            continue
        if day.digits in (1, 2) and month.digits in ((0,) if is_named else (1, 2)):
            (y,), (m,), (d,) = year.values, month.values, day.values
            if year.digits == 2:
                y += 2000 if y < 69 else 1900  # as POSIX has it, whatever year it is now
            if 1 <= m <= 12 and 1 <= d <= 31:
                yield (y, m, d), order
