"""The stepper on a student's page, in a real browser."""

import pytest

from benchmarks.suspects import files_in, planted
from grader import api
from tests.helpers import edited, write

FILL = """fill: addi $sp, $sp, -4
sw $ra, 0($sp)
li $t0, 3
jal put
lw $ra, 0($sp)
addi $sp, $sp, 4
jr $ra
put: mult $t0, $a1
mflo $t1
sb $t1, 1($a0) # <b>
jr $ra"""


def opened(browser, path, **options):
    page = browser.new_page(**options)
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(path.as_uri())
    page.locator(".stepper .current").first.wait_for()
    return page


@pytest.fixture
def page(browser, lab, tmp_path):
    lab.make(FILL, "id: fill, changes: [values]", ["values: 1 2, n: 2"], "void fill(int values[2], int n);")
    api.check(lab.hand_in(edited(FILL, "li $t0, 3", "li $t0, 4")), lab.beside, html=tmp_path / "page.html")
    return opened(browser, tmp_path / "page.html")


def press(page, *keys):
    """The line that is then about to run, the cells, and the calls."""
    page.locator(".stepper").focus()
    for key in keys:
        page.keyboard.press(key)
    line = int(page.inner_text(".current").split("|")[0])
    return line, page.locator(".values .cell").all_inner_texts(), page.locator(".calls li").all_inner_texts()


def test_it_opens_at_the_suspect_and_steps_both_ways_by_keyboard(page):
    inside = ["put, called on line 4", "fill"]
    assert press(page) == (3, ["1", "2"], ["fill"])
    assert press(page, "ArrowRight", "ArrowDown") == (5, ["2049", "2"], ["fill"])
    assert press(page, "ArrowLeft") == (11, ["2049", "2"], inside)
    assert press(page, "ArrowLeft") == (10, ["1", "2"], inside)
    assert page.inner_text(".current").endswith("# <b>")
    assert press(page, "Home")[0] == 1
    press(page, "End")
    assert page.inner_text(".position") == "It ends here: expected values[0] to be 1537, not 2049"
    assert press(page, "s")[0] == 3


def test_a_value_is_followed_back_to_where_it_came_from(page):
    press(page, "End")
    page.locator(".values .cell").first.press("Enter")
    assert page.locator(".history li").all_inner_texts() == [
        "values[0] was stored to on line 10 sb $t1, 1($a0) # <b>",
        "$t1 was set on line 9 mflo $t1",
        "HI or LO was set on line 8 put: mult $t0, $a1 Go there to follow $t0 or $a1.",
    ]
    page.get_by_role("button", name="line 8").click()
    page.locator("[data-register='5']").click()
    assert page.inner_text(".history li") == "$a1 is the argument n."


@pytest.mark.long
def test_a_long_run_is_a_small_window_that_fits_a_phone(browser, tmp_path):
    text, _ = planted(*list(files_in("seen", is_alone=False))[2])
    (result,) = api.check(write(tmp_path / "hwk5.asm", text), html=tmp_path / "page.html").submissions
    assert max(len(part.trace.data) for part in result.parts if part.trace) < 12_000
    page = opened(browser, tmp_path / "page.html", viewport={"width": 390, "height": 800})
    stepper = page.locator("#steps-load_game")
    assert "line 724, after 32 of 1,000,000 instructions" in stepper.locator(".position").inner_text()
    stepper.get_by_role("button", name="End").click()
    assert "the run goes on" in stepper.locator(".position").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_programs_own_data_is_drawn_and_a_history_goes_with_its_step(browser, lab, tmp_path):
    model = ".data\nsum: .word 4, 5\n.text\nlw $a0, sum\naddi $a0, $a0, 1\nsw $a0, sum\nli $v0, 1\nsyscall"
    lab.make(model, "id: p, program: a.asm")
    api.check(lab.hand_in(edited(model, "$a0, 1", "$a0, 2")), lab.beside, html=tmp_path / "page.html")
    page = opened(browser, tmp_path / "page.html")
    assert press(page, "End")[1:] == (["6", "5"], ["the program"])
    page.locator(".values .cell").first.click()
    assert "sum[0] was stored to on line 6" in page.inner_text(".history")
    assert press(page, "Home")[1] == ["4", "5"]
    assert page.inner_text(".history").startswith("Choose a register")
