"""The words of dates in each language, from the Unicode CLDR as Babel has it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

# Not all of the CLDR's: each takes time to load, and can give another language's word a second meaning.
LANGUAGES = re.findall(
    r"\w+",
    """af ar ar_DZ ar_MA ar_SY be bg bn bs ca cs cy da de de_AT el en en_GB es es_MX es_PE et eu fa fi fil fr
    fr_CA ga gl he hi hr hu hy id is it ja ka kk ko lt lv mk ms nb nl nn pl pt pt_PT ro ru sk sl sq sr sr_Latn
    sv sw ta th tr uk ur vi zh zh_Hant""",
)
UNSPACED = "\u0590-\u05ff\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af"
"""Hebrew, Thai, Japanese, Chinese and Korean join a date's words, so they are matched letter by letter."""
_PUNCTUATION = r"\s.,;/'’ʼ\-،、׳"
_PIECE = re.compile(rf"\d+|[()\[\]]|(?!׳)[{UNSPACED}]|[^\d()\[\]{_PUNCTUATION}{UNSPACED}]+")
_MOST_PIECES = 16
# What people, Java and Moodle's packs put between a date's parts, beside what the CLDR's formats do.
_FILLERS = (
    "( ) [ ] t at on of the o'clock st nd rd th er le à às um uhr om uur kl klo den an etan tan ค.ศ. בשעה في"
)
_HALVES = {
    "en": ("a", "p"),
    "ru": ("до полудня", "после полудня"),
    "tr": ("öğleden önce", "öğleden sonra"),
}
_AM, _PM = range(12), range(12, 24)


class Word(NamedTuple):
    """One thing that a word can mean. A `period` is a part of the day, and its values are its hours."""

    kind: Literal["number", "month", "weekday", "period"]
    values: Sequence[int]
    digits: int = 0


class Sense(NamedTuple):
    """What one language makes of a text."""

    words: tuple[Word, ...]
    expects_period: bool
    """Whether that language's clock has only twelve hours."""


class _Vocabulary(NamedTuple):
    names: dict[str, dict[str, set[Word]]]
    """By spelling, and then by language."""
    fillers: set[str]
    twelve_hour_languages: set[str]


def plain(text: str) -> str:
    """With ASCII's digits, single spaces, and no marks of direction."""
    letters = (
        str(unicodedata.decimal(letter, letter))
        for letter in unicodedata.normalize("NFKC", text).replace("−", "-")
        if unicodedata.category(letter) != "Cf"
    )
    return " ".join("".join(letters).split())


def kinds_of(word: str) -> set[str]:
    """What it is in any language. Empty if it is no word of a date."""
    vocabulary, spelling = _vocabulary(), _spelling(_pieces(word))
    kinds: set[str] = {one.kind for some in vocabulary.names.get(spelling, {}).values() for one in some}
    return kinds | {"filler"} if spelling in vocabulary.fillers else kinds


@lru_cache(maxsize=4096)
def senses(text: str) -> set[Sense]:
    """Each way in which one language accounts for every word. No word is ever passed over."""
    # These only label the number before them. Alone, the second two are Sunday.
    pieces = _pieces(re.sub(r"(?<=\d{4}) ?[年년]|(?<=\d)[日일]", " ", text))
    if ":" in text:  # a clock that is still in it, which no language need be loaded to refuse
        return set()
    if all(piece.isdecimal() for piece in pieces):
        return {Sense(tuple(map(_number, pieces)), expects_period=False)}
    return {
        Sense(words, languages <= _vocabulary().twelve_hour_languages)
        for words, languages in _translations(pieces).items()
    }


def _translations(pieces: list[str]) -> dict[tuple[Word, ...], set[str]]:
    """The languages that give each."""
    reached: list[dict[tuple[Word, ...], set[str]]] = [defaultdict(set) for _ in range(len(pieces) + 1)]
    reached[0][()] = set(LANGUAGES)
    for start in range(len(pieces)):
        for end, meant, speakers in _next_words(pieces, start) if reached[start] else ():
            for words, languages in reached[start].items():
                if languages & speakers and _has_room(words + meant):
                    reached[end][words + meant] |= languages & speakers
    return reached[-1]


