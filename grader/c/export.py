"""The C cases of a student's bundle. A check is code, so only `runs` can go without the reference."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.assignment.model import Assignment, Bundle, Part
from grader.c.checks import runs
from grader.mips.engines.select import Say
from grader.support.document import Document
from grader.support.plain_yaml import dump
from grader.support.text import count

PACKAGES = "gcc libc6-dev valgrind"
NEEDS = """
You also need gcc, and valgrind to check memory. On Windows, that means WSL, and the steps for Linux.
If your program has several files, name their folder."""


def public_parts(assignment: Assignment, with_reference: bool, say: Say) -> list[Part]:
    parts = []
    for part in assignment.parts:
        public = [case for case in part.cases if not case.hidden]
        cases = tuple(
            case for case in public if with_reference or (case.check and case.check.function is runs)
        )
        if not public:
            say(f"{part.id} is left out, because all of its cases are hidden.")
        elif lacking := len(public) - len(cases):
            say(f"{part.id} lacks {count(lacking, 'case')} whose check is in the reference.")
        parts += [replace(part, cases=cases)] if cases else []
    return parts


def case_files(
    data: dict[str, Any], parts: Sequence[Part], bundle: Bundle, with_reference: bool
) -> tuple[dict[str, Any], dict[str, bytes]]:
    public = {key: value for key, value in data.items() if with_reference or key != "reference"}
    public |= {
        "bundle": bundle._asdict(),
        "rubric": [criterion | {"evidence": []} for criterion in data.get("rubric", [])],
        "parts": [section | {"cases": _file_name(section["id"])} for section in data["parts"]],
    }
    return public, {_file_name(part.id): _written(part).encode() for part in parts}


def sheet(title: str, parts: Sequence[Part], bundle: Bundle) -> bytes:
    sections = "".join(f"\n## {part.id}\n\n````yaml\n{_written(part)}````\n" for part in parts)
    return f"# {title}\n\nRevision {bundle.revision}\n{sections}".encode()


def _file_name(part_id: str) -> str:
    return f"{part_id}.cases.yaml"


def _written(part: Part) -> str:
    ids = {case.id for case in part.cases}
    cases = [case for case in Document(part.file).data["cases"] if case["id"] in ids]
    return dump({"cases": [{key: case[key] for key in case if key != "hidden"} for case in cases]})
