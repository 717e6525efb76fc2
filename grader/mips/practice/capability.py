"""Practice, as grader/language.py asks for it."""

from collections.abc import Iterator
from pathlib import Path

from grader.intake.submission import Sources
from grader.language import Exploration, Practice
from grader.mips.attempt import Attempt
from grader.mips.built import Built
from grader.mips.engines.worker import MipsWorker
from grader.mips.practice.export import COPY_NAME, export_case
from grader.mips.practice.own_cases import with_own_cases
from grader.mips.settings import DialectName
from grader.mips.suite.model import MipsAssignment
from grader.results.model import CaseResult, Finding
from grader.support.document import Document
from grader.support.errors import UsageError


class MipsPractice(Practice[MipsAssignment, MipsWorker]):
    """The reference or the model solution works out what new cases expect."""

    exported_names = ("main.asm", "case_data.asm", COPY_NAME)

    def with_own_cases(self, assignment: MipsAssignment, document: Document) -> MipsAssignment:
        """Each case names its part."""
        return with_own_cases(assignment, document)

    def explore(
        self, assignment: MipsAssignment, sources: Sources, worker: MipsWorker
    ) -> Iterator[Exploration]:
        """With inputs from strategies or ranges."""
        from grader.mips.authoring.inputs import strategies_of
        from grader.mips.practice.explore import INPUTS_FOR_A_PART, smallest_failure  # Hypothesis is slow

        strategies = strategies_of(assignment)
        if not strategies:
            raise UsageError(
                "this assignment cannot be explored, because it has no strategies.py and no `ranges`"
            )
        attempt = Attempt(assignment, sources, worker)
        for part in assignment.parts:
            built = attempt.load(part.build)
            if built.why_not_run(part.label) or isinstance(built.call(part.cases[0]), Finding):
                yield Exploration(part.id, can_run=False)
            elif part.id not in strategies:
                yield Exploration(part.id)
            else:
                failure = smallest_failure(assignment, part.id, strategies[part.id], worker, built)
                yield Exploration(part.id, inputs=INPUTS_FOR_A_PART, failure=failure)

    def require_exportable(self, assignment: MipsAssignment) -> None:
        """Only a function's call needs setting up."""
        if assignment.parts[0].cases[0].signature.is_program:
            raise UsageError(
                "a whole program or a driver needs no export. Run it in MARS with the case's input"
            )
        if assignment.parts[0].cases[0].script:
            raise UsageError("a case with keys or a stop cannot be exported. Try it with `grader run`")
        settings = assignment.conditions.settings
        if settings.dialect is not DialectName.MARS or settings.memory_map.is_compact:
            raise UsageError("a case can be exported only for MARS's own dialect and default memory")

    def export(self, assignment: MipsAssignment, sources: Sources, outcome: CaseResult, folder: Path) -> str:
        """The program includes the student's own file, so it follows their edits."""
        (part,) = assignment.parts
        main = export_case(
            Built(assignment.setting, part.build, sources), part.cases[0], sources, outcome.findings, folder
        )
        if assignment.conditions.settings.delayed_branching:
            return f"Open {main} in MARS, with Settings > Delayed branching on."
        return f"Open {main} in MARS."
