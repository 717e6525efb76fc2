"""The C cases of a student's bundle."""

from dataclasses import replace
from typing import Any

from grader.assignment.model import Bundle
from grader.c.checks import runs
from grader.c.model import CAssignment, CPart
from grader.language import Exporter
from grader.support.document import Document
from grader.support.plain_yaml import dump
from grader.support.progress import Say
from grader.support.text import count

_NEEDS = """
You also need gcc, and valgrind to check memory. On Windows, that means WSL, and the steps for Linux.
If your program has several files, name their folder."""


class CExporter(Exporter[CAssignment]):
    """A check is code, so only `runs` can go without the reference."""

    packages = "gcc libc6-dev valgrind"
    needs = _NEEDS

    def public(self, assignment: CAssignment, with_reference: bool, say: Say) -> CAssignment:
        """A part may lose some of its cases, and keep the others."""
        parts = []
        for part in assignment.parts:
            public = [case for case in part.cases if not case.hidden]
            cases = tuple(case for case in public if with_reference or case.check.function is runs)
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
            "parts": [section | {"cases": _file_name(section["id"])} for section in data["parts"]],
        }
        files = {_file_name(part.id): _written(part) for part in public.parts} | dict(
            public.settings.provided
        )
        return kept, {name: text.encode() for name, text in files.items()}

    def sheet(self, public: CAssignment, bundle: Bundle) -> bytes:
        """The cases' own YAML."""
        sections = "".join(f"\n## {part.id}\n\n````yaml\n{_written(part)}````\n" for part in public.parts)
        return f"# {public.title}\n\nRevision {bundle.revision}\n{sections}".encode()


def _file_name(part_id: str) -> str:
    return f"{part_id}.cases.yaml"


def _written(part: CPart) -> str:
    ids = {case.id for case in part.cases}
    cases = [case for case in Document(part.file).data["cases"] if case["id"] in ids]
    return dump({"cases": [{key: case[key] for key in case if key != "hidden"} for case in cases]})
