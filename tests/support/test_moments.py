"""Dates as people and LMSs write them are read right or refused, and attempts are put in their order."""

import random
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from babel import Locale
from babel.dates import format_date, format_time
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.intake.folder import find_submissions
from grader.support.dates import LANGUAGES
from grader.support.moments import MomentError, date_order, find_moments, parse_moment
from tests.helpers import TINY, WANTED, write

NEW_YORK = ZoneInfo("America/New_York")
EVENING = datetime(2026, 10, 9, 22, 15, tzinfo=NEW_YORK)
MOODLE = [
    "Friday, 9 October 2026, 10:15\u202fPM",
    "Freitag, 9. Oktober 2026, 22:15",
    "vendredi 9 octobre 2026, 22:15",
    "viernes, 9 de octubre de 2026, 22:15",
    "sexta-feira, 9 de outubro de 2026 às 22:15",
    "venerdì, 9 ottobre 2026, 22:15",
    "vrijdag, 9 oktober 2026, 22:15",
    "pátek, 9. října 2026, 22.15",
    "piątek, 9 października 2026, 22:15 PM",
    "perjantai, 9. lokakuuta 2026, 22:15",
    "пятница, 9 октября 2026, 22:15",
    "Παρασκευή, 9 Οκτωβρίου 2026, 10:15 μμ",
    "Cuma, 9 Ekim 2026, 10:15 ÖS",
    "יום שישי, 9 באוקטובר 2026, 22:15",
    "الجمعة، ٩ أكتوبر ٢٠٢٦، ١٠:١٥ م",
    "2026年10月9日 星期五 22:15",
    "2026年 10月 09日(金曜日) 22:15",
    "금요일, 9 10월 2026, 10:15 오후",
]


@pytest.mark.parametrize(
    "text",
    [
        *MOODLE,
        "2026-10-09 22:15",
        "2026-10-10T02:15:00Z",
        "20261010T021500Z",
        "2026-10-10 02:15:00 UTC",
        "2026-10-09 19:15:00.000000000 -07:00",
        "2026/10/10 5:15:00 a. m. GMT+3",
        "Fri Oct  9 22:15:00 2026 -0400",
        "Oct 9th, 2026 at 10:15 pm EDT",
        "9-Oct-26 22:15",
        "9 October 2026 2215",
        "20261009 10:15 PM",
        "Friday, 9 October 2026 22:15:00 o'clock EDT",
        "vendredi 9 octobre 2026 22 h 15 HAE",
        "2026年10月9日 晚上10:15",
        "2026년 10월 9일 금요일 오후 10시 15분 00초 EDT",
    ],
)
def test_one_moment_in_many_spellings(text):
    assert parse_moment(text, NEW_YORK).start == EVENING


@pytest.mark.parametrize("each", [1, pytest.param(12, marks=pytest.mark.long)])
def test_no_language_is_read_wrongly_and_most_full_dates_are_read(each):
    """Babel writes them, from data that is not the parser's."""
    chance, read = random.Random(1), Counter()
    for language in LANGUAGES * each:
        locale = Locale.parse(language, sep="-")
        moment = datetime(2026, 1, 1) + timedelta(minutes=chance.randrange(365 * 24 * 60))
        for style in ("full", "medium", "short"):
            text = f"{format_date(moment, style, locale)} {format_time(moment, 'short', locale=locale)}"
            with suppress(MomentError):
                assert parse_moment(text, timezone.utc).start.replace(tzinfo=None) == moment, text
                read[style] += 1
    assert read["full"] > 0.9 * each * len(LANGUAGES)


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        *[(text, "day-first or month-first") for text in ("9. 10. 2026 23:59", "9 10 2026", "09-10-26")],
        ("Friday 9/10/2026", "day-first or month-first"),
        ("9.10.26 10:00", "day-first or month-first"),
        ("26/10/09 22:10", "year first or last"),
        ("25/10/26 22:10", "year first or last"),
        ("Oct 9, 2026 at midnight", "start of that day or its end"),
        ("9 listopad 2026", "two languages"),
        ("2026-02-30 10:00", "not a date"),
        *[
            (text, "not a date")
            for text in ("yesterday", "in 2 days", "Friday", "Oct 9 23:59", "46304.5", "")
        ],
        *[(f"Oct 9, 2026 {time}", "not a date") for time in ("at 5", "24:00", "10:15 blorp")],
        *[(text, "not a date") for text in ("2026", "2026-10", "9 ตุลาคม 2569", "9" * 5000)],
    ],
)
def test_what_is_not_one_moment_is_refused(text, fact):
    with pytest.raises(MomentError, match="YYYY-MM-DD") as caught:
        parse_moment(text, NEW_YORK)
    assert fact in caught.value.fact and "YYYY" not in caught.value.fact


