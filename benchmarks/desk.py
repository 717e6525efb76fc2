"""How long a mark and the next screen take in a large class: `python -m benchmarks.desk`."""

import html
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import urlopen

from benchmarks.workloads import ROOT, write_class
from grader import api
from grader.app.desk.desk import Desk
from grader.app.desk.marker import Marker
from grader.results.json_file import RESULTS_FILE, write_json

STUDENTS, GRADED, CRITERIA, MARKS_TIMED = 2000, 20, 11, 100
SECONDS_OF_READING = 0.25


def large_class(scratch: Path) -> Path:
    """Copies of a few real results, each with a text of its own. All criteria but the last are marked."""
    rubric = [f"  - {{id: c{number}, levels: {{Poor: 0, Good: 2}}}}\n" for number in range(CRITERIA)]
    (policy := scratch / "policy.yaml").write_text("format: 1\nrubric:\n" + "".join(rubric), encoding="utf-8")
    few = api.grade(
        write_class(scratch / "in", GRADED), ROOT / "cases/spider", scratch / "few", "builtin", policy=policy
    )
    copies = []
    for number in range(STUDENTS):
        one, id_ = few.submissions[number % GRADED], f"student{number:04}"
        sources = {name: f"{text}\n# {id_}\n" for name, text in one.sources.items()}
        copies.append(replace(one, id=id_, student=id_, sources=sources))
    write_json(replace(few, submissions=tuple(copies)), scratch / "out" / RESULTS_FILE)
    desk = Desk(scratch / "out")
    works = [work for work in desk.classroom.works if work.needs]
    for number in range(CRITERIA - 1):
        Marker(desk, "tess", ()).mark(works, f"c{number}", "Good")
    desk.write_sheet()
    return desk.out


def fetch(address: str, form: dict[str, str] | None = None) -> str:
    with urlopen(address, form and urlencode(form).encode()) as response:
        return response.read().decode()


def find(pattern: str, page: str) -> str:
    match = re.search(pattern, page)
    assert match
    return html.unescape(match[1])


def timed_marks(address: str, page: str, is_warmed: bool) -> tuple[list[float], str]:
    times = []
    for _ in range(MARKS_TIMED):
        if is_warmed:  # as the page's script does
            fetch(urljoin(address, find(r'data-warm="([^"]*)"', page)))
        time.sleep(SECONDS_OF_READING)
        form = {"work": find(r'name="work" value="([^"]*)"', page), "mark": "Good"}
        start = time.perf_counter()
        answer = fetch(urljoin(address, find(r'action="(\./do/mark[^"]*)"', page)), form)
        page = fetch(urljoin(address, json.loads(answer)["next"]))
        times.append(1000 * (time.perf_counter() - start))
    return times, page


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "grader", "mark", large_class(Path(scratch)), "--no-browser"]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            print(f"It opens in {time.perf_counter() - start:.1f} s.")
            try:
                page = fetch(f"{address}next")
                for name, is_warmed in (("highlighted ahead", True), ("not highlighted ahead", False)):
                    times, page = timed_marks(address, page, is_warmed)
                    usual, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                    print(f"A mark and the next screen, {name}: median {usual:.0f} ms, 95% in {slow:.0f} ms")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
