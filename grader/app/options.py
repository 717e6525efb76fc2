"""The options of the use cases. The command line needs these at once, so nothing heavy is imported here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from grader.intake.layouts import LayoutName


class EngineName(str, Enum):
    """Every language's engines. Each language refuses those that are not its own."""

    AUTO = "auto"
    DOCKER = "docker"
    MARS = "mars"
    BUILTIN = "builtin"


@dataclass(frozen=True, kw_only=True)
class CheckOptions:
    """Those of `grader check`. `own_cases` is --cases."""

    assignment: str | None = None
    engine: EngineName = EngineName.AUTO
    part_ids: Sequence[str] = ()
    case_ids: Sequence[str] = ()
    own_cases: Path | None = None
    explore: bool = False
    export: Path | None = None
    html: Path | None = None
    junit: Path | None = None
    json: Path | None = None
    gradescope: Path | None = None
    show_hidden: bool = False
    no_suspects: bool = False

    @property
    def reports(self) -> list[Path]:
        """The files that it is to write."""
        return [path for path in (self.html, self.junit, self.json, self.gradescope) if path]


class CourseOptions(NamedTuple):
    """What `grade` and `report` share. What is not given is taken from the last run, unless `forget`."""

    policy: Path | None = None
    roster: Path | None = None
    column: str | None = None
    forget: bool = False
    groups: Path | None = None
    encoding: str | None = None


@dataclass(frozen=True, kw_only=True)
class GradeOptions:
    """Those of `grader grade`."""

    assignment: str | None
    out: Path
    engine: EngineName
    jobs: int | None
    cross_check: bool
    no_sandbox: bool
    layout: LayoutName
    course: CourseOptions
    no_suspects: bool = False


USUAL_OUT = Path("reports")
