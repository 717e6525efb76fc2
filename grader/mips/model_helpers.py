"""Runs a failing case again with the model solution's versions of the other functions.

The model is a second file, so its labels cannot meet the student's. Each side's version of a function that is
not to run starts with a jump to the other side's.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.assignment.model import ModelHelpers
from grader.intake.entries import NotGradableError
from grader.language import Substitution
from grader.mips.assembler.assemble import assemble
from grader.mips.engines.worker import MipsWorker, Remark
from grader.mips.includes import IncludeError
from grader.mips.job import Program, Unit
from grader.mips.judge.case import CaseJudge
from grader.mips.names import defined_labels, read_line
from grader.mips.sources import read_own_file, unit_of
from grader.mips.suite.call import Call
from grader.mips.suite.model import MipsAssignment
from grader.mips.suite.version import unit_version
from grader.results.model import CONVENTIONS, CaseResult, Finding, Kind
from grader.support.errors import UsageError
from grader.support.location import Location

_IN_MODEL = Location("", 1)
_FAR_TEXT, _PLACES = 0x00600000, 1 << 18


class MipsSubstitution(Substitution[MipsAssignment]):
    """Reads the model solution that a policy names."""

    def version_of(self, model: Path) -> str:
        """Of its lines, with its includes in place."""
        return unit_version(_read_model(model))

    def with_helpers(self, assignment: MipsAssignment, model: Path) -> MipsAssignment:
        """The model must have every one of the assignment's functions."""
        if len(assignment.files) > 1:
            raise UsageError("model_helpers needs an assignment of one file. Remove it from the policy")
        if assignment.conditions.settings.memory_map.is_compact:
            raise UsageError("model_helpers has no room in a compact memory. Remove it from the policy")
        unit = _read_model(model)
        assembly, _ = assemble(Program((unit,), assignment.functions, assignment.conditions.settings))
        if assembly.errors:
            raise UsageError(f"{model} does not assemble. Try `grader check` on it")
        if absent := [name for name in assignment.functions if name not in assembly.functions]:
            raise UsageError(f"{model} has no {absent[0]}. Give a whole solution")
        return replace(assignment, model_helpers=ModelHelpers(model, unit_version(unit)), model_unit=unit)


def _read_model(path: Path) -> Unit:
    try:
        return unit_of(read_own_file(path, path.parent))
    except (NotGradableError, IncludeError) as error:
        raise UsageError(str(error)) from None


def with_model_helpers(
    model: Unit,
    program: Program,
    worker: MipsWorker,
    judge: CaseJudge,
    calls: Sequence[Call],
    results: Sequence[CaseResult],
    remarks: list[Remark],
) -> list[CaseResult]:
    """The second run counts only if it is better, since a caller may rely on its own helper's quirks."""
    better, tested = list(results), calls[0].case.signature.label or ""
    suspects = [
        index for index, result in enumerate(results) if _faults(result) and set(result.calls) - {tested}
    ]
    if not suspects:
        return better
    assembly = worker.assemble(_joined(program, model, tested))
    if assembly.errors:
        remarks.append(Remark("does not assemble beside the model solution, so its own helpers were used"))
    else:
        judge = replace(judge, static_data=assembly.static_data)
        for index, dump in zip(suspects, worker.run([calls[index].job for index in suspects]), strict=True):
            own, helped = results[index], judge.judge(calls[index], dump)
            if helped.passed > own.passed or _faults(helped) < _faults(own):
                better[index] = replace(
                    helped,
                    findings=tuple(map(_without_model_line, helped.findings)),
                    calls=tuple(sorted({*own.calls, *helped.calls})),
                    used_model_helpers=True,
                )
    remarks += worker.take_remarks()
    worker.assemble(program)
    return better


def _faults(result: CaseResult) -> set[Kind | None]:
    broken: set[Kind | None] = {finding.kind for finding in result.findings if finding.kind in CONVENTIONS}
    return broken if result.passed else {*broken, None}


def _without_model_line(finding: Finding) -> Finding:
    if finding.file != _IN_MODEL.file:
        return finding
    message = f"{finding.message} (in the model solution's version of a helper, so check its arguments)"
    return replace(finding, message=message, file=None, line=None, column=None, source=None)


def _joined(program: Program, model: Unit, tested: str) -> Program:
    own, *libraries = program.units
    helpers = set(program.functions) & defined_labels(model.lines) - {tested}
    # Names and a place that no student can know, so that the model's code is reached only as intended.
    secret = unit_version(model)
    place = f".text {_FAR_TEXT + 4 * (int(secret, 16) % _PLACES)}"
    students = [
        (line, origin)
        for written, origin in own
        for line in _rewired(written, {tested}, helpers, f"_{secret}_")
    ]
    models = [
        line
        for written in (place, *model.lines)
        if read_line(written).head != ".globl" or read_line(written).label
        for line in _rewired(written, helpers, {tested}, f"_{secret}_")
    ]
    units = Unit.of(students), *libraries, Unit.of((line, _IN_MODEL) for line in models)
    return replace(program, units=units)


def _rewired(line: str, offered: Collection[str], taken: Collection[str], prefix: str) -> Iterator[str]:
    label = read_line(line).label if ":" in line else ""
    if label in offered:
        yield from (f".globl {prefix}{label}", f"{prefix}{label}:", line)
    elif label in taken:
        yield from (f"{label}: j {prefix}{label}", "nop", line.partition(":")[2])
    else:
        yield line