def _next_words(pieces: list[str], start: int) -> Iterator[tuple[int, tuple[Word, ...], set[str]]]:
    """Where each ends, what it means, and in which languages. A filler means nothing."""
    for end in range(min(start + _MOST_PIECES, len(pieces)), start, -1):
        meanings = _meanings(tuple(pieces[start:end]))
        yield from ((end, meant, speakers) for meant, speakers in meanings.items())
        if any(word.kind == "period" for meant in meanings for word in meant):
            return  # or `p. m.` could fall apart into fillers


def _has_room(words: tuple[Word, ...]) -> bool:
    names = [word.kind for word in words if word.kind != "number"]
    return len(set(names)) == len(names)


@lru_cache(maxsize=1 << 16)
def _meanings(pieces: tuple[str, ...]) -> dict[tuple[Word, ...], set[str]]:
    if len(pieces) == 1 and pieces[0].isdecimal():
        return {(_number(pieces[0]),): set(LANGUAGES)}
    vocabulary, spelling = _vocabulary(), _spelling(pieces)
    names = vocabulary.names.get(spelling, {})
    meanings: dict[tuple[Word, ...], set[str]] = defaultdict(set)
    for language, words in names.items():
        for word in words:
            meanings[word,].add(language)
    if spelling in vocabulary.fillers:  # of any language, since a server may put English names in its format
        meanings[()] = set(LANGUAGES) - set(names)
    return meanings


def _number(digits: str) -> Word:
    return Word("number", (int(digits),), len(digits))


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(plain(text).casefold().replace("\N{ARABIC TATWEEL}", ""))


def _spelling(pieces: Sequence[str]) -> str:
    """The same for `p. m.` and `PM`, and for `09月` and `9月`."""
    return "".join(f" {int(piece)} " if piece.isdecimal() else piece for piece in pieces)


@cache
def _vocabulary() -> _Vocabulary:
    from babel import Locale

    vocabulary = _Vocabulary({}, set(), set())
    fillers = _FILLERS.split()
    for language in LANGUAGES:
        locale = Locale.parse(language)
        for name, word in (*_calendar_names(locale), *_period_names(locale)):
            if not (pieces := _pieces(name))[0].isdecimal() or len(pieces) > 1:  # a bare number is no name
                vocabulary.names.setdefault(_spelling(pieces), {}).setdefault(language, set()).add(word)
        fillers += _literals(locale)
        # English is written with both clocks.
        if locale.language != "en" and "%(h" in locale.time_formats["short"].format:
            vocabulary.twelve_hour_languages.add(language)
    vocabulary.fillers.update({_spelling(_pieces(filler)) for filler in fillers} - set("年년月월日일"))
    return vocabulary


def _calendar_names(locale: "Locale") -> Iterator[tuple[str, Word]]:
    if locale.language in ("ja", "zh"):  # a server without these languages writes 10月 9日(Friday)
        english = locale.parse("en").days["format"]["wide"]
        yield from ((name, Word("weekday", (weekday,))) for weekday, name in english.items())
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            for month, name in locale.months[context][width].items():
                yield name, Word("month", (month,))
                if locale.language == "eu":  # Basque's formats add the genitive's ending
                    yield f"{name}ren", Word("month", (month,))
            for weekday, name in locale.days[context][width].items():
                yield name, Word("weekday", (weekday,))


def _period_names(locale: "Locale") -> Iterator[tuple[str, Word]]:
    periods: dict[str, Sequence[int]] = {"am": _AM, "pm": _PM}
    # Only where the clock is written with them. Elsewhere, "Friday, 1:00 at night" may be on Saturday.
    if "%(B" in locale.time_formats["short"].format:
        for period, (rule, *_) in locale.day_period_rules[None].items():
            if "from" in rule:
                periods[period] = range(rule["from"] // 3600, rule["before"] // 3600)
    for width in ("wide", "abbreviated"):
        for period, name in locale.day_periods["format"][width].items():
            if period in periods:
                yield name, Word("period", periods[period])
    for am, pm in (("am", "pm"), _HALVES.get(locale.language, ("am", "pm"))):
        yield from ((am, Word("period", _AM)), (pm, Word("period", _PM)))


def _literals(locale: "Locale") -> list[str]:
    """The fixed words of its formats, such as `de` and `kl.`."""
    formats = [pattern.format for pattern in (*locale.date_formats.values(), *locale.time_formats.values())]
    joined = " ".join([*formats, *map(str, locale.datetime_formats.values())])
    return re.sub(r"%\(\w+\)s|\{\d\}|[:()\[\]]", " ", joined).split()
