"""Practice, as grader/language.py asks for it."""

from collections.abc import Iterator
from pathlib import Path

from grader.intake.submission import Sources
from grader.language import Exploration, Practice
from grader.mips.attempt import Attempt
from grader.mips.engines.worker import MipsWorker
from grader.mips.job import Program
from grader.mips.practice.export import export_case
from grader.mips.practice.own_cases import with_own_cases
from grader.mips.sources import unit_of
from grader.mips.suite.call import prepare_call
from grader.mips.suite.model import MipsAssignment
from grader.results.model import CaseResult
from grader.support.document import Document
from grader.support.errors import UsageError


class MipsPractice(Practice[MipsAssignment, MipsWorker]):
    """The reference works out what new cases expect."""

    exported_names = ("main.asm", "case_data.asm")

    def with_own_cases(self, assignment: MipsAssignment, document: Document) -> MipsAssignment:
        """Each case names its part."""
        return with_own_cases(assignment, document)

    def explore(
        self, assignment: MipsAssignment, sources: Sources, worker: MipsWorker
    ) -> Iterator[Exploration]:
        """With the inputs that the reference's strategies make."""
        from grader.mips.practice.explore import INPUTS_FOR_A_PART, smallest_failure  # Hypothesis is slow

        assert assignment.reference
        strategies = assignment.reference.strategies()
        attempt = Attempt(assignment, sources, worker)
        for part in assignment.parts:
            if not attempt.can_run(part):
                yield Exploration(part.id, can_run=False)
            elif part.id not in strategies:
                yield Exploration(part.id)
            else:
                failure = smallest_failure(assignment, part.id, strategies[part.id], worker, attempt.judge)
                yield Exploration(part.id, inputs=INPUTS_FOR_A_PART, failure=failure)

    def require_exportable(self, assignment: MipsAssignment) -> None:
        """Only a function's call needs setting up."""
        if assignment.parts[0].cases[0].signature.is_program:
            raise UsageError("a whole program needs no export. Run it in MARS with the case's input")

    def export(self, assignment: MipsAssignment, sources: Sources, outcome: CaseResult, folder: Path) -> str:
        """The program includes the student's own file, so it follows their edits."""
        conditions = assignment.conditions
        call = prepare_call(assignment.parts[0].cases[0], conditions)
        program = Program((unit_of(sources),), assignment.functions)
        main = export_case(
            call, program, sources.main, conditions.preserved_registers, outcome.findings, folder
        )
        return f"Open {main} in MARS."
