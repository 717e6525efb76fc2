"""The times in one download are all written alike."""

from tests.helpers import TINY


def test_one_day_first_date_settles_the_others_in_a_download(day):
    day.write({"p.yaml": "late: {due: 2026-10-09, time_zone: UTC, per_day: 10%}"})
    day.write({"in/11-500 - Ada - 09.10.2026 2215/tiny.asm": TINY})
    assert day.grade("--policy", "p.yaml") == {"Ada_11": "pending"}
    assert "month-first. Give the time in late.times" in day.said
    day.write({"in/12-500 - Ben - 13.10.2026 2215/tiny.asm": TINY})
    assert day.grade() == {"Ada_11": 10, "Ben_12": 6}
