"""The whole flow in Chromium, by keyboard alone."""

import signal

import pytest

from tests.grading_day import WRONG
from tests.helpers import ROOT, TINY, zipped
from tests.marking import NOTES, POLICY, STYLE, graded, read_sheet, running

pytestmark = pytest.mark.long
resource = pytest.importorskip("resource", reason="needs POSIX, to stop and limit a process")


class Tab:
    def __init__(self, browser, address):
        self.page, self.problems = browser.new_page(), []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on(
            "console",
            lambda message: "Security Policy" in message.text and self.problems.append(message.text),
        )
        self.page.set_default_timeout(15_000)
        self.page.goto(address)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def go(self, *keys):
        """Each key leads to another page. Returns the last one's headings."""
        for key in keys:
            with self.page.expect_navigation():
                self.press(key)
        assert not self.problems
        return self.page.locator("main h1, .decision h2").all_inner_texts()

    def text(self, selector):
        return self.page.inner_text(selector)


@pytest.fixture
def desk(day):
    with running(graded(day).out) as process:
        yield process


def test_a_class_is_marked_from_start_to_finish(browser, day, desk):
    tab = Tab(browser, desk.address)
    assert tab.go("n") == ["ada", "style"]
    assert tab.text("#code > code") == "# Ada <b>wrote</b> this"
    assert (tab.text(".chosen"), tab.page.locator(".focus").count()) == ("clamp:", 11)

    tab.press("ArrowDown", "Shift+ArrowDown", "c")
    tab.type("Say <i>why</i>")
    tab.press("Tab")
    tab.type("-1")
    tab.go("Enter")
    assert "−1 Say <i>why</i>" in tab.text("#code .said")
    tab.go("g")
    assert "ben has the same code" in tab.text(".member")
    assert not tab.page.is_checked(".member [type=checkbox]")  # his layout differs, and this is about style
    tab.press("a")
    assert tab.go("3") == ["cleo", "style"]
    assert "suspect clamp:" in tab.text("#code .seen")

    tab.press("b")
    tab.go("1", "e")
    tab.type(" here")
    tab.go("Enter")
    tab.press("r")
    tab.type("Hard to follow")
    assert tab.go("Enter", "2") == ["ada", "notes"]
    assert tab.go("u") == ["cleo", "style"]
    tab.press("p")
    tab.type("1.5")
    tab.go("Enter", "2", "2", "1")
    assert tab.text(".total") == "6 of 6 marks given"

    tab.go("F")
    assert "3 pages" in tab.text(".finished")
    assert day.scores == {"ada": 19, "ben": 20, "cleo": 4.5}
    assert "Say &lt;i&gt;why&lt;/i&gt; here" in day.page("ada")
    assert read_sheet(day.out)["cleo"]["style comment"] == "Hard to follow"
    tab.go("H")
    assert "tess\tcleo, notes: Absent" in tab.text("table")


def test_names_can_be_hidden_and_the_class_shared_out(browser, desk):
    tab = Tab(browser, desk.address)
    tab.press("s")
    tab.type("tess, omar")
    tab.go("Enter")
    tab.press("v", "Tab", "Tab", "Tab", "Space")
    tab.go("Enter")
    for keys in (["n"], ["ArrowRight"], ["ArrowRight"], ["2"], ["g"], ["H"], ["h"]):
        tab.go(*keys)
        words = f"{tab.page.title()} {tab.page.url.partition('?')[2]} {tab.text('body')}".replace(
            ",", " "
        ).split()
        assert not {"ada", "Ada", "ben", "cleo"} & set(words)


def test_a_marker_keeps_to_one_section(browser, day):
    rows = ["Student,ID,SIS Login ID,Section,Lab (9)", "Ada,1,ada,Mon,", "Ben,2,ben,Fri,", "Cleo,3,cleo,Fri,"]
    day.write({"roster.csv": "\n".join(rows)})
    graded(day).report("--roster", "roster.csv")
    with running(day.out) as desk:
        tab = Tab(browser, desk.address)
        tab.press("v")
        tab.page.select_option("[name=section]", "Fri")
        tab.page.focus("[name=who]")
        tab.go("Enter")
        assert [tab.go(key) for key in ("n", "2", "2")] == [
            ["Ben", "style"],
            ["Cleo", "style"],
            ["Ben", "notes"],
        ]


