"""Builds one C submission, and runs its checks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from grader.assignment.reference import describe_failure
from grader.c.building.messages import Message
from grader.c.launcher import Launcher
from grader.c.program import Program
from grader.c.rules import breaches_of
from grader.c.runner.worker import NativeWorker
from grader.c.suite.model import CAssignment, CCase, CPart
from grader.c.transcript import CHARACTERS_SHOWN, transcript
from grader.c.verdicts import CannotTell, Verdict, Wrong
from grader.c.work import Work
from grader.intake.submission import Sources
from grader.language import CaseListener, failed_on_hidden_case
from grader.results.finder import Finder
from grader.results.findings import Findings, PartFindings
from grader.results.model import NOT_RUN, CaseResult, Finding, Kind
from grader.support.errors import AssignmentError, GraderError
from grader.support.text import count, one_line, printable, shorten

_MESSAGES_SHOWN = 10
_BREACHES_SHOWN = 5
_MOST_EVIDENCE = 60
_REPLACED = (
    "you have changed {}, but staff's own is used in its place. Move what you added to a file of yours"
)


class Attempt:
    """Making one raises NotGradableError if every .c file is blank."""

    def __init__(self, assignment: CAssignment, sources: Sources, worker: NativeWorker) -> None:
        self._assignment, self._sources = assignment, sources
        self._work = Work(assignment.settings, sources, worker)
        self._finding = Finder(sources.line)

    def examine(self, on_case: CaseListener) -> Findings:
        """Hidden cases come last, so that nothing which a student sees can follow from one."""
        assignment = self._assignment
        results = self._cases(on_case, are_hidden=False)
        for part in assignment.parts:
            for case in part.cases:
                with suppress(Verdict):  # so that a hidden part's files have their warnings too
                    self._launcher(part, case)
        launchers = self._work.launchers
        warnings = list(dict.fromkeys(one for launcher in launchers for one in launcher.builder.warnings))
        broken = list(self._broken_rules(warnings))
        evidence = {
            criterion: tuple(islice(self._evidence(names, broken), _MOST_EVIDENCE))
            for criterion, names in assignment.evidence.items()
        }
        results |= self._cases(on_case, are_hidden=True)

        # An error in one of several programs is only its own parts' concern.
        is_unbuilt = all(launcher.errors for launcher in launchers)
        errors = [one for launcher in launchers for one in launcher.errors if is_unbuilt]
        findings = [*self._messages(Kind.BUILD, errors), *broken]
        if not any(rule.no_warnings for rule in assignment.rules):
            findings += self._messages(Kind.HINT, warnings)
        if not all(result.was_run for result in results.values()):
            findings += (self._finding(Kind.HINT, _REPLACED.format(name)) for name in self._work.replaced)
        left_out = dict.fromkeys(name for launcher in launchers for name in launcher.builder.left_out)
        notes = (f"built without {name}, which does not compile and is not used" for name in left_out)
        parts = tuple(_part(part, results, bool(errors)) for part in assignment.parts)
        return Findings(parts, tuple(findings), tuple(notes), evidence)

    def _messages(self, kind: Kind, messages: Sequence[Message]) -> list[Finding]:
        distinct = list(dict.fromkeys(messages))[:_MESSAGES_SHOWN]
        return [self._finding(kind, one.text, one.at, one.column) for one in distinct]

    def _launcher(self, part: CPart, case: CCase) -> Launcher:
        return self._work.launcher(part.section.program or part.section.file, case.draft.question.library)

    def _cases(self, on_case: CaseListener, are_hidden: bool) -> dict[str, CaseResult]:
        results = {}
        for part in self._assignment.parts:
            for case in part.cases:
                if case.hidden == are_hidden:
                    results[case.id] = self._case(part, case)
                    on_case(case, results[case.id])
        return results

    def _case(self, part: CPart, case: CCase) -> CaseResult:
        launcher = None
        try:
            launcher = self._launcher(part, case)
            launcher.last_run = launcher.doubt = None
            case.check.judge(launcher)
            if launcher.doubt:
                raise launcher.doubt
        except Verdict as verdict:
            return self._failure(part, case, verdict, launcher)
        except GraderError:
            raise
        except Exception as error:
            if case.hidden:
                raise failed_on_hidden_case("a check") from error
            raise AssignmentError(f"the check of {case.id} failed: {describe_failure(error)}") from None
        return CaseResult(case.id, True, weight=case.weight)

    def _failure(self, part: CPart, case: CCase, verdict: Verdict, launcher: Launcher | None) -> CaseResult:
        is_drivers = verdict.kind is Kind.BUILD and part.driver_files and launcher and not launcher.errors
        if is_drivers and all(one.hidden for one in part.cases):
            # With a macro, a student could have gcc quote a hidden driver.
            verdict = Wrong(
                "the hidden test does not build with your code. Check your headers", kind=Kind.BUILD
            )
        verdicts = [verdict]
        if isinstance(verdict, CannotTell) and verdict.fault:
            verdicts.append(verdict.fault)
        findings = tuple(self._finding(one.kind, str(one), one.at) for one in verdicts)
        shown = dict(verdict.values)
        if launcher:
            is_about_output = verdict.kind is Kind.WRONG_OUTPUT and "stdout" in case.check.shown().expected
            shown |= transcript(launcher, keeps_stdout=is_about_output)
        is_open = isinstance(verdict, CannotTell)
        return CaseResult(case.id, is_open, 0, findings, shown, is_traced=True, weight=case.weight)

    def _broken_rules(self, warnings: Sequence[Message]) -> Iterator[Finding]:
        for rule in self._assignment.rules:
            breaches = list(breaches_of(rule, self._work.source, warnings, self._sources.originals))
            for number, (message, at) in enumerate(breaches[:_BREACHES_SHOWN], start=1):
                more = len(breaches) - number if number == _BREACHES_SHOWN else 0
                rest = f" (and {count(more, 'more place')})" if more else ""
                says = f". {rule.says}" if number == 1 else ""
                yield replace(self._finding(Kind.RULE, f"{message}{rest}{says}", at), rule=rule.id)

    def _evidence(self, names: Sequence[str], findings: Sequence[Finding]) -> Iterator[str]:
        for name in names:
            if name not in self._assignment.witnesses:
                yield from _rule_evidence(name, findings)
                continue
            try:
                yield from self._testimony(name)
            except Verdict as verdict:
                yield one_line(f"Nothing to show for {name}: {verdict}")
            except GraderError:
                raise
            except Exception as error:
                raise AssignmentError(f"the evidence {name} failed: {describe_failure(error)}") from None

    def _testimony(self, name: str) -> Iterator[str]:
        """It sees all of the student's files, and can run the first of their programs."""
        launcher = self._work.launcher(None, None)
        launcher.doubt, program = None, Program(launcher)
        program.source = self._work.source
        yield from (
            printable(shorten(fact, CHARACTERS_SHOWN)) for fact in self._assignment.witnesses[name](program)
        )
        if launcher.doubt:
            raise launcher.doubt


def _part(part: CPart, results: Mapping[str, CaseResult], is_unbuilt: bool) -> PartFindings:
    whole = []
    for case in part.cases:
        for found in results[case.id].findings:
            is_said_already = found.kind is Kind.BUILD and is_unbuilt
            if (found.kind in NOT_RUN and not is_said_already) or (
                found.kind is Kind.FOR_MARKER and not case.hidden
            ):
                whole.append(found)
    return PartFindings(part.id, tuple(results[case.id] for case in part.cases), tuple(dict.fromkeys(whole)))


def _rule_evidence(rule: str, findings: Sequence[Finding]) -> Iterator[str]:
    breaches = [found for found in findings if found.rule == rule]
    if not breaches:
        yield f"Keeps the rule {rule}"
    for found in breaches:
        yield f"{found.file}:{found.line}: {found.message}" if found.line else found.message
