"""Makes cases from a reference's strategies."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir

from grader.assignment.reference import describe_failure
from grader.layout.function import Function
from grader.layout.numbers import Word
from grader.layout.raw import as_word
from grader.mips.suite.cases import CaseReader, UnfairCaseError
from grader.mips.suite.model import Changes, MipsCase
from grader.mips.suite.schema import CaseSection
from grader.mips.suite.signature import signature_of
from grader.support.document import Document
from grader.support.errors import AssignmentError
from grader.support.files import cache_folder
from grader.support.plain_yaml import as_written

Given = dict[str, Any]
Code = tuple[str, int]
"""A result's name, and a value of it that has a meaning."""


def draw_inputs(strategy: Any, count: int, seed: object) -> list[Given]:
    """Up to `count` different ones."""
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    drawn: dict[str, Given] = {}

    def keep(given: Given) -> None:
        drawn.setdefault(repr(given), as_written(given))

    settings = hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate],
        verbosity=hypothesis.Verbosity.quiet,
    )
    try:
        decorate: Any = hypothesis.given
        hypothesis.seed(str(seed))(settings(decorate(strategy)(keep)))()
    except Exception as error:
        raise AssignmentError(f"a strategy failed: {describe_failure(error)}") from None
    return list(drawn.values())


def make_case(function: Function, changes: Changes, folder: Path, id_: str, given: Given) -> MipsCase | None:
    """None if the reference finds it unfair."""
    reader = CaseReader(
        Document(Path(f"an input from the strategy for {function.name}"), "{}"), folder, function, changes
    )
    with suppress(UnfairCaseError):
        return reader.read_case(CaseSection(id=id_, given=given), 0, set())
    return None


def declared_codes(function: Function) -> dict[Code, str]:
    """The meaning of each code that the function's results list in their `meanings`."""
    return {
        (name, code): meaning
        for name, layout in signature_of(function).results.items()
        if isinstance(layout, Word)
        for code, meaning in layout.meanings.items()
    }


def codes_of(case: MipsCase) -> frozenset[Code]:
    """The declared codes that this case returns."""
    codes = set()
    for name, layout in case.signature.results.items():
        if isinstance(layout, Word) and case.returns[name] is not None:
            number = layout.number(as_word(case.returns[name]))
            if number in layout.meanings:
                codes.add((name, number))
    return frozenset(codes)
