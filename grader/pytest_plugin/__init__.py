"""Loaded by every pytest on the machine, so it does nothing until it is asked to test a submission."""

from pathlib import Path

import pytest


def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    """Load the plugin proper if the command line names a submission and an assignment."""
    # Another project may have a --submission of its own, so even the option waits for an assignment.
    if any(argument.partition("=")[0] == "--submission" for argument in args) and any(
        map(_holds_cases, [*args, "."])
    ):
        early_config.pluginmanager.import_plugin("grader.pytest_plugin.cases")


def _holds_cases(argument: str) -> bool:
    path = Path(argument.partition("::")[0])
    folder = path.parent if path.suffix in (".yaml", ".yml") else path
    patterns = ("assignment.yaml", "*/assignment.yaml", "cases/*/assignment.yaml")
    try:
        return any(
            b"submission:" in file.read_bytes() for pattern in patterns for file in folder.glob(pattern)
        )
    except (OSError, ValueError):
        return False
