"""Tells what each of an instructor's sources is: the model's, a driver, or a file to provide."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from grader.assignment.samples import is_secret
from grader.mips.includes import included_path
from grader.mips.names import Names, code_lines, names_in
from grader.mips.staff import by_name
from grader.support.errors import UsageError
from grader.support.schema import parse_identifier
from grader.support.text import decode_text

_SUFFIXES = (".asm", ".s", ".inc", ".h", ".mac")


@dataclass(frozen=True)
class Source:
    """One file, without its includes."""

    path: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        """Without their ends."""
        return self.text.split("\n")

    @cached_property
    def names(self) -> Names:
        """What it defines, exports and uses."""
        return names_in(self.lines)

    @cached_property
    def includes(self) -> list[str]:
        """Their paths, from the top of its own folder of files."""
        targets = filter(None, map(included_path, self.lines))
        return [posixpath.normpath(posixpath.join(posixpath.dirname(self.path), path)) for path in targets]

    @cached_property
    def labels(self) -> list[str]:
        """One for each line of its code, in order. It is empty where a line has none."""
        return [line.label for _, line in code_lines(self.lines)]

    @property
    def name(self) -> str:
        """Without its folder."""
        return posixpath.basename(self.path)

    def includes_file(self, other: "Source") -> bool:
        """By its name, in whichever folder."""
        return any(by_name(path, [other.path]) for path in self.includes)

    @property
    def is_program(self) -> bool:
        """It has a `main`, or starts with code that no label leads to."""
        return "main" in self.labels or self.labels[:1] == [""]

    def is_used_by(self, user: "Source") -> bool:
        """Whether the `user` includes it, or needs a label that it exports."""
        return user is not self and (
            user.includes_file(self) or bool(user.names.needed & self.names.exported)
        )

    def serves(self, user: "Source") -> bool:
        """Whether the `user` includes it, or is linked with it as a library."""
        return user.includes_file(self) or ("main" not in self.labels and self.is_used_by(user))


@dataclass
class Sorted:
    """Each source is in one of these."""

    model: list[Source]
    drivers: list[Source] = field(default_factory=list)
    provided: list[Source] = field(default_factory=list)
    secret: list[Source] = field(default_factory=list)
    """Only drivers include these, and students are not to see them."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Why, by path."""

    @property
    def paths_in_tests(self) -> set[str]:
        """Those of all but the model's."""
        return {source.path for source in (*self.drivers, *self.provided, *self.secret)} | set(self.left_out)

    @property
    def programs(self) -> list[Source]:
        """The model's files that are no helper of another of them."""
        return [
            one for one in self.model if not any(one.serves(user) for user in self.model if user is not one)
        ]

    def driven_by(self, driver: Source) -> list[Source]:
        """The model's files that a driver includes, or else those whose labels it uses, the most first."""
        shared = {file: len(driver.names.needed & file.names.defined) for file in self.model}
        called = sorted(filter(shared.__getitem__, shared), key=lambda file: -shared[file])
        return list(filter(driver.includes_file, self.model)) or called


def sort_sources(model_files: Mapping[str, bytes], test_files: Mapping[str, bytes]) -> Sorted:
    """Raises UsageError if students could not be asked for the model's files."""
    tests = _sources_in(test_files, model_files)
    called = {name for source in tests for name in source.names.needed}
    result = Sorted(_students_own(_sources_in(model_files, test_files), tests, called))
    _require_names(result.model)
    under_test = called & {label for source in result.model for label in source.labels} - {"main"}
    for source in tests:
        if by_name(source.path, [one.path for one in result.model]):
            result.left_out[source.path] = "students hand in a file of this name"
        elif _is_driver(source, result, tests):
            result.drivers.append(source)
        elif functions := under_test.intersection(source.labels):
            result.left_out[source.path] = f"it has {min(functions)} too, and so may be a solution"
        elif source.is_program and not any(source.is_used_by(other) for other in (*tests, *result.model)):
            result.left_out[source.path] = "it is a program of its own, and so may be a solution"
        elif is_secret(source.path) and not _must_be_provided(source, result.model, tests):
            result.secret.append(source)
        else:
            result.provided.append(source)
    return result


def _must_be_provided(source: Source, model: list[Source], tests: list[Source]) -> bool:
    is_linked = any(source.is_used_by(test) and not test.includes_file(source) for test in tests)
    return is_linked or any(map(source.is_used_by, model))


def _sources_in(files: Mapping[str, bytes], others: Mapping[str, bytes]) -> list[Source]:
    """Those with a source's suffix, and any that one of these or of the `others` includes."""
    named = [
        Source(path, decode_text(data))
        for path, data in (*files.items(), *others.items())
        if _has_suffix(path)
    ]
    included = {by_name(path, files) for source in named for path in source.includes}
    return [
        Source(path, decode_text(data))
        for path, data in files.items()
        if _has_suffix(path) or path in included
    ]


def _has_suffix(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _SUFFIXES


def _students_own(model: list[Source], tests: list[Source], called: set[str]) -> list[Source]:
    """A file that lies among the tests too is staff's, unless it is what those test."""
    staffs = {(source.name.lower(), source.text) for source in tests}
    only_here = [source for source in model if (source.name.lower(), source.text) not in staffs]

    def is_under_test(source: Source) -> bool:
        is_called = not called.isdisjoint(set(source.labels) - {"main"})
        return is_called and not any(map(source.serves, only_here))

    return [source for source in model if source in only_here or is_under_test(source)] or model


def _require_names(model: list[Source]) -> None:
    if len({source.name.lower() for source in model}) < len(model):
        raise UsageError("the model solution has two files of one name. Keep only what students hand in")
    for source in model:
        try:
            parse_identifier(source.name)
        except ValueError as error:
            raise UsageError(f"rename '{source.path}' as students are to name it: {error}") from None


def _is_driver(source: Source, sources: Sorted, tests: list[Source]) -> bool:
    """It is a program that uses the model: one with a `main`, or one whose start nothing else leads to."""
    others = [*sources.model, *(test for test in tests if test is not source)]
    if any(other.includes_file(source) for other in others) or not sources.driven_by(source):
        return False
    first = source.labels[0] if source.labels else ""
    return "main" in source.labels or not any(first in other.names.needed for other in others)
