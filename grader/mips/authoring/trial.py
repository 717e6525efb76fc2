"""Runs a model solution once, to see what an instructor's files are for."""

import posixpath
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.samples import Sample, is_secret
from grader.intake.submission import Sources
from grader.mips.assembler.assemble import assemble
from grader.mips.authoring.sorting import Sorted
from grader.mips.authoring.source import Source
from grader.mips.job import Program, Unit
from grader.mips.linking import read_unit
from grader.mips.names import names_in
from grader.mips.settings import DialectName, Settings
from grader.mips.staff import by_name
from grader.mips.suite.cases import CaseReader
from grader.mips.suite.load import first_oracle
from grader.mips.suite.schema import CaseSection
from grader.support.document import Document
from grader.support.errors import AssignmentError
from grader.support.files import write_files
from grader.support.location import Location
from grader.support.plain_yaml import dump
from grader.support.text import decode_text

MODEL_FOLDER = "model"
_LIMITS = {"instructions": 20_000_000, "output_bytes": 1_000_000}
_BANNER = re.compile(r"\AMARS 4\.5 +Copyright[^\n]*\n\n")
_COMMENT = re.compile(r'#[^"\n]*$', re.MULTILINE)
_FILE_NAME = re.compile(r"[\w./-]+\.\w+", re.ASCII)


@dataclass
class Subject:
    """A driver or one of the model's programs, with its samples. It becomes a part."""

    source: Source
    is_driver: bool
    samples: list[Sample] = field(default_factory=list)

    @property
    def stem(self) -> str:
        """Its file's name, without the suffix."""
        return PurePosixPath(self.source.path).stem

    @property
    def is_hidden(self) -> bool:
        """A driver is hidden too if all of its cases are."""
        hides_cases = bool(self.samples) and all(is_secret(sample.stem) for sample in self.samples)
        return is_secret(self.source.path) or hides_cases


class Trial(NamedTuple):
    """How one run went. Loading the finished assignment says why one did not end."""

    start: str | None
    has_ended: bool = False
    output: str = ""
    has_read: bool = False
    instructions: int = 0
    is_toothless: bool = False
    """A file whose functions only return would pass this driver."""

    def tidied(self, written: str) -> str:
        """MARS's command line adds a banner and a last line end. Editors add that too, or drop it."""
        plain = _BANNER.sub("", written)
        return self.output if plain in (self.output + "\n", self.output.removesuffix("\n")) else plain


