"""Makes the README's pictures and its sample of a check again: `python docs/pictures/make.py`.

It needs the dev extra and Chromium.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
GRADER = [sys.executable, "-m", "grader"]
WORK = "submissions/spider/cleo-madeup"
POLICY = """format: 1
rubric:
  - id: readability
    says: Labels and comments say what the code is for.
    levels: {Poor: 0, Fair: 2, Good: 4, Excellent: 5}
    code: [clear_full_straight]
"""


def run(*arguments: str | Path) -> str:
    plain = os.environ | {"NO_COLOR": "1", "COLUMNS": "80"}
    return subprocess.run(
        [*GRADER, *arguments], cwd=ROOT, env=plain, capture_output=True, text=True, check=False
    ).stdout


def write_check() -> None:
    sample = f"<!-- check -->\n```text\n$ grader check {WORK}\n{run('check', WORK)}```\n<!-- end -->"
    readme = ROOT / "README.md"
    text = re.sub(
        "<!-- check -->.*?<!-- end -->", lambda _: sample, readme.read_text("utf-8"), flags=re.DOTALL
    )
    readme.write_text(text, "utf-8")


def picture_stepper(page: Page, scratch: Path) -> None:
    run("check", WORK, "--html", scratch / "page.html")
    page.goto((scratch / "page.html").as_uri())
    page.locator(".stepper .current").first.wait_for()
    page.locator(".stepper").first.evaluate("stepper => stepper.scrollIntoView()")
    page.screenshot(path=HERE / "stepper.png")


def picture_desk(page: Page, scratch: Path) -> None:
    (scratch / "policy.yaml").write_text(POLICY, "utf-8")
    run(
        "grade",
        "submissions/spider",
        "--engine",
        "builtin",
        "--policy",
        scratch / "policy.yaml",
        "--out",
        scratch / "out",
    )
    command = [*GRADER, "mark", scratch / "out", "--no-browser", "--marker", "tess"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            assert desk.stdout
            page.goto(desk.stdout.readline().split()[-1])
            page.click(".students >> text=cleo-madeup")
            page.wait_for_selector("#code")
            page.keyboard.press(".")
            page.keyboard.press(".")
            page.screenshot(path=HERE / "desk.png")
        finally:
            desk.terminate()


if __name__ == "__main__":
    write_check()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for picture in (picture_stepper, picture_desk):
            picture(browser.new_page(viewport={"width": 1200, "height": 720}), Path(folder))
