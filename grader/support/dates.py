"""What dateparser makes of a text, in each language that knows all of its words."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

Order = Literal["DMY", "MDY", "YMD"]

# Not all of dateparser's, since each takes time to load, and can give a word a second meaning.
LANGUAGES = re.findall(
    r"\S+",
    """af ar be bg bn bs ca cs cy da de el es et fa fi fil fr ga he hi hr hu id is it ja ka kk ko mk ms nb nl
    nn pl pt ro ru sk sl sq sr sr-Latn sv sw ta tr uk ur vi zh zh-Hant""",
)
# Spellings that LMSs have and dateparser lacks.
_RESPELT = (
    (re.compile("[’ʼ]"), "'"),
    (re.compile(r"\bo'clock\b"), ""),
    (re.compile(r"(?<=\d) ?([ap])\. m\."), r" \1m"),
    (re.compile(r"(?<=\d) h (?=\d\d)"), ":"),
    (re.compile(r"^(\d{4})(\d\d)(\d\d)\b"), r"\1-\2-\3"),
    (re.compile(r"^([^:]*\d{4}[^:]* )(\d\d)(\d\d)$"), r"\1\2:\3"),
)


class Reading(NamedTuple):
    """One way to take a text."""

    wall: datetime
    """With the zone that the text names, if any."""
    has_time: bool


@lru_cache(maxsize=1 << 14)
def readings(text: str, order: Order) -> frozenset[Reading]:
    """None unless all of the text is a whole date. `order` is a preference, for numbers that fit several."""
    for pattern, spelling in _RESPELT:
        text = pattern.sub(spelling, text)
    return frozenset(_read(text, order))


def _read(text: str, order: Order) -> Iterator[Reading]:
    for language in _languages_of(re.sub(r"\d", "0", text)):
        try:
            found = _parser(language, order).get_date_data(text)
        except (ValueError, OverflowError):
            continue
        if found.date_obj:
            yield Reading(found.date_obj, found.period == "time")


@lru_cache(maxsize=1 << 12)
def _languages_of(words: str) -> list[str]:
    """English is asked first and alone, so that most courses load no other."""
    from dateparser.conf import settings
    from dateparser.languages.loader import default_loader

    def knows(language: str) -> bool:
        locale = default_loader.get_locale(language)
        return bool(locale.is_applicable(words, strip_timezone=True, settings=settings))

    return ["en"] if knows("en") else list(filter(knows, LANGUAGES))


@cache
def _parser(language: str, order: Order) -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=[language],
        settings={
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "DATE_ORDER": order,
            "RETURN_TIME_AS_PERIOD": True,
        },
    )