class Materials:
    """An instructor's files, with all that is needed to run them."""

    def __init__(self, model: Mapping[str, bytes], tests: Mapping[str, bytes], sources: Sorted) -> None:
        self._model, self._tests, self._sources = model, tests, sources
        self._trials: dict[tuple[str, str], Trial] = {}

    @property
    def settings(self) -> dict[str, Any]:
        """The keys of assignment.yaml that name its files."""
        names = [source.name for source in self._sources.model]
        settings = {"submission": names if len(names) > 1 else names[0], "model": MODEL_FOLDER}
        if self._is_in_spim:
            settings["dialect"] = DialectName.SPIM.value
        provided = [source.path for source in self._sources.provided]
        return settings | ({"provided": provided} if provided else {})

    @cached_property
    def _is_in_spim(self) -> bool:
        """Only if MARS refuses something, and SPIM nothing."""
        sources = (*self._sources.model, *self._sources.drivers)
        if any(source.includes for source in sources):
            return False
        in_mars, in_spim = (
            all(_assembles(source, Settings(dialect)) for source in sources)
            for dialect in (DialectName.MARS, DialectName.SPIM)
        )
        return in_spim and not in_mars

    def model_files(self) -> dict[str, bytes]:
        """By their paths in the course folder."""
        return {f"{MODEL_FOLDER}/{source.path}": self._model[source.path] for source in self._sources.model}

    def text(self, sample: Sample, role: str) -> str:
        """Empty if the sample has no such file."""
        return decode_text(self._tests[sample.files[role]]) if role in sample.files else ""

    def keys(self, subject: Subject, start: str | None) -> dict[str, Any]:
        """Those that say what its part runs."""
        source, model = subject.source, self._sources.model
        if not subject.is_driver:
            return {"program": source.name} | ({"start": start} if start else {})
        keys: dict[str, Any] = {"driver": source.path}
        if len(model) > 1 and not any(source.includes_file(file) for file in model):
            keys["file"] = self._sources.driven_by(source)[0].name
        if libraries := self._sources.libraries_of(source):
            keys["libraries"] = [library.path for library in libraries]
        return keys

    def given(self, subject: Subject, sample: Sample) -> dict[str, Any]:
        """A case's, with the data files that it plainly names."""
        given: dict[str, Any] = {}
        if "stdin" in sample.files:
            given["stdin"] = {"file": sample.files["stdin"]}
        if "arguments" in sample.files:
            given["arguments"] = self.text(sample, "arguments").strip()
        named = self.files_named(subject, sample)
        files = {name: {"file": paths[0]} for name, paths in named.items() if len(paths) == 1}
        return given | ({"files": files} if files else {})

    def files_named(self, subject: Subject, sample: Sample) -> dict[str, list[str]]:
        """For each name in a run's source, input or arguments, the data files that it could mean."""
        texts = [self.text(sample, "stdin"), self.text(sample, "arguments")]
        texts += [_COMMENT.sub("", source.text) for source in (subject.source, *self._sources.model)]
        names = sorted({name for text in texts for name in _FILE_NAME.findall(text)})
        sources = self._sources.paths_in_tests
        data = [path for path in self._tests if path not in sources]
        folder = posixpath.dirname(sample.stem or subject.source.path)
        named = {}
        for name in names:
            alike = [path for path in data if by_name(name, [path])]
            nearest = [
                path for path in (posixpath.normpath(posixpath.join(folder, name)), name) if path in alike
            ]
            named[name] = nearest[:1] or alike
        return named

    def run(self, subject: Subject, sample: Sample) -> Trial:
        """A program that is written for SPIM, or for MARS's setting, is called at its `main`."""
        key, labels = (subject.source.path, sample.stem), subject.source.labels
        starts: list[str | None]
        if subject.is_driver or "main" not in labels:
            starts = [None]
        elif labels[0] in ("", "main"):
            starts = [None, "main"]
        else:  # a helper comes first
            starts = ["main", None]
        if key not in self._trials:
            trials = (self._run_from(start, subject, sample) for start in starts)
            self._trials[key] = next((trial for trial in trials if trial.has_ended), Trial(starts[0]))
        return self._trials[key]

    def _run_from(self, start: str | None, subject: Subject, sample: Sample) -> Trial:
        part = {"id": "trial", "points": 1, **self.keys(subject, start)}
        data = {"format": 1, "name": "trial", **self.settings, "limits": _LIMITS, "parts": [part]}
        given = self.given(subject, sample)
        needed = [*self._sources.paths_in_tests, *sample.files.values(), *data_files(given)]
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "cases", "trial")
            write_files(Path(scratch), self.model_files())
            write_files(folder, {path: self._tests[path] for path in needed})
            document = Document(folder / ASSIGNMENT_FILE, dump(data))
            try:
                oracle = first_oracle(document)
                case = CaseReader(document, folder, oracle).read_case(
                    CaseSection(id="trial", given=given), [], set()
                )
            except AssignmentError:
                return Trial(start)
        is_toothless = subject.is_driver and oracle.passes_undone([case])
        return Trial(
            start, True, case.conversation.output, bool(case.reads), oracle.longest_run, is_toothless
        )


def data_files(given: Mapping[str, Any]) -> list[str]:
    """The paths of those that a case's `given` lets it open."""
    return [entry["file"] for entry in given.get("files", {}).values()]


def _assembles(source: Source, settings: Settings) -> bool:
    """With a stand-in for each label that it needs from another file."""
    alone = Sources(source.path, Path(), {source.path: source.text.encode()})
    unit = read_unit(alone, settings)
    stand_ins = [".text", *(f"{name}: nop" for name in sorted(names_in(unit.lines).needed))]
    whole = Unit.of([*unit, *((line, Location(source.path, 1)) for line in stand_ins)])
    return not assemble(Program((whole,), (), settings))[0].errors
