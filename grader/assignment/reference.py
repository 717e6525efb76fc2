"""Imports an assignment's reference by its path, so that two courses can both have a `reference`."""

import hashlib
import importlib.util
import os
import sys
import traceback
from pathlib import Path
from typing import Any

from grader.assignment.locate import bundled_course
from grader.errors import AssignmentError, UsageError
from grader.layout.function import Function


def find_reference(name: str, assignment_folder: Path) -> Path | None:
    for course in (assignment_folder.resolve().parent.parent, bundled_course()):
        if (source := course / "reference" / name / "__init__.py").is_file():
            return source
    return None


def _module_name(source: Path) -> str:
    return f"grader_reference_{hashlib.sha256(os.fsencode(source)).hexdigest()[:12]}"


def load_strategies(source: Path) -> dict[str, Any]:
    """They live in a module of their own, because Hypothesis is slow to import."""
    if not source.with_name("strategies.py").is_file():
        raise UsageError(f"this assignment cannot be explored, because {source.parent} has no strategies.py")
    try:
        return dict(importlib.import_module(f"{_module_name(source)}.strategies").STRATEGIES)
    except Exception as error:
        raise AssignmentError(
            f"the reference's strategies cannot be imported: {describe_failure(error)}"
        ) from None


def load_functions(source: Path) -> dict[str, Function]:
    name = _module_name(source)
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, source)
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise AssignmentError(f"the reference cannot be imported: {describe_failure(error)}") from None
    functions = getattr(sys.modules[name], "FUNCTIONS", None)
    if not isinstance(functions, list | tuple) or not all(isinstance(item, Function) for item in functions):
        raise AssignmentError(f"{source} must define FUNCTIONS, a list of grader.layout.Function")
    return {function.name: function for function in functions}


def describe_failure(error: BaseException) -> str:
    """An exception in one line, with the last place in the instructor's own code that it passed."""
    description = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if "reference" in Path(frame.filename).parts and not isinstance(error, SyntaxError):
            return f"{description} ({frame.filename}:{frame.lineno})"
    return description
