"""The C cases of a student's bundle, and of an autograder that has no model solution."""

from dataclasses import replace
from typing import Any

from grader.assignment.model import Bundle
from grader.c.checks.base import Answer
from grader.c.checks.python import PythonCheck
from grader.c.suite.answers import ANSWERS_FILE, saved
from grader.c.suite.model import CAssignment, CCase, CPart
from grader.language import Exporter
from grader.results.drawing import Drawing
from grader.support.plain_yaml import dump
from grader.support.progress import Say
from grader.support.text import count

_NEEDS = """
You also need gcc, and valgrind to check memory. On Windows, that means WSL, and the steps for Linux.
If your program has several files, name their folder."""


class CExporter(Exporter[CAssignment]):
    """A check in Python is code, so it goes only with the reference."""

    packages = "gcc libc6-dev valgrind"
    needs = _NEEDS

    def public(self, assignment: CAssignment, with_reference: bool, say: Say) -> CAssignment:
        """A part may lose some of its cases, and keep the others."""
        parts = []
        for part in assignment.parts:
            public = [case for case in part.cases if not case.hidden]
            cases = tuple(
                case for case in public if with_reference or not isinstance(case.check, PythonCheck)
            )
            if not public:
                say(f"{part.id} is left out, because all of its cases are hidden.")
            elif lacking := len(public) - len(cases):
                say(f"{part.id} lacks {count(lacking, 'case')} whose check is in the reference.")
            if cases:
                parts.append(replace(part, cases=cases))
        return replace(assignment, parts=tuple(parts))

    def case_files(
        self, public: CAssignment, data: dict[str, Any], bundle: Bundle, with_reference: bool
    ) -> tuple[dict[str, Any], dict[str, bytes]]:
        """Each part gets a file of its public cases, and the marker's evidence is dropped."""
        kept = {key: value for key, value in data.items() if with_reference or key != "reference"}
        kept |= {
            "bundle": bundle._asdict(),
            "rubric": [criterion | {"evidence": []} for criterion in data.get("rubric", [])],
        }
        return _exported(public, kept)

    def for_autograder(
        self, assignment: CAssignment, data: dict[str, Any], revision: str
    ) -> tuple[dict[str, Any], dict[str, bytes]] | None:
        """It has the model solution's answers in place of the model solution."""
        if not assignment.has_answers:
            return None
        return _exported(assignment, {key: data[key] for key in data if key not in ("model", "starter")})

    def sheet(self, public: CAssignment, bundle: Bundle) -> bytes:
        """The cases' own YAML, or a driver's tests."""
        sections = "".join(f"\n## {part.id}\n\n{_described(part)}" for part in public.parts)
        return f"# {public.title}\n\nRevision {bundle.revision}\n{sections}".encode()


def _exported(assignment: CAssignment, data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Only what its cases use goes with them, so that nothing of a case that was left out does."""
    texts, files = dict(assignment.settings.provided), dict[str, bytes]()
    sections = {section["id"]: section for section in data["parts"]}
    parts, answers = [], dict[str, Answer]()
    for part in assignment.parts:
        name = f"{part.id}.cases.yaml"
        parts.append(
            {key: value for key, value in sections[part.id].items() if key != "hidden"} | {"cases": name}
        )
        texts |= {name: _written(part), **part.driver_files}
        for case in part.cases:
            files |= case.draft.data
            if case.answer:
                answers[case.draft.section.id] = case.answer
    data = data | {"parts": parts}
    if answers:
        data["expected"], files[ANSWERS_FILE] = ANSWERS_FILE, saved(answers)
    return data, files | {name: text.encode() for name, text in texts.items()}


def _written(part: CPart) -> str:
    drafts = {case.draft: case for case in part.cases}
    return dump({"cases": list(map(_as_written, drafts.values()))})


def _as_written(case: CCase) -> dict[str, Any]:
    written = case.draft.section.model_dump(exclude_defaults=True, exclude={"hidden"})
    return written | {"hidden": True} if case.hidden else written


def _described(part: CPart) -> str:
    if part.driver_files:
        tests = "".join(f"- {case.about or case.id}\n" for case in part.cases)
        return f"Its tests are in {part.section.driver[0]}.\n\n{tests}"
    cases = []
    for case in part.cases:
        written = _as_written(case)
        if case.answer and (expected := case.check.shown().expected):
            drawn = {name.lstrip("$"): _as_text(drawing) for name, drawing in expected.items()}
            written["expect"] = written.get("expect", {}) | drawn
        cases.append(written)
    return f"````yaml\n{dump({'cases': cases})}````\n"


def _as_text(drawing: Drawing) -> str:
    return "\n".join(" ".join(cell.text for cell in group) for group in drawing.groups)
