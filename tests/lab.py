"""A small course of a test's own, with a model solution and no Python."""

import textwrap

import pytest

from grader.app.assignments import load_assignment
from grader.intake.folder import own_submission
from grader.mips.engines.builtin import BuiltinWorker
from grader.support.errors import AssignmentError
from tests.helpers import findings_of, grade_submission, write

EXIT = "li $v0, 10 ; syscall"
PRINT_V0 = "move $a0, $v0 ; li $v0, 1 ; syscall"
READ = "li $v0, 5 ; syscall"


def say(text):
    """Code that prints the text, with no label of its own."""
    return " ; ".join(f"li $a0, {ord(character)} ; li $v0, 11 ; syscall" for character in text)


def as_files(work):
    """One text is a.asm. Lines may be separated by ` ; `."""
    files = {"a.asm": work} if isinstance(work, str) else work
    return {
        name: text.replace(" ; ", "\n") if isinstance(text, str) else text for name, text in files.items()
    }


class Lab:
    def __init__(self, folder):
        self.folder, self.beside = folder, folder / "cases" / "lab"
        self.worker, self._hand_ins = BuiltinWorker(), 0

    def write(self, model, parts, cases=(), declare="", keys="", beside=None, reference=None):
        """`parts` is the inside of one part's mapping, or a list of them. Each case is what it gives."""
        files = as_files(model or {})
        for name, text in files.items():
            write(self.folder / "model" / name, text)
        for name, text in as_files(beside or {}).items():
            write(self.beside / name, text)
        lines = ["format: 1", "name: lab", *(["model: model"] if files else []), *filter(None, [keys])]
        if "submission:" not in keys:
            lines.append(f"submission: [{', '.join(files) or 'a.asm'}]")
        if reference:
            lines.append("reference: lab")
            write(
                self.folder / "reference/lab/__init__.py",
                "from grader.layout import *\n" + textwrap.dedent(reference),
            )
        if declare:
            lines += ["declare: |", textwrap.indent(textwrap.dedent(declare).strip(), "  ")]
        if isinstance(parts, str):
            parts = [parts + (", cases: cases.yaml" if cases else "")]
        lines += ["parts:", *(f"  - {{points: 12, {part}}}" for part in parts)]
        write(self.beside / "assignment.yaml", "\n".join(lines) + "\n")
        rows = [case if case.startswith("given:") else f"given: {{{case}}}" for case in cases]
        write(
            self.beside / "cases.yaml",
            "cases:\n" + "".join(f"  - {{id: c{n}, {row}}}\n" for n, row in enumerate(rows)),
        )

    def make(self, *arguments, **options):
        self.write(*arguments, **options)
        self.assignment = load_assignment(self.beside)
        return self.assignment

    def refusal(self, *arguments, **options):
        with pytest.raises(AssignmentError) as raised:
            self.make(*arguments, **options)
        return str(raised.value).removeprefix(str(self.beside))[1:]

    def hand_in(self, work):
        self._hand_ins += 1
        folder = self.folder / "class" / f"student{self._hand_ins}"
        for name, text in as_files(work).items():
            write(folder / name, text)
        return folder

    def grade(self, work):
        result = grade_submission(self.assignment, own_submission(self.hand_in(work)), self.worker)
        assert result.status != "error", result.reason
        return result

    def outcome(self, work):
        """The score, and the first message that is no hint."""
        result = self.grade(work)
        return result.score, next((one.message for one in findings_of(result) if one.kind != "hint"), None)
