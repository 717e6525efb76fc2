"""Imports an assignment's reference by its path, so that two courses can both have a `reference`."""

import hashlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.assignment.locate import bundled_course, course_of
from grader.assignment.parameters import given_parameters
from grader.layout.function import Function
from grader.support.errors import AssignmentError, UsageError
from grader.support.files import visible_files


@dataclass(frozen=True)
class Reference:
    folder: Path
    parameters: Mapping[str, int]

    @property
    def _module_name(self) -> str:
        """Each set of parameters gets a module of its own."""
        identity = os.fsencode(self.folder) + ascii(sorted(self.parameters.items())).encode()
        return f"grader_reference_{hashlib.sha256(identity).hexdigest()[:12]}"

    def files(self) -> list[tuple[Path, Path]]:
        """Each by its name in the folder, and by its whole path."""
        return [(name, self.folder / name) for name in visible_files(self.folder)]

    @property
    def has_strategies(self) -> bool:
        return (self.folder / "strategies.py").is_file()

    def strategies(self) -> dict[str, Any]:
        """They live in a module of their own, because Hypothesis is slow to import."""
        if not self.has_strategies:
            raise UsageError(
                f"this assignment cannot be explored, because {self.folder} has no strategies.py"
            )
        self.functions()
        try:
            with given_parameters(self.parameters):
                return dict(importlib.import_module(f"{self._module_name}.strategies").STRATEGIES)
        except Exception as error:
            raise AssignmentError(
                f"the reference's strategies cannot be imported: {describe_failure(error)}"
            ) from None

    def module(self) -> ModuleType:
        name, source = self._module_name, self.folder / "__init__.py"
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, source)
            assert spec and spec.loader
            sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                with given_parameters(self.parameters):
                    spec.loader.exec_module(sys.modules[name])
            except (Exception, SystemExit) as error:
                del sys.modules[name]
                if self.parameters and type(error) is ValueError:
                    raise AssignmentError(f"the reference refuses these parameters: {error}") from None
                raise AssignmentError(
                    f"the reference cannot be imported: {describe_failure(error)}"
                ) from None
        return sys.modules[name]

    def functions(self) -> dict[str, Function]:
        functions = getattr(self.module(), "FUNCTIONS", None)
        if not isinstance(functions, list | tuple) or not all(
            isinstance(item, Function) for item in functions
        ):
            raise AssignmentError(
                f"{self.folder / '__init__.py'} must define FUNCTIONS, a list of grader.layout.Function"
            )
        return {function.name: function for function in functions}


def find_reference(name: str, assignment_folder: Path, parameters: Mapping[str, int]) -> Reference | None:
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
