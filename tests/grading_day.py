"""An instructor's folder for the tiny course, and the commands run in it."""

import contextlib
import io
import os

import typer

from grader.cli import app
from grader.results.json_file import read_json
from tests.helpers import COURSE, TINY, edited, write

WRONG = edited(TINY, "sw $a2, 0($a0)", "sw $zero, 0($a0)")
"""Fails two of clamp's three cases, and so the idle one too: 4 of 10."""
CRASHES = edited(TINY, "clamp:\n", "clamp:\nble $a2, 10, fine\nlw $t0, 0($zero)\nfine:\n")
"""Crashes in clamp's hidden case only: 8 of 10."""


class Day:
    """Commands run in this process, which is many times quicker. Errors come as exceptions."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "reports"
        self.said = ""

    def write(self, files):
        for name, content in files.items():
            write(self.folder / name, content)

    def run(self, *arguments):
        before = os.getcwd()  # noqa: PTH109
        os.chdir(self.folder)
        try:
            with contextlib.redirect_stdout(io.StringIO()) as said:
                typer.main.get_command(app).main(list(map(str, arguments)), standalone_mode=False)
        finally:
            os.chdir(before)
        self.said = " ".join(said.getvalue().split())

    def grade(self, *options, path="in", assignment=COURSE):
        self.run("grade", path, "--assignment", assignment, "--engine", "builtin", "--jobs", 1, *options)
        return self.scores

    def report(self, *options):
        self.run("report", *options)
        return self.scores

    @property
    def results(self):
        return {result.id: result for result in read_json(self.out / "results.json").submissions}

    @property
    def scores(self):
        return {
            id_: result.status.value if result.score is None else result.score
            for id_, result in self.results.items()
        }

    def page(self, id_):
        return " ".join((self.out / "students" / f"{id_}.html").read_text(encoding="utf-8").split())
