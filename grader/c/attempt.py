"""Builds one C submission, and runs its checks."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import islice

from grader.assignment.reference import describe_failure
from grader.c.messages import Message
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
        # Staff's file stands where the student's copy did, since their includes may lead there.
        provided = dict(self._settings.provided)
        by_name = {posixpath.basename(name).lower(): name for name in provided}
        texts = {}
        for name, data in sources.originals.items():
            if (staffs := by_name.get(posixpath.basename(name).lower())) is None:
                texts[name] = decode_text(data)
            elif name.endswith(".h"):
                provided[name] = provided[staffs]
        if not any(text.strip() for name, text in texts.items() if name.endswith(".c")):
            raise NotGradableError(Status.MISSING, f"{sources.name} is empty")
        self._finding = Finder(sources.line)
        self._program = Program(
            Source(texts, self._settings.flags), replace(self._settings, provided=provided), worker
        )

    def examine(self, on_case: CaseListener) -> Findings:
        """Hidden cases come last, so that nothing which a student sees can follow from one."""
        program = self._program
        cases = [case for part in self._assignment.parts for case in part.cases]
        results = self._cases([case for case in cases if not case.hidden], on_case)
        broken = list(self._broken_rules())
        evidence = {
            criterion: tuple(islice(self._evidence(names, broken), _MOST_EVIDENCE))
            for criterion, names in self._settings.evidence.items()
        }
        results |= self._cases([case for case in cases if case.hidden], on_case)

        findings = [*self._messages(Kind.BUILD, program.errors), *broken]
        if not any(rule.no_warnings for rule in self._settings.rules):
            findings += self._messages(Kind.HINT, program.warnings)
        notes = (f"built without {name}, which does not compile and is not used" for name in program.left_out)
        parts = tuple(_part(part, results) for part in self._assignment.parts)
        return Findings(parts, tuple(findings), tuple(notes), evidence)

    def _messages(self, kind: Kind, messages: Sequence[Message]) -> list[Finding]:
        return [self._finding(kind, one.text, one.at, one.column) for one in messages[:_MESSAGES_SHOWN]]

    def _cases(self, cases: Sequence[CCase], on_case: CaseListener) -> dict[str, CaseResult]:
        results = {}
        for case in cases:
            results[case.id] = self._case(case)
            on_case(case, results[case.id])
        return results

    def _case(self, case: CCase) -> CaseResult:
        program = self._program
        program.last_run = program.doubt = None
        try:
            returned = case.check.function(program, **deepcopy(case.check.given))
            if program.doubt:
                raise program.doubt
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
                self._program.doubt = None
                try:
                    yield from (printable(shorten(fact, CHARACTERS_SHOWN)) for fact in witness(self._program))
                    if self._program.doubt:
                        raise self._program.doubt
                except Verdict as verdict:
                    yield one_line(f"Nothing to show for {name}: {verdict}")
                except GraderError:
                    raise
                except Exception as error:
                    raise AssignmentError(f"the evidence {name} failed: {describe_failure(error)}") from None
            else:
                yield from _rule_evidence(name, findings)


def _part(part: CPart, results: Mapping[str, CaseResult]) -> PartFindings:
    public = (found for case in part.cases if not case.hidden for found in results[case.id].findings)
    whole = (found for found in public if found.kind in (Kind.MISSING_FUNCTION, Kind.FOR_MARKER))
    return PartFindings(part.id, tuple(results[case.id] for case in part.cases), tuple(dict.fromkeys(whole)))


def _rule_evidence(rule: str, findings: Sequence[Finding]) -> Iterator[str]:
    breaches = [found for found in findings if found.rule == rule]
    if not breaches:
        yield f"Keeps the rule {rule}"
    for found in breaches:
        yield f"{found.file}:{found.line}: {found.message}" if found.line else found.message
