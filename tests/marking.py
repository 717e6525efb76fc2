"""A small graded class with a rubric, and a desk that runs on it as the real command."""

import csv
import signal
import subprocess
from contextlib import contextmanager

from grader.app.desk.desk import Desk
from grader.app.desk.marker import Marker
from grader.results.journal import Topic
from tests.grading_day import WRONG
from tests.helpers import ROOT, TINY, command

POLICY = """format: 1
rubric:
  - {id: style, says: It is easy to read., levels: {Poor: 0, Fair: 2.5, Good: 5}, code: [clamp]}
  - {id: notes, levels: {Absent: 0, Present: 5}}
"""
RENAMED = TINY.replace("clamp_next", "onward").replace("$t0", "$t5").replace("    ", "\t")
CLASS = {"ada": f"# Ada <b>wrote</b> this\n{TINY}", "ben": RENAMED, "cleo": WRONG}


def graded(day, works=CLASS):
    day.write({"policy.yaml": POLICY} | {f"in/{name}/tiny.asm": text for name, text in works.items()})
    day.grade("--policy", "policy.yaml")
    return day


class Person:
    """Sees the desk as it is when `look` is called, which each action does first unless it is `blind`."""

    def __init__(self, out, name="tess"):
        self.desk, self.name = Desk(out), name
        self.look()

    def look(self):
        self.desk.refresh()
        book = self.desk.book
        self.seen = {head.id for topic in Topic for slot in book.slots(topic) for head in book.heads(slot)}

    def work(self, id_):
        return self.desk.classroom.by_id[id_]

    @property
    def blind(self):
        return Marker(self.desk, self.name, self.seen)

    @property
    def does(self):
        self.look()
        return self.blind

    def mark(self, id_, **marks):
        for criterion, mark in marks.items():
            self.does.mark([self.work(id_)], criterion, mark)
        self.desk.write_sheet()


def read_sheet(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {row["id"]: row for row in csv.DictReader(stream)}


def save_sheet(out, rows):
    with (out / "marks.csv").open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.DictWriter(stream, list(next(iter(rows.values()))))
        writer.writeheader()
        writer.writerows(rows.values())


STYLE, NOTES = "style (Poor/Fair/Good)", "notes (Absent/Present)"


@contextmanager
def running(out, *options, **popen):
    """The process, with the `address` that it printed."""
    arguments = command("mark", out, "--no-browser", "--port", 0, "--marker", "tess", *options)
    with subprocess.Popen(arguments, cwd=ROOT, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            process.address = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.send_signal(signal.SIGTERM)
