"""Auditing, as grader/language.py asks for it."""

from collections.abc import Generator
from contextlib import closing

from grader.intake.submission import Sources
from grader.language import Auditing
from grader.mips.audit.campaign import Campaign
from grader.mips.authoring.inputs import codes_of, declared_codes
from grader.mips.suite.model import MipsAssignment
from grader.results.audit import Coverage, Kills, Search
from grader.support.progress import Progress
from grader.support.text import one_line


class MipsAuditing(Auditing[MipsAssignment]):
    """Everything runs on the builtin engine, which can be traced."""

    def missing_outcomes(self, assignment: MipsAssignment) -> list[str]:
        """An outcome is a returned code that has a meaning."""
        missing = []
        for part in assignment.parts:
            seen = frozenset().union(*map(codes_of, part.cases))
            for (name, code), meaning in declared_codes(part.cases[0].signature).items():
                if (name, code) not in seen:
                    missing.append(f"no case of {part.id} has ${name} = {code} ({one_line(meaning)})")
        return missing

    def try_suite(
        self,
        assignment: MipsAssignment,
        model: Sources,
        inputs: int,
        seed: str,
        jobs: int,
        progress: Progress,
    ) -> Generator[Coverage | Kills | Search, None, None]:
        """One pool of processes serves all three stages."""
        with closing(Campaign(assignment, model, jobs, progress)) as campaign:
            yield campaign.coverage()
            yield campaign.mutate()
            yield campaign.search(inputs, seed)