def test_the_difference_from_an_earlier_attempt_is_one_key_away(browser, day):
    names = [f"11-22 - Ada Example - Oct {date}, 2026 100 PM/tiny.asm" for date in (1, 2)]
    day.write({"in.zip": zipped(dict(zip(names, (WRONG, TINY), strict=True))), "policy.yaml": POLICY})
    day.grade("--policy", "policy.yaml", path="in.zip")
    with running(day.out) as desk:
        tab = Tab(browser, desk.address)
        tab.go("n", "d")
        changes = [line for line in tab.text("#code").splitlines() if line.startswith(("+ ", "- "))]
        assert changes == ["-    sw $zero, 0($a0)", "+    sw $a2, 0($a0)"]


def test_a_game_is_played_with_one_key(browser, day):
    day.grade(path=ROOT / "submissions/moth", assignment="moth")
    with running(day.out) as desk:
        tab = Tab(browser, desk.address)
        tab.go("n")
        assert tab.text(".player button") == "Play"
        tab.press("w")
        assert tab.text(".player button") == "Pause"


def test_two_tabs_show_their_conflict(browser, day, desk):
    one, other = Tab(browser, desk.address), Tab(browser, desk.address)
    one.go("n")
    other.go("n")
    one.go("3")
    assert other.go("1") == ["ada", "style"]
    assert other.page.locator(".conflict p b").all_inner_texts() == ["Good", "Poor"]
    other.press("!")
    other.go("Enter", "]", "2")
    assert day.report()["ada"] == 20


def test_a_killed_server_has_kept_all_that_it_showed_as_saved(browser, day, desk):
    tab = Tab(browser, desk.address)
    tab.go("n", "3")
    desk.kill()
    desk.wait()
    tab.press("r")
    tab.type("Nearly")
    tab.press("Enter")
    assert tab.text("dialog .failure").startswith("Not saved: the desk does not answer")
    assert tab.page.input_value("#remark textarea") == "Nearly"
    day.report()
    assert [row[STYLE] for row in read_sheet(day.out).values()] == ["Good", "", ""]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit a process's files")
def test_a_full_disk_is_plain_to_see_and_marking_goes_on_after_it(browser, day, desk):
    tab = Tab(browser, desk.address)
    tab.go("n", "3")
    unlimited = resource.prlimit(desk.pid, resource.RLIMIT_FSIZE)
    (journal,) = (day.out / "marking").iterdir()
    resource.prlimit(desk.pid, resource.RLIMIT_FSIZE, (journal.stat().st_size + 40, unlimited[1]))
    tab.press("1")
    assert tab.text(".failure:visible").startswith("Not saved: cannot write in")
    assert (tab.text("#status"), tab.text("main h1")) == ("", "ben")
    resource.prlimit(desk.pid, resource.RLIMIT_FSIZE, unlimited)
    tab.go("2")
    day.report()
    assert [(row[STYLE], row[NOTES]) for row in read_sheet(day.out).values()] == [
        ("Good", ""),
        ("Fair", ""),
        ("", ""),
    ]


def test_a_comment_that_is_typed_with_no_box_to_take_it_changes_nothing(browser, day, desk):
    tab = Tab(browser, desk.address)
    tab.go("n", "3", "g")
    tab.type("cuse 2 loops")
    assert "does nothing on this screen" in tab.text("#refusal")
    tab.press("Escape")
    tab.go("Escape")
    desk.send_signal(signal.SIGSTOP)  # so that the next screen is late
    tab.type("2cuse")
    desk.send_signal(signal.SIGCONT)
    tab.page.wait_for_selector("#refusal[open]")
    tab.type(" 1 loop")
    day.report()
    assert [row[STYLE] for row in read_sheet(day.out).values()] == ["Good", "Fair", ""]


def test_an_exception_is_overridden_by_keyboard(browser, day):
    with running(graded(day, {"dev": "%PDF-1.4"}).out) as desk:
        tab = Tab(browser, desk.address)
        tab.press("e")
        tab.go("Enter")
        assert "In the download: dev/tiny.asm" in tab.text("#code")
        tab.press("o", "Tab", "7", "Tab")
        tab.type("On paper")
        tab.go("Enter", "h", "F")
    assert day.scores == {"dev": 7}
