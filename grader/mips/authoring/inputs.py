"""Makes cases from strategies."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir

from grader.assignment.reference import describe_failure
from grader.layout.numbers import Word
from grader.layout.raw import Raw, as_word
from grader.mips.suite.cases import CaseReader, UnfairCaseError
from grader.mips.suite.model import MipsAssignment, MipsCase
from grader.mips.suite.oracle import Oracle
from grader.mips.suite.schema import CaseSection
from grader.mips.suite.signature import Signature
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


def strategies_of(assignment: MipsAssignment) -> dict[str, Any]:
    """By part: the reference's own, or else one from the part's ranges and its public cases."""
    from grader.declaration.strategies import strategy_for

    reference = assignment.reference
    own = reference.strategies() if reference and reference.has_strategies else {}
    strategies = {}
    for part in assignment.parts:
        if not (oracle := part.oracle):
            continue
        examples = [case.given for case in part.cases if not case.hidden]
        if oracle.signature.name in own and oracle.is_reference:
            strategies[part.id] = own[oracle.signature.name]
        elif oracle.ranges.stated or (not oracle.is_reference and _can_vary(oracle, examples)):
            strategies[part.id] = strategy_for(oracle.signature.arguments, oracle.ranges, examples)
    return strategies


def _can_vary(oracle: Oracle, examples: Sequence[Mapping[str, Raw]]) -> bool:
    """Nothing shows what other input or files would be valid."""
    layouts = oracle.signature.arguments
    return any(layouts[name].is_passed or layouts[name].is_in_memory for given in examples for name in given)


def make_case(oracle: Oracle, folder: Path, id_: str, given: Given) -> MipsCase | None:
    """None if it is not fair."""
    reader = CaseReader(Document(Path(f"an input from the strategy for {oracle.part}"), "{}"), folder, oracle)
    with suppress(UnfairCaseError):
        return reader.read_case(CaseSection.model_construct(id=id_, given=given), [], set())
    return None


def declared_codes(signature: Signature) -> dict[Code, str]:
    """The meaning of each code that the function's results list in their `meanings`."""
    return {
        (name, code): meaning
        for name, layout in signature.results.items()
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
