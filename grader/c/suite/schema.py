"""The shape of a C assignment's files."""

from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from grader.assignment.schema import CommonFile
from grader.support.schema import Count, Format, Identifier, Names, Points, Section, Share


class LimitsSection(Section):
    """What one run of a student's program may use. A run that goes past a limit fails its case."""

    seconds: Count = Field(default=2, ge=1, le=60, description="Of processor time, for one run.")
    output_bytes: Count = Field(default=65_536, ge=0, le=16 * 1024 * 1024)


class RuleSection(Section):
    """A requirement on the source, such as no goto. Give at least one key besides id, says and cost."""

    id: Identifier
    says: str = Field(description="What a student who breaks it is told.")
    cost: Share = Field(description="A share of the total, charged once. With 0%, it is only reported.")
    no_warnings: bool = False
    no_goto: bool = False
    no_globals: bool = False
    no_dos_line_ends: bool = False
    longest_line: Count | None = None
    banned_calls: list[str] = Field(default=[])
    required_files: list[str] = Field(default=[], description="* is a wildcard.")
    required_functions: list[str] = Field(default=[])
    required_calls: dict[str, list[str]] = Field(default={}, description="By caller, directly or not.")
    forbidden_calls: dict[str, list[str]] = Field(default={}, description="By caller, directly or not.")


class PartSection(Section):
    """A group of cases that share some points, in proportion to their weights."""

    id: Identifier
    points: Points = Field(gt=0, le=1_000_000)
    cases: str | None = Field(default=None, description="Its file of cases. A driver needs none.")
    function: str | None = Field(default=None, description="A declared one, if the part has another id.")
    file: str | None = Field(default=None, description="The student's file that has it, among several.")
    program: str | None = Field(default=None, description="The student's file whose main is run.")
    driver: Names = Field(default=[], description="Staff's test program, in one file or several.")
    hidden: bool = Field(default=False, description="Hides all of its cases, and its driver.")
    changes: Names = Field(default=[], description="The arguments and variables that it changes.")
    may_change: Names = Field(default=[], description="Those that it may leave holding anything.")
    compare: Names = Field(default=[], description="How output is compared.")
    valgrind: bool = Field(default=False, description="Whether each case checks memory.")


class BundleSection(Section):
    """Marks a student's copy of the assignment. The grader writes it, so do not edit it."""

    revision: str
    hidden: Count


class CAssignmentFile(CommonFile):
    """An assignment in C: how it is built, what is tested, and what that is worth."""

    language: Literal["c"]
    reference: Identifier | None = Field(default=None, description="The package under reference/.")
    declare: str = Field(default="", description="The functions and variables, as C declares them.")
    make: Annotated[str, WithJsonSchema({"type": ["boolean", "string"]})] = Field(
        default="false", description="`true`, or the program that the student's Makefile makes."
    )
    flags: list[str] = Field(default=[], description="For gcc.")
    libraries: list[str] = Field(default=[], description="Such as -lm.")
    limits: LimitsSection = LimitsSection()
    rules: list[RuleSection] = Field(default=[])
    bundle: BundleSection | None = Field(default=None, description="Written by `grader export student`.")
    expected: str | None = Field(default=None, description="The model's answers. An export writes it.")
    parts: list[PartSection] = Field(min_length=1)


class CaseSection(Section):
    """One test of the program: a check, and what that check is given."""

    id: Identifier
    about: str = Field(default="", description="Shown with a failure.")
    hidden: bool = False
    weight: Count = Field(default=1, ge=1, le=1000, description="Among the cases of its part.")
    check: str = Field(default="runs", description="One of the reference's CHECKS, or `runs`.")
    given: dict[str, Any] = Field(default={}, description="Its inputs, or that check's arguments.")
    expect: dict[str, Any] = Field(default={}, description="Optional with a model, which must agree.")


class CCaseFile(Section):
    """The cases of one part of a C assignment. Each id must be unique in the whole assignment."""

    format: Format = "1"
    defaults: dict[str, Any] = Field(default={}, description="What a case does not give.")
    cases: list[CaseSection] = Field(min_length=1)
