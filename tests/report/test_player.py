"""A recording on a student's page, in a real browser."""

from grader import api
from tests.helpers import ROOT

PIXEL = "([x, y]) => [...document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data]"
WHITE, BLACK = [255, 255, 255, 255], [0, 0, 0, 255]


def test_a_marker_can_seek_and_play_a_game(browser, tmp_path):
    api.check(ROOT / "cases/moth/model", "moth", html=tmp_path / "page.html")
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.goto((tmp_path / "page.html").as_uri())
    page.get_by_role("button", name="Play").wait_for()
    assert (page.evaluate(PIXEL, [4, 12]), page.locator(".output").inner_text()) == (
        WHITE,
        "You win!\nLamps: 3\n",
    )

    page.get_by_label("Time").fill("100")
    assert (page.evaluate(PIXEL, [3, 2]), page.evaluate(PIXEL, [2, 2])) == (WHITE, BLACK)
    assert (page.locator("kbd:not(.later)").all_inner_texts(), page.locator(".output").inner_text()) == (
        ["d"],
        "",
    )

    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    page.get_by_text("You win!", exact=False).first.wait_for()
    assert (page.evaluate(PIXEL, [4, 12]), complaints) == (WHITE, [])