def test_a_known_order_settles_only_day_against_month():
    def day(text, is_day_first):
        return str(parse_moment(text, NEW_YORK, is_day_first).start.date())

    assert [day("9. 10. 2026", first) for first in (True, False)] == ["2026-10-09", "2026-09-10"]
    assert day("2026/10/09", True) == day("Oct 9 2026", True) == day("9/10/26", True) == "2026-10-09"
    assert day("10/13/26", True) == "2026-10-13"
    assert day("13/10/26", None) == day("13-Oct-26", None) == "2026-10-13"
    texts = (
        "13. 10. 2026 9:05",
        "10/13/26",
        "9/10/2026",
        "10/10/2026",
        "26/10/09",
        "2026-10-13",
        "13 Oct 2026",
    )
    assert list(map(date_order, texts)) == [True, False, None, None, None, None, None]


@pytest.mark.parametrize(
    ("text", "end", "has_time"),
    [
        ("2026-10-09", "23:59:59.999999", False),
        ("Oct 9, 2026 5 pm", "17:00:59.999999", True),
        ("2026-10-09 17:00:30", "17:00:30", True),
    ],
)
def test_a_moment_lasts_for_its_smallest_unit(text, end, has_time):
    moment = parse_moment(text, NEW_YORK)
    assert (str(moment.end.time()), moment.has_time) == (end, has_time)


@pytest.mark.parametrize(
    ("name", "zone", "hours"),
    [
        ("SGT", "Asia/Singapore", 8),
        ("AEDT", "Australia/Sydney", 11),
        ("MESZ", "Europe/Berlin", 2),
        ("IST", "Asia/Kolkata", 5.5),
        ("IST", "Europe/Dublin", 1),
        ("CST", "Asia/Shanghai", 8),
        ("BST", "Europe/London", 1),
        ("PET", "America/Lima", -5),
    ],
)
def test_an_abbreviation_is_read_only_in_a_zone_that_goes_by_it(name, zone, hours):
    text = f"Friday, October 9, 2026 10:15:00 PM {name}"
    assert parse_moment(text, ZoneInfo(zone)).start.utcoffset() == timedelta(hours=hours)
    with pytest.raises(MomentError, match=f"is in {name}, which is not"):
        parse_moment(text, NEW_YORK)


@pytest.mark.parametrize("name", ["EST", "PT", "pt"])
def test_a_zone_is_not_passed_over(name):
    with pytest.raises(MomentError, match=f"is in {name.upper()}"):
        parse_moment(f"2026-10-09 22:15 {name}", NEW_YORK)


def test_the_abbreviation_tells_the_repeated_hours_apart():
    first, second = (parse_moment(f"2026-11-01 01:30 {name}", NEW_YORK) for name in ("EDT", "EST"))
    assert second.start.timestamp() - first.start.timestamp() == 3600
    assert round(second.end.timestamp() - first.end.timestamp()) == 3600


@pytest.mark.parametrize("text", MOODLE)
def test_an_extension_is_found_in_a_status(text):
    for label in ("Extension granted until: ", "Prazo prolongado até ", "延期到：", ""):
        assert find_moments(f"Submitted - 2 days 3 hours late - {label}{text} - Graded") == [text]


@pytest.mark.parametrize(
    ("status", "found"),
    [
        ("Submitted for grading - 2 days 3 hours late", []),
        ("Remis - en retard de 2 h 15 min", []),
        ("提出 - 3 時間 15 分 遅く提出", []),
        ("ada2026@example.edu", []),
        ("from 2026-10-09 22:15 until 2026-10-12 23:59", ["2026-10-12 23:59"]),
    ],
)
def test_only_dates_are_found(status, found):
    assert find_moments(status) == found


