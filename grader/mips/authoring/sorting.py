"""Tells what each of an instructor's sources is: the model's, a driver, or a file to provide."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.assignment.samples import is_secret
from grader.mips.authoring.source import Source, sources_in, used_by
from grader.mips.staff import by_name
from grader.support.errors import UsageError
from grader.support.schema import parse_identifier

_NAME_OF_A_SOLUTION = re.compile(
    r"solution|answer|(?<![a-z])(soln?|model|old|backup)(?![a-z])", re.IGNORECASE
)
_NAME_OF_A_TEST = re.compile(r"test|driver|check|grade", re.IGNORECASE)
_IF_A_LIBRARY = "If it is a library, copy it beside assignment.yaml, and list it under `provided`"


@dataclass
class Sorted:
    """Each source is in one of these."""

    model: list[Source]
    drivers: list[Source] = field(default_factory=list)
    provided: list[Source] = field(default_factory=list)
    secret: list[Source] = field(default_factory=list)
    """Only hidden drivers use these, and students are not to see them."""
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

    def withhold(self, public: Sequence[Source], hidden: Sequence[Source]) -> None:
        """Once the drivers that are parts are known, stop providing what students are not to see."""
        shown = used_by([*self.model, *public], self.provided)
        included = [
            one
            for one in self.provided
            if any(user.includes_file(one) for user in (*self.drivers, *self.provided))
        ]
        # A library that nothing includes is there for students' code too, unless its path says otherwise.
        libraries = [one for one in self.provided if one not in included and not is_secret(one.path)]
        shown += [*libraries, *used_by(libraries, self.provided)]
        needed = used_by(hidden, self.provided)
        for source in self.provided:
            if source in shown:
                continue
            if source in needed:
                self.secret.append(source)
            else:
                self.left_out[source.path] = "no part uses it, and it may not be meant for students"
        self.provided = [source for source in self.provided if source in shown]

    def libraries_of(self, driver: Source) -> list[Source]:
        """The secret files that it is linked with, and those that they use in turn."""
        used = used_by([driver], self.secret)
        linked = [one for one in used if not any(user.includes_file(one) for user in (driver, *used))]
        return list(dict.fromkeys([*linked, *used_by(linked, self.secret)]))


def sort_sources(model_files: Mapping[str, bytes], test_files: Mapping[str, bytes]) -> Sorted:
    """Raises UsageError if students could not be asked for the model's files."""
    tests = sources_in(test_files, model_files)
    result = Sorted(_students_own(sources_in(model_files, test_files), tests))
    _require_names(result.model)
    others = []
    for source in tests:
        if by_name(source.path, [one.path for one in result.model]):
            result.left_out[source.path] = "students hand in a file of this name"
        elif copied := [one.name for one in result.model if one.code == source.code]:
            result.left_out[source.path] = f"it is a copy of the model's {copied[0]}"
        elif _is_driver(source, result, tests):
            result.drivers.append(source)
        else:
            others.append(source)
    used = used_by([*result.model, *result.drivers], others)
    for source in others:
        if why := _sign_of_a_solution(source, result, is_used=source in used):
            result.left_out[source.path] = f"{why}, and so may be a solution. {_IF_A_LIBRARY}"
    result.provided = [source for source in others if source.path not in result.left_out]
    solutions = [source for source in others if source.path in result.left_out]
    for source in used_by(solutions, [one for one in result.provided if one not in used]):
        result.provided.remove(source)
        result.left_out[source.path] = f"only what may be a solution uses it. {_IF_A_LIBRARY}"
    return result


def _sign_of_a_solution(source: Source, sources: Sorted, is_used: bool) -> str | None:
    """A file that the model or a driver needs is suspect only if it has what the model is there to give."""
    model = sources.model
    called = {name for user in (*sources.drivers, *model) for name in user.names.needed}
    if shared := called & set(source.labels) & {name for one in model for name in one.labels} - {"main"}:
        return f"it has {min(shared)} too"
    if is_used:
        return None
    if source.is_program:
        return "it is a program of its own"
    heads = {head for driver in sources.drivers for head in driver.heads}
    to_write = {name.lower() for one in model for name in one.functions | (one.macros & heads)}
    if shared := {name for name in source.functions | source.macros if name.lower() in to_write}:
        return f"it has {min(shared)} too"
    stem = PurePosixPath(source.path).stem.lower()
    is_version = any(re.fullmatch(_as_version(one), stem) for one in model)
    return "its name says so" if is_version or _NAME_OF_A_SOLUTION.search(source.path) else None


def _as_version(source: Source) -> str:
    """A pattern for such names as `sort_v2` and `sort (1)`."""
    return re.escape(PurePosixPath(source.path).stem.lower()) + r"[\W_]+(v?\d+|copy|new|final|bak)\W*"


def _students_own(model: list[Source], tests: list[Source]) -> list[Source]:
    """A file that lies among the tests too is still the model's, unless it is plainly staff's."""
    copies = {(source.name.lower(), source.code) for source in tests}
    in_both = [source for source in model if (source.name.lower(), source.code) in copies]
    names = {source.name.lower() for source in model}
    drivers = [source for source in tests if source.name.lower() not in names and source.is_program]
    staffs = [
        source
        for source in in_both
        if _is_driver(source, Sorted([one for one in model if one is not source]), [])
        and (len(in_both) < len(model) or _NAME_OF_A_TEST.search(source.name))
    ]
    rest = Sorted([source for source in model if source not in staffs])
    drivers += staffs
    return [one for one in rest.model if one not in in_both or not _is_a_tool(one, rest, drivers)] or model


def _is_a_tool(source: Source, sources: Sorted, drivers: list[Source]) -> bool:
    """It has no function, or else it does input or output for drivers that test other files."""
    users = [sources.driven_by(driver) for driver in drivers if source in sources.driven_by(driver)]
    if [source] in users:
        return False
    return not source.labels or (bool(users) and "syscall" in source.heads)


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
