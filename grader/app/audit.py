"""The work of `grader audit`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path

from grader.app.examine import grade_submission
from grader.app.summary import collect_results
from grader.assignment.model import Assignment
from grader.cli import common
from grader.intake.folder import own_submission
from grader.mips.attempt import Attempt
from grader.mips.audit.bench import Input
from grader.mips.audit.campaign import Campaign, Coverage
from grader.mips.audit.mutants import Mutant
from grader.mips.authoring.inputs import codes_of, declared_codes
from grader.mips.engines.builtin import BuiltinEngine, BuiltinWorker
from grader.mips.tokens import TOKEN
from grader.report.feedback import print_feedback
from grader.results.model import SubmissionResult
from grader.support.errors import UsageError
from grader.support.plain_yaml import dump
from grader.support.text import count, one_line, points, printable


class Auditor:
    def __init__(self, assignment: Assignment, model: Path | None) -> None:
        common.require_mips(assignment, "an audit")
        if assignment.bundle:
            raise UsageError("this is a student's bundle. Audit the assignment that it was made from")
        if not (model := model or assignment.model):
            raise UsageError("an audit needs a correct solution. Give --model, or `model` in assignment.yaml")
        if not model.exists():
            raise UsageError(f"there is no model solution at {model}. Put one there, or give --model")
        self._assignment, self._model = assignment.released(), own_submission(model)
        self._console = common.make_console()
        self._problems: list[str] = []

    def run(self, inputs: int, seed: str, jobs: int) -> int:
        if self._check_model():
            self._check_starter()
            self._check_codes()
            program = Attempt(self._assignment, self._model, BuiltinWorker()).program
            assert program
            (self._unit,) = program.units
            with closing(
                Campaign(self._assignment, program, jobs, partial(common.progress_bar, self._console))
            ) as campaign:
                self._tell_coverage(campaign.coverage())
                mutants, survivors = campaign.mutate()
                self._tell_kills(mutants, survivors)
                self._tell_survivors(survivors, self._search(campaign, survivors, inputs, seed))
        common.tell(
            f"\nTo mend: {'; '.join(self._problems)}." if self._problems else "\nNothing was found to mend."
        )
        return int(bool(self._problems))

    def _check_model(self) -> bool:
        result = grade_submission(self._assignment, self._model, BuiltinWorker())
        common.tell(f"Model solution: {_score(result)}")
        if result.score == result.max_score:
            return True
        if result.parts:
            print_feedback(
                self._console,
                collect_results(self._assignment, BuiltinEngine().info, [result]),
                in_full=False,
            )
        self._problems.append("the model solution does not get full marks")
        return False

    def _check_starter(self) -> None:
        starter = self._assignment.starter
        if not starter or not starter.exists():
            common.tell(
                f"Starter: not checked, because {f'there is no {starter}' if starter else 'none is named'}"
            )
            return
        result = grade_submission(self._assignment, own_submission(starter), BuiltinWorker())
        common.tell(f"Starter: {_score(result)}")
        if passed := [case.id for part in result.parts for case in part.cases if case.passed]:
            self._problems.append(f"the starter passes {', '.join(passed)}")
        if not all(case.was_run for part in result.parts for case in part.cases):
            self._problems.append("the starter does not assemble, or lacks a label")

    def _check_codes(self) -> None:
        for part in self._assignment.parts:
            assert part.function
            seen = frozenset().union(*map(codes_of, part.cases))
            for (name, code), meaning in declared_codes(part.function).items():
                if (name, code) not in seen:
                    self._problems.append(f"no case of {part.id} has ${name} = {code} ({one_line(meaning)})")

    def _line(self, index: int) -> str:
        file, number = self._unit.origins[index]
        return one_line(f"{file}:{number}: {_code(self._unit.lines[index])}")

    def _tell_coverage(self, coverage: Coverage) -> None:
        common.tell(
            f"\nThe cases reach {coverage.lines - len(coverage.unreached)} of {coverage.lines} lines, "
            f"and {coverage.branches - coverage.branches_missed} of {coverage.branches} ways out of branches."
        )
        for index, never in sorted((dict.fromkeys(coverage.unreached, "reached") | coverage.one_way).items()):
            common.tell(f"  {self._line(index)}  (never {never})")

    def _tell_kills(self, mutants: Sequence[Mutant], survivors: Sequence[Mutant]) -> None:
        killed = len(mutants) - len(survivors)
        common.tell(
            f"\nThe cases kill {killed:,} of {count(len(mutants), 'mutant')} "
            f"({killed / max(1, len(mutants)):.1%})."
        )
        spared = Counter(mutant.kind for mutant in survivors)
        for kind, total in sorted(Counter(mutant.kind for mutant in mutants).items()):
            common.tell(f"  {kind}: {total - spared[kind]} of {total}")

    def _search(
        self, campaign: Campaign, survivors: Sequence[Mutant], inputs: int, seed: str
    ) -> dict[Mutant, Input]:
        reference = self._assignment.reference
        strategies = reference.strategies() if reference and reference.has_strategies else {}
        parts = [part.id for part in self._assignment.parts if part.id in strategies and inputs]
        if others := [part.id for part in self._assignment.parts if part.id not in strategies]:
            common.tell(f"\nNot searched, for want of a strategy in strategies.py: {', '.join(others)}")
            if survivors:
                self._problems.append("survivors were not searched, so judge them yourself or add strategies")
        if not parts:
            return {}
        trials = campaign.fresh_trials(parts, inputs, seed)
        if failed := sorted((trial for trial in trials if trial.fault), key=lambda trial: trial.instructions):
            common.tell(
                f"\nThe model solution fails on {count(len(failed), 'fresh input')}, "
                f"such as this: {failed[0].fault}"
            )
            common.tell(printable(dump({"cases": [_as_case(failed[0].input)]})).rstrip())
            self._problems.append("the model solution and the reference disagree")
        killers = campaign.search(survivors, trials)
        common.tell(
            f"\nA search of {count(len(trials), 'fresh input')} "
            f"tells {len(killers)} of {count(len(survivors), 'survivor')} from the original."
        )
        return killers

    def _tell_survivors(self, survivors: Sequence[Mutant], killers: Mapping[Mutant, Input]) -> None:
        if survivors:
            common.tell("\nSurvivors. One that no input tells apart may be as right as the original.")
        for index, same_line in groupby(survivors, lambda mutant: mutant.line):
            common.tell(f"  {self._line(index)}")
            for mutant in same_line:
                verdict = f"; WRONG on {killers[mutant].id}" if mutant in killers else ""
                common.tell(f"      {one_line(_code(mutant.text))}  ({mutant.kind}{verdict})")
        if killers:
            self._problems.append(f"the cases miss {count(len(killers), 'wrong program')}")
        for part in self._assignment.parts:
            if offered := {one.id: _as_case(one) for one in killers.values() if one.part == part.id}:
                common.tell(
                    f"\n# Add these to the cases in {one_line(str(part.file))}. "
                    "Keep the ids, which seed the garbage."
                )
                common.tell(
                    printable(dump({"cases": list(offered.values())})).removeprefix("cases:\n").rstrip()
                )


def _as_case(one: Input) -> dict[str, object]:
    return {"id": one.id, "given": one.given}


def _code(line: str) -> str:
    tokens = [token for token in TOKEN.finditer(line) if token[0][0] != "#"]
    return " ".join(line[: tokens[-1].end()].split())


def _score(result: SubmissionResult) -> str:
    return result.reason or f"{points(result.score or 0)}/{points(result.max_score)}"
