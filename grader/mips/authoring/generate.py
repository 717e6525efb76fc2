"""Makes a part's cases afresh, with every outcome both in public and hidden."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from grader.mips.authoring.inputs import Code, Given, codes_of, declared_codes, draw_inputs, make_case
from grader.mips.suite.oracle import Oracle
from grader.support.errors import AssignmentError

_INPUTS_IN_A_ROUND = 200
_MOST_ROUNDS = 15
_CASES_FOR_AN_OUTCOME = 8


class Generated(NamedTuple):
    """A part's cases as its file writes them, and the declared codes that no input gave."""

    cases: list[dict[str, Any]]
    missing: dict[Code, str]


def generate_cases(oracle: Oracle, strategy: Any, folder: Path, seed: str) -> Generated:
    """An outcome is the codes that come back, and whether anything changes."""
    outcomes: dict[tuple[frozenset[Code], bool], dict[str, Given]] = defaultdict(dict)
    codes = declared_codes(oracle.signature)

    def sightings(code: Code) -> int:
        return sum(len(inputs) for (seen, _), inputs in outcomes.items() if code in seen)

    for round_ in range(_MOST_ROUNDS):
        for given in draw_inputs(strategy, _INPUTS_IN_A_ROUND, (seed, oracle.part, round_)):
            if case := make_case(oracle, folder, "generated", given):
                outcomes[codes_of(case), case.changes_nothing][repr(given)] = given
        if outcomes and all(map(sightings, codes)):
            break
    if not outcomes:
        raise AssignmentError(f"the reference refuses every input from the strategy for {oracle.part}")

    random, chosen = Random(f"{seed}/{oracle.part}"), []
    for key in sorted(outcomes, key=lambda key: (sorted(key[0]), key[1])):
        picked = _pick(outcomes[key].values(), random)
        chosen += [(given, index % 2 == 1) for index, given in enumerate(picked)]
    cases = []
    for given, is_hidden in sorted(chosen, key=lambda pair: pair[1]):
        case_id = f"{oracle.part}-{random.getrandbits(24):06x}"
        hidden = {"hidden": True} if is_hidden else {}
        cases.append({"id": case_id, **hidden, "given": given})
    return Generated(cases, {code: meaning for code, meaning in codes.items() if not sightings(code)})


def _pick(inputs: Iterable[Given], random: Random) -> list[Given]:
    """The inputs that become one outcome's cases. There are at least two, so that one can be hidden."""
    # Small inputs are drawn most often and large ones find more, so each has half of the places.
    by_size = sorted(inputs, key=lambda given: len(repr(given)))
    middle = len(by_size) // 2
    picked = []
    for half in (by_size[:middle], by_size[middle:]):
        picked += random.sample(half, min(len(half), _CASES_FOR_AN_OUTCOME // 2))
    # An only input serves twice, since a case's id gives it other garbage.
    return picked * 2 if len(picked) == 1 else picked