@pytest.mark.parametrize(
    "text",
    [
        "Friday, 9 de October de 2026 às 22:15",
        "9 October 2026, 10:15 after supper",
        "9/10/2026, 22:15",
        "9 Blorp 2026, 22:15",
        "Friday, 9 October 2026, 10:15 PM SGT",
    ],
)
def test_a_doubtful_extension_is_found_and_then_refused(text):
    (found,) = find_moments(f"Submitted - Extension granted until: {text}")
    with pytest.raises(MomentError):
        parse_moment(found, NEW_YORK)


PIECES = [*"0123456789 :./-+,TZh月²٣", "2026", "10", "Oct", "PM", "GMT", "22:15", "2026-10-09 ", "\0"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_likely_moment_or_is_refused(text):
    for stretch in (text, *find_moments(text)):
        with suppress(MomentError):
            moment = parse_moment(stretch, NEW_YORK)
            assert 1990 < moment.start.year < 2200 and moment.start <= moment.end


def test_a_date_without_words_needs_no_languages():
    script = (
        "import sys, datetime, grader.cli; from grader.support.moments import parse_moment\n"
        "parse_moment('2026-10-09 23:59', datetime.timezone.utc); print('dateparser' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


def received(folder, files):
    for name, text in files.items():
        write(folder / name, text)
    return find_submissions(folder, WANTED, folder / "reports").submissions


@pytest.mark.parametrize(
    ("earlier", "later", "submitted"),
    [
        ("Oct 9, 2026 915 AM", "Oct 9, 2026 105 PM", "Oct 9, 2026 1:05 PM"),
        ("9 oktober 2026 2215", "10 oktober 2026 0915", "10 oktober 2026 09:15"),
        ("9 oct. 2026 9h15", "9 oct. 2026 22h15", "9 oct. 2026 22h15"),
        ("9 oct 2026 915 a. m.", "9 oct 2026 105 p. m.", "9 oct 2026 1:05 p. m."),
        ("2026年10月9日 上午915", "2026年10月9日 下午105", "2026年10月9日 下午1:05"),
        ("2026. 10. 9. 오전 915", "2026. 10. 9. 오후 105", "2026. 10. 9. 오후 1:05"),
        ("09.10.2026 2215", "13.10.2026 08_05", "13.10.2026 08:05"),
    ],
)
def test_brightspace_attempts_are_ordered_in_any_language(tmp_path, earlier, later, submitted):
    files = {f"11-500 - Ada Example - {time}/tiny.asm": TINY for time in (earlier, later)}
    (ada,) = received(tmp_path, files)
    assert (ada.receipt.attempt, ada.receipt.submitted) == (2, submitted)


@pytest.mark.parametrize(
    ("word", "line", "submitted"),
    [
        ("attempt", "Date Submitted: Oct 9, 2026 10:15 PM SGT", "Oct 9, 2026 10:15 PM SGT"),
        ("poging", "Datum: 9 oktober 2026 22:15:00 uur CEST", "9 oktober 2026 22:15:00 uur CEST"),
        ("attempt", "Date Submitted: 9 Blorp 2026 10:15 PDT", "2026-10-09 22:15:00 PDT"),
        ("attempt", "Date Submitted: 09/10/2026 22:15", "2026-10-09 22:15:00"),
        ("poging", "\nDate Submitted: 2026-10-01 09:00", "2026-10-09 22:15:00"),
    ],
)
def test_blackboard_has_its_time_in_the_record_or_else_the_name(tmp_path, word, line, submitted):
    name = f"HW_5_a_example_{word}_2026-10-09-22-15-00"
    record = f"Naam: Ada Example (a_example)\nOpdracht: HW 5, 2026-10-02 12:00\n{line}\n"
    (ada,) = received(tmp_path, {f"{name}.txt": record, f"{name}_tiny.asm": TINY})
    assert (ada.id, ada.student, ada.receipt.submitted) == ("a_example", "Ada Example", submitted)


def test_a_time_in_a_name_does_not_make_a_download_blackboards(tmp_path):
    (ada,) = received(tmp_path, {"ada_final_2026-10-09-22-15-00_tiny.asm": TINY})
    assert ada.receipt.system == "plain"
