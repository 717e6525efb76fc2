"""The MIPS cases of a student's bundle."""

from dataclasses import replace
from typing import Any

from grader.assignment.model import Bundle
from grader.language import Exporter
from grader.mips.authoring.examples import examples_sheet
from grader.mips.suite.frozen import freeze
from grader.mips.suite.model import MipsAssignment
from grader.support.progress import Say


class MipsExporter(Exporter[MipsAssignment]):
    """The cases carry their expected values, so they need no reference."""

    def public(self, assignment: MipsAssignment, with_reference: bool, say: Say) -> MipsAssignment:
        """A checker is code, so its part needs the reference."""
        parts = []
        for part in assignment.parts:
            cases = tuple(case for case in part.cases if not case.hidden)
            has_checker = any(case.checker or callable(case.signature.comparison) for case in cases)
            if not cases:
                say(f"{part.id} is left out, because all of its cases are hidden.")
            elif has_checker and not with_reference:
                say(f"{part.id} is left out, because its checker is in the reference. See --with-reference.")
            else:
                parts.append(replace(part, cases=cases))
        return replace(assignment, parts=tuple(parts))

    def case_files(
        self, public: MipsAssignment, data: dict[str, Any], bundle: Bundle, with_reference: bool
    ) -> tuple[dict[str, Any], dict[str, bytes]]:
        """expected.json and replays.json stand in for the files of cases. Staff's files go with them."""
        drivers = (part.build.driver.texts for part in public.parts if part.build.driver)
        files = {name: text.encode() for texts in drivers for name, text in texts.items()}
        files |= public.setting.provided
        data = {key: value for key, value in data.items() if key != "declare"} | {"bundle": True}
        return data, files | freeze(public.parts, bundle, with_reference and bool(public.reference))

    def for_autograder(
        self, assignment: MipsAssignment, data: dict[str, Any], revision: str
    ) -> tuple[dict[str, Any], dict[str, bytes]] | None:
        """What the model solution gives is worked out beforehand, so that the model stays at home."""
        if all(part.is_by_reference for part in assignment.parts):
            return None
        return self.case_files(assignment, data, Bundle(revision, hidden=0), with_reference=True)

    def sheet(self, public: MipsAssignment, bundle: Bundle) -> bytes:
        """Every case, as a worked example."""
        return examples_sheet(public.title, [f"Revision {bundle.revision}"], public.parts, every_case=True)
