"""Reads and assembles the files that a person names."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.intake.entries import Entry, NotGradableError
from grader.mips.assembler.assemble import assemble
from grader.mips.by_hand.setup import Message, Setup, Tell
from grader.mips.engines.worker import MipsWorker
from grader.mips.files import files_beside, text_if_readable
from grader.mips.includes import IncludeError
from grader.mips.job import Program, Unit
from grader.mips.linking import exports_of, read_unit, unmet
from grader.mips.names import defined_labels, names_in
from grader.mips.settings import MemoryLayout
from grader.mips.sources import SUFFIXES, encoding_hints, read_own_file
from grader.support.errors import UsageError, suggest
from grader.support.filenames import suffix_of
from grader.support.files import require_path


def read_program(files: Sequence[Path], setup: Setup, tell: Tell) -> Program | None:
    """None if an include fails. Includes reach the current folder, or a file's own if that lies elsewhere."""
    for file in files:
        require_path(file)
    try:
        units = [_read_unit(file, setup, tell) for file in files]
        if setup.settings.assemble_all:
            units += _other_units(files, units, setup, tell)
    except NotGradableError as error:
        raise UsageError(str(error)) from None
    except IncludeError as error:
        tell(Message("error", error.problem.message, error.problem.location))
        return None
    return Program(tuple(units), (setup.start,) if setup.start else (), setup.settings)


def _read_unit(file: Path, setup: Setup, tell: Tell) -> Unit:
    path, here = Path(os.path.abspath(file)), Path.cwd()  # noqa: PTH100 (resolving would lose /dev/stdin)
    sources = read_own_file(path, here if path.is_relative_to(here) else path.parent)
    unit = read_unit(sources, setup.settings)
    for hint in encoding_hints(sources):
        tell(Message("note", hint))
    return unit


def _others_beside(files: Sequence[Path]) -> dict[Path, Entry]:
    named = {file.resolve() for file in files}
    beside = {files[0].parent / entry.path: entry for entry in files_beside(files[0])}
    return {
        path: entry
        for path, entry in beside.items()
        if suffix_of(path) in SUFFIXES and path.resolve() not in named
    }


def _other_units(files: Sequence[Path], named: Sequence[Unit], setup: Setup, tell: Tell) -> list[Unit]:
    """A file that another includes is not assembled by itself too."""
    others = {path.name: _read_unit(path, setup, tell) for path in _others_beside(files)}
    included = {Path(origin.file).name for unit in named for origin in unit.origins}
    for name, unit in others.items():
        included |= {Path(origin.file).name for origin in unit.origins} - {name}
    return [unit for name, unit in others.items() if name not in included]


def can_run(program: Program, files: Sequence[Path], worker: MipsWorker, tell: Tell) -> bool:
    """Assemble it on the worker, and say what is wrong. Raises UsageError if it lacks its start."""
    assembly = worker.assemble(program)
    for problem in assembly.errors or assembly.warnings:
        tell(Message("error" if assembly.errors else "warning", problem.message, problem.location))
    if assembly.errors:
        for advice in _ways_to_assemble(program, files):
            tell(Message("note", advice))
        return False
    for label in set(program.functions) - assembly.functions:
        labels = sorted(defined_labels(program.units[0].lines))
        raise UsageError(f"--start: there is no label {label} in the .text segment. {suggest(label, labels)}")
    return True


def _ways_to_assemble(program: Program, files: Sequence[Path]) -> Iterator[str]:
    lacking = unmet(names_in(unit.lines) for unit in program.units)
    for path, entry in _others_beside(files).items():
        if lacking and (offered := lacking & exports_of(text_if_readable(entry))):
            yield f"{path} has {min(offered)}. Name that file too, or add --assemble-all"
    for layout in (MemoryLayout.DATA_AT_ZERO, MemoryLayout.TEXT_AT_ZERO):
        settings = replace(program.settings, memory=layout)
        if not settings.conflict and not assemble(replace(program, settings=settings))[0].errors:
            yield f"its addresses are those of a compact memory. Run it with --memory {layout.value}"
            return
