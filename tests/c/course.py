"""Small C assignments and submissions, made on the spot."""

import os
import re
import shutil
import tempfile
import textwrap
from contextlib import closing, contextmanager
from pathlib import Path

import yaml

from grader.app.assignments import load_assignment
from grader.intake.folder import own_submission
from tests.helpers import ROOT, grade_submission, snapshot, write

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "unistd", "signal"))
FIRST_LINE = HEADERS.count("\n") + 2
TOTAL = """#include <stdio.h>
int twice(int number) { return 2 * number; }
int main(int argc, char **argv) {
    int total = 0, number;
    if (argc > 1) { fprintf(stderr, "usage: %s\\n", argv[0]); return 2; }
    while (scanf("%d", &number) == 1) total += number;
    printf("%d\\n", total);
    return 0;
}
"""
"""A right answer to the assignment in docs/c.md."""


def in_main(body):
    """The body starts at FIRST_LINE."""
    return f"{HEADERS}int main(int argc, char **argv) {{\n{body}\nreturn 0;\n}}\n"


def write_examples(page, folder):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for name, block in re.findall(r"As `([^`]+)`:\n\n```yaml\n(.*?)```", text, re.DOTALL):
        write(folder / name, block)
    return text


def documented_course(folder):
    """The examples of docs/c.md, as written."""
    text = write_examples("c.md", folder)
    write(folder / "reference/total/__init__.py", re.search(r"```python\n(.*?)```", text, re.DOTALL)[1])
    return folder / "cases/total"


def course_with(folder, cases, **keys):
    """One part of 10 points. Each case is its `given`, or the whole of it if it names a check."""
    home = documented_course(folder)
    whole = [{"id": id_, **(case if "check" in case else {"given": case})} for id_, case in cases.items()]
    write(home / "adding.yaml", yaml.safe_dump({"cases": whole}))
    data = yaml.safe_load((home / "assignment.yaml").read_bytes())
    data |= {"reference": "total", "flags": [], "rules": [], "limits": {"seconds": 1}, **keys}
    write(home / "assignment.yaml", yaml.safe_dump(data))
    return load_assignment(home)


def graded(assignment, engine, folder, files):
    for name, content in (files if isinstance(files, dict) else {assignment.submission: files}).items():
        write(folder / name, content)
    with closing(engine.start()) as worker:
        return grade_submission(assignment, own_submission(folder), worker)


@contextmanager
def machine_with(monkeypatch, **tools):
    """Each tool is a script that stands first on the PATH. It may call the real one as $REAL."""
    with tempfile.TemporaryDirectory() as folder, monkeypatch.context() as patch:
        Path(folder).chmod(0o755)
        for name, script in tools.items():
            write(Path(folder, name), f"#!/bin/sh\nREAL={shutil.which(name)}\n{script}\n").chmod(0o755)
        patch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        yield


def verdicts(result):
    """By case, the kinds of its findings."""
    assert result.parts, result.reason
    cases = (case for part in result.parts for case in part.cases if case.findings)
    return {case.id: " ".join(finding.kind.value for finding in case.findings) for case in cases}


def model_of(name):
    files = snapshot(ROOT / "submissions" / name / "model-solution")
    return {file: content.decode() for file, content in files.items()}


class Course:
    """An assignment with a model solution, and with whatever other files are named."""

    def __init__(self, folder, engine, settings, model, **files):
        self.folder, self._engine, self._attempts = folder, engine, 0
        self.home = folder / "cases/lab"
        for name, text in files.items():
            write(self.home / ".".join(name.rsplit("_", 1)), text)
        for name, text in (model or {}).items():
            write(folder / "model" / name, text)
        head = "format: 1\nname: lab\nlanguage: c\nlimits: {seconds: 1}\n" + "model: model\n" * bool(model)
        write(self.home / "assignment.yaml", head + textwrap.dedent(settings))
        self.assignment = load_assignment(self.home)

    def grade(self, files):
        self._attempts += 1
        return graded(self.assignment, self._engine, self.folder / f"work{self._attempts}", files)

    def faults(self, files):
        """By case, its first message."""
        result = self.grade(files)
        assert result.parts, result.reason
        cases = (case for part in result.parts for case in part.cases if case.findings)
        return {case.id: case.findings[0].message for case in cases}
