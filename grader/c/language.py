"""C, as grader/language.py asks for it."""

from grader.assignment.version import Fingerprint
from grader.c.attempt import Attempt
from grader.c.files import wanted_under
from grader.c.runner.select import choose_engine
from grader.c.runner.worker import NativeWorker
from grader.c.suite.load import load_c
from grader.c.suite.model import CAssignment
from grader.c.suite.schema import CAssignmentFile, CCaseFile
from grader.c.suite.version import fingerprint_of, first_version_of, later_settings
from grader.intake.submission import Sources
from grader.intake.wanted import Wanted
from grader.language import Adoption, CaseListener, Exporter, HealthCheck, Language, Reading
from grader.results.findings import Findings
from grader.sandbox.engine import Engine, EngineRequest
from grader.support.document import Document
from grader.support.progress import Say
from grader.support.schema import Section


class C(Language[CAssignment, NativeWorker]):
    """C, as gcc builds it."""

    def load(self, document: Document) -> CAssignment:
        """A reference is needed only for checks in Python."""
        return load_c(document)

    def schemas(self) -> dict[str, type[Section]]:
        """Those of the assignment and its cases."""
        return {"c-assignment": CAssignmentFile, "c-cases": CCaseFile}

    def fingerprint(self, assignment: CAssignment) -> Fingerprint:
        """Flags, limits, rules, and each case's check."""
        return fingerprint_of(assignment)

    def earlier_versions(self, assignment: CAssignment) -> list[str]:
        """That of the first release, if it could have run this suite."""
        return [] if later_settings(assignment) else [first_version_of(assignment)]

    def wanted(self, assignment: CAssignment) -> Wanted:
        """The file with main and the rest of its program, or else every C file."""
        return wanted_under(
            assignment.settings, (path for part in assignment.parts for path in part.driver_files)
        )

    def engine(self, assignment: CAssignment, request: EngineRequest, say: Say) -> Engine[NativeWorker]:
        """gcc and valgrind, in Docker or on this machine."""
        return choose_engine(request, say)

    def health_checks(self) -> list[HealthCheck]:
        """This machine's tools, and the image's."""
        from grader.c.runner.health import HEALTH_CHECKS

        return HEALTH_CHECKS

    def examine(
        self,
        assignment: CAssignment,
        sources: Sources,
        worker: NativeWorker,
        on_case: CaseListener,
        may_stop_early: bool,
    ) -> Findings:
        """It never stops early, since whoever went on would have to build the program again."""
        try:
            return Attempt(assignment, sources, worker).examine(on_case)
        finally:
            worker.renew()  # nothing of one submission's may meet the next

    def exporter(self) -> Exporter[CAssignment]:
        """A bundle has the public cases as they were written."""
        from grader.c.export import CExporter

        return CExporter()

    def reading(self) -> Reading:
        """By tree-sitter."""
        from grader.c.reading import CReading

        return CReading()

    def adoption(self) -> Adoption:
        """Its drivers and its inputs become parts."""
        from grader.c.authoring.adoption import CAdoption

        return CAdoption()
