"""MIPS, as grader/language.py asks for it. What `check` does not always need is imported when it is used."""

from grader.assignment.version import Fingerprint
from grader.intake.submission import Sources
from grader.intake.wanted import Wanted
from grader.language import (
    Adoption,
    Auditing,
    CaseListener,
    Exporter,
    HealthCheck,
    Language,
    Practice,
    Reading,
    Substitution,
    Variants,
)
from grader.mips.attempt import Attempt
from grader.mips.engines.select import choose_engine
from grader.mips.engines.worker import MipsEngine, MipsWorker
from grader.mips.model_helpers import MipsSubstitution
from grader.mips.several_files import wanted_files
from grader.mips.suite.load import load_mips
from grader.mips.suite.model import MipsAssignment
from grader.mips.suite.schema import AssignmentFile, CaseFile, OwnCaseFile
from grader.mips.suite.version import fingerprint_of, first_version_of
from grader.results.findings import Findings
from grader.sandbox.engine import EngineRequest
from grader.support.document import Document
from grader.support.progress import Say
from grader.support.schema import Section


class Mips(Language[MipsAssignment, MipsWorker]):
    """Assembly in the dialect of MARS 4.5, or of SPIM."""

    def load(self, document: Document) -> MipsAssignment:
        """The reference or the model solution works out what each case expects."""
        return load_mips(document)

    def schemas(self) -> dict[str, type[Section]]:
        """Those of the assignment, its cases, and a student's own cases."""
        return {"assignment": AssignmentFile, "cases": CaseFile, "own-cases": OwnCaseFile}

    def fingerprint(self, assignment: MipsAssignment) -> Fingerprint:
        """Limits, rules, and each case's values."""
        return fingerprint_of(assignment)

    def earlier_versions(self, assignment: MipsAssignment) -> list[str]:
        """That of the first release."""
        first = first_version_of(assignment)
        return [first] if first else []

    def wanted(self, assignment: MipsAssignment) -> Wanted:
        """Files with the right names, or else with the right labels."""
        return wanted_files(assignment.files, assignment.builds, assignment.setting)

    def engine(self, assignment: MipsAssignment, request: EngineRequest, say: Say) -> MipsEngine:
        """The builtin engine, real MARS, or both."""
        return choose_engine(request, assignment.conditions.settings.dialect, say)

    def health_checks(self) -> list[HealthCheck]:
        """The three engines, and the jar."""
        from grader.mips.engines.health import HEALTH_CHECKS

        return HEALTH_CHECKS

    def examine(
        self,
        assignment: MipsAssignment,
        sources: Sources,
        worker: MipsWorker,
        on_case: CaseListener,
        may_stop_early: bool,
    ) -> Findings:
        """Each part in turn, on one worker."""
        return Attempt(assignment, sources, worker).examine(on_case, may_stop_early)

    def exporter(self) -> Exporter[MipsAssignment]:
        """A bundle's cases carry their expected values."""
        from grader.mips.export import MipsExporter

        return MipsExporter()

    def practice(self) -> Practice[MipsAssignment, MipsWorker]:
        """Cases are exported for MARS's own window."""
        from grader.mips.practice.capability import MipsPractice

        return MipsPractice()

    def auditing(self) -> Auditing[MipsAssignment]:
        """Mutants run on the builtin engine."""
        from grader.mips.audit.capability import MipsAuditing

        return MipsAuditing()

    def variants(self) -> Variants[MipsAssignment]:
        """Fresh cases come from the reference's strategies."""
        from grader.mips.authoring.variant import MipsVariants

        return MipsVariants()

    def reading(self) -> Reading:
        """By its labels and tokens."""
        from grader.mips.reading import MipsReading

        return MipsReading()

    def adoption(self) -> Adoption:
        """Each test is a driver, an input, or a file that the others need."""
        from grader.mips.authoring.adoption import MipsAdoption

        return MipsAdoption()

    def substitution(self) -> Substitution[MipsAssignment]:
        """The model is assembled beside the student's file."""
        return MipsSubstitution()
