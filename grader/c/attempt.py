"""Builds one C submission, and runs its checks."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import islice

from grader.assignment.reference import describe_failure
from grader.c.model import CAssignment, CCase, CPart
from grader.c.program import Program
from grader.c.rules import breaches_of
from grader.c.runner.worker import NativeWorker
from grader.c.source import Source
from grader.c.transcript import CHARACTERS_SHOWN, transcript
from grader.c.verdicts import CannotTell, Verdict
from grader.intake.entries import NotGradableError
from grader.intake.submission import Sources
from grader.language import CaseListener, failed_on_hidden_case
from grader.results.finder import Finder
from grader.results.findings import Findings, PartFindings
from grader.results.model import CaseResult, Finding, Kind, Status
from grader.support.errors import AssignmentError, GraderError
from grader.support.text import count, decode_text, one_line, printable, shorten

_MESSAGES_SHOWN = 10
_BREACHES_SHOWN = 5
_MOST_EVIDENCE = 60


class Attempt:
    """Making one builds the program. Raises NotGradableError if every .c file is blank."""

    def __init__(self, assignment: CAssignment, sources: Sources, worker: NativeWorker) -> None:
        self._assignment, self._settings, self._sources = assignment, assignment.settings, sources
        self._texts = {name: decode_text(data) for name, data in sources.originals.items()}
        if not any(text.strip() for name, text in self._texts.items() if name.endswith(".c")):
            raise NotGradableError(Status.MISSING, f"{sources.name} is empty")
        self._finding = Finder(sources.line)
        self._program = Program(Source(self._texts, self._settings.flags), self._settings, worker)

    def examine(self, on_case: CaseListener) -> Findings:
        """Run every check, then the source rules, then gather the marker's evidence."""
        program = self._program
        parts = tuple(self._part(part, on_case) for part in self._assignment.parts)
        findings = [self._finding(Kind.BUILD, *error) for error in program.errors[:_MESSAGES_SHOWN]]
        findings += self._broken_rules()
        if not any(rule.no_warnings for rule in self._settings.rules):
            findings += [self._finding(Kind.HINT, *warning) for warning in program.warnings[:_MESSAGES_SHOWN]]
        notes = (f"built without {name}, which does not compile and is not used" for name in program.left_out)
        evidence = {
            criterion: tuple(islice(self._evidence(names, findings), _MOST_EVIDENCE))
            for criterion, names in self._settings.evidence.items()
        }
        return Findings(parts, tuple(findings), tuple(notes), evidence)

    def _part(self, part: CPart, on_case: CaseListener) -> PartFindings:
        results = []
        for case in part.cases:
            results.append(self._case(case))
            on_case(case, results[-1])
        public = (result for case, result in zip(part.cases, results, strict=True) if not case.hidden)
        whole = (
            found
            for result in public
            for found in result.findings
            if found.kind in (Kind.MISSING_FUNCTION, Kind.FOR_MARKER)
        )
        return PartFindings(part.id, tuple(results), tuple(dict.fromkeys(whole)))

    def _case(self, case: CCase) -> CaseResult:
        self._program.last_run = None
        try:
            returned = case.check.function(self._program, **deepcopy(case.check.given))
        except Verdict as verdict:
            is_open = isinstance(verdict, CannotTell)
            verdicts = [verdict]
            if isinstance(verdict, CannotTell) and verdict.fault:
                verdicts.append(verdict.fault)
            findings = tuple(self._finding(one.kind, str(one), one.at) for one in verdicts)
            shown = transcript(self._program.last_run)
            return CaseResult(case.id, is_open, 0, findings, shown, is_traced=True, weight=case.weight)
        except GraderError:
            raise
        except Exception as error:
            if case.hidden:
                raise failed_on_hidden_case("a check") from error
            raise AssignmentError(f"the check of {case.id} failed: {describe_failure(error)}") from None
        if returned is not None:  # False, or a generator that never ran, must not pass
            raise AssignmentError(
                f"the check {case.check.name} must return nothing, and raise Wrong to fail a case"
            )
        return CaseResult(case.id, True, weight=case.weight)

    def _broken_rules(self) -> Iterator[Finding]:
        for rule in self._settings.rules:
            breaches = list(breaches_of(rule, self._program, self._sources.originals))
            for number, (message, at) in enumerate(breaches[:_BREACHES_SHOWN], start=1):
                more = len(breaches) - number if number == _BREACHES_SHOWN else 0
                rest = f" (and {count(more, 'more place')})" if more else ""
                says = f". {rule.says}" if number == 1 else ""
                yield replace(self._finding(Kind.RULE, f"{message}{rest}{says}", at), rule=rule.id)

    def _evidence(self, names: Sequence[str], findings: Sequence[Finding]) -> Iterator[str]:
        for name in names:
            if witness := self._settings.witnesses.get(name):
                try:
                    yield from (printable(shorten(fact, CHARACTERS_SHOWN)) for fact in witness(self._program))
                except Verdict as verdict:
                    yield one_line(f"Nothing to show for {name}: {verdict}")
                except GraderError:
                    raise
                except Exception as error:
                    raise AssignmentError(f"the evidence {name} failed: {describe_failure(error)}") from None
            else:
                yield from _rule_evidence(name, findings)


def _rule_evidence(rule: str, findings: Sequence[Finding]) -> Iterator[str]:
    breaches = [found for found in findings if found.rule == rule]
    if not breaches:
        yield f"Keeps the rule {rule}"
    for found in breaches:
        yield f"{found.file}:{found.line}: {found.message}" if found.line else found.message
