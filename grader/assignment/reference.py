"""Imports an assignment's reference by its path, so that two courses can both have a `reference`."""

import importlib
import itertools
import sys
import traceback
import weakref
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.assignment.locate import bundled_course, course_of
from grader.assignment.parameters import given_parameters
from grader.support.errors import AssignmentError, UsageError
from grader.support.files import files_at

_PREFIX = "grader_reference_"
_NUMBERS = itertools.count(1)


class Reference:
    """The instructor's package under reference/.

    Each of these imports it anew, under a name of its own. So a process that lives long sees an edit the
    next time that it loads the assignment.
    """

    def __init__(self, folder: Path, parameters: Mapping[str, int]) -> None:
        self.folder, self.parameters = folder, parameters
        self.contents = files_at(folder)
        """Its files by name, as they were when the assignment was loaded."""
        self._name = f"{_PREFIX}{next(_NUMBERS)}"
        weakref.finalize(self, _forget, self._name)

    @cached_property
    def module(self) -> ModuleType:
        """The package itself. Raises AssignmentError if it cannot be imported."""
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)
        source = str(self.folder / "__init__.py")
        loader = _SourceOnlyLoader(self._name, source)
        spec = spec_from_file_location(
            self._name, source, loader=loader, submodule_search_locations=[str(self.folder)]
        )
        assert spec
        module = sys.modules[self._name] = module_from_spec(spec)
        try:
            with given_parameters(self.parameters):
                loader.exec_module(module)
        except (Exception, SystemExit) as error:
            if self.parameters and type(error) is ValueError:
                raise AssignmentError(f"the reference refuses these parameters: {error}") from None
            raise AssignmentError(f"the reference cannot be imported: {describe_failure(error)}") from None
        return module

    @property
    def has_strategies(self) -> bool:
        """Whether it can make inputs of its own."""
        return "strategies.py" in self.contents

    def strategies(self) -> dict[str, Any]:
        """By part. They live in a module of their own, because Hypothesis is slow to import."""
        if not self.has_strategies:
            raise UsageError(
                f"this assignment cannot be explored, because {self.folder} has no strategies.py"
            )
        package = self.module.__name__
        try:
            with given_parameters(self.parameters):
                return dict(importlib.import_module(f"{package}.strategies").STRATEGIES)
        except Exception as error:
            raise AssignmentError(
                f"the reference's strategies cannot be imported: {describe_failure(error)}"
            ) from None


class _SourceOnlyLoader(SourceFileLoader):
    """Python's bytecode cache misses an edit that keeps the file's size and comes within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _SubmoduleFinder(MetaPathFinder):
    """Gives a reference's other modules the same loader."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(_PREFIX):
            return None
        for folder in path or ():
            sys.path_importer_cache.pop(folder, None)  # it may not list a file that is new
        spec = PathFinder.find_spec(fullname, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceOnlyLoader(fullname, spec.loader.path)
        return spec


_FINDER = _SubmoduleFinder()


def _forget(package: str) -> None:
    for name in list(sys.modules):
        if name == package or name.startswith(f"{package}."):
            del sys.modules[name]


def find_reference(name: str, assignment_folder: Path, parameters: Mapping[str, int]) -> Reference | None:
    """The course's own package of that name, or else the bundled one."""
    for course in (course_of(assignment_folder), bundled_course()):
        if (course / "reference" / name / "__init__.py").is_file():
            return Reference(course / "reference" / name, parameters)
    return None


def describe_failure(error: BaseException) -> str:
    """An exception in one line, with the last place in the instructor's own code that it passed."""
    description = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if "reference" in Path(frame.filename).parts and not isinstance(error, SyntaxError):
            return f"{description} ({frame.filename}:{frame.lineno})"
    return description
