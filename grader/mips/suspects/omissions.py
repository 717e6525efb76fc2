"""Places something that is left out whole, which no one edit could mend, by what lies around it."""

from collections.abc import Iterator, Sequence

from grader.layout.base import draw_value
from grader.mips.diagnosis.effects import STORES
from grader.mips.flow import reachable
from grader.mips.machine import REGISTER_NUMBERS, SP, V0
from grader.mips.suspects.bench import Probe
from grader.mips.suspects.lead import Lead, failing_cases
from grader.mips.suspects.lines import Line, Listing

_LINES_TO_A_RESULT = 4
_LARGEST_CODE = 99


def missing_check(
    listing: Listing, entry: int, target: Probe, failing: Sequence[Probe], out_of: int
) -> Iterator[Lead]:
    """A function that reports errors by codes mostly tests for them in order, and one test is absent."""
    wanted = target.verdicts.results.get(V0)
    if wanted is None or abs(wanted) > _LARGEST_CODE or not _is_about_result(target):
        return
    if wanted >= 0 and not target.has_finished:  # it is no error that it has failed to notice
        return
    tests = [line for line in listing.among(listing.body(entry)) if line.is_test]
    codes = {test: code for test in tests if (code := _code_after(listing, test)) is not None}
    on_its_way = {test: code for test, code in codes.items() if test.address in target.times_run}
    alike = sum(probe.verdicts.results.get(V0) == wanted for probe in failing)
    case = target.call.case
    spelled = draw_value(case.signature.results["v0"], case.returns["v0"]).cells()[0].text
    fact = f"{failing_cases(alike, out_of)} should return {spelled}"

    if same := [test for test, code in on_its_way.items() if code == wanted]:
        why = f"{fact}. This branch leads to that, but not in {target.id}. A check may be missing beside it"
        for rank, test in enumerate(reversed(same)):
            yield Lead(test.location, why, 0.62 - 0.1 * rank)
        return
    if wanted >= 0:  # a code for success has no test of its own
        return
    earlier = [test for test, code in on_its_way.items() if wanted < code < 0]
    later = [test for test, code in on_its_way.items() if code < wanted]
    fact += f", but {target.id} meets no branch that leads to that"
    if earlier and (following := listing.at(_way_on(listing, earlier[-1]))):
        before = f"{codes[earlier[-1]]}, on line {earlier[-1].location.line}"
        yield Lead(following.location, f"{fact}. It would follow the branch for {before}", 0.8)
    if later:
        yield Lead(later[0].location, f"{fact}. It would come before this branch, for {codes[later[0]]}", 0.5)


def _is_about_result(probe: Probe) -> bool:
    """Its result is wrong, or it gives none."""
    return not probe.has_finished or any(found.register == "$v0" for found in probe.result.findings)


def code_at(listing: Listing, address: int | None) -> int | None:
    """The constant that is put in $v0 within a few lines, with no test between."""
    for _ in range(_LINES_TO_A_RESULT):
        line = listing.at(address) if address is not None else None
        if not line or line.is_test or line.is_call:
            return None
        if line.writes == {V0}:
            is_constant = not line.reads and line.base is None and len(line.basics) == 1
            is_service = listing.code.mnemonic_at(line.end) == "syscall"
            return line.last.operands[-1] if is_constant and not is_service else None
        address = line.target if line.leaves else line.end
    return None


def _code_after(listing: Listing, test: Line) -> int | None:
    taken = code_at(listing, test.target)
    return code_at(listing, test.end) if taken is None else taken


def _way_on(listing: Listing, test: Line) -> int:
    """Where it goes when it has found nothing."""
    assert test.target is not None
    return test.end if code_at(listing, test.target) is not None else test.target


def parting(
    listing: Listing, lines: Sequence[Line], target: Probe, passing: Sequence[Probe]
) -> Iterator[Lead]:
    """For a word that is never stored to: where the run left the way to a store of passing runs."""
    finding = target.result.findings[0]
    if not target.wrong_word or finding.line:
        return
    place = target.call.image.name_of(target.wrong_word) or "the word that is wrong"
    ran_in_passes = {address for probe in passing for address in probe.times_run}
    for test in reversed(lines):
        if not test.is_test or test.target is None:
            continue
        for other_way in {test.target, test.end} - target.times_run.keys():
            passed_over = reachable(listing.code, [other_way], enters_calls=False) - target.times_run.keys()
            work = [line for line in listing.among(passed_over & ran_in_passes) if _may_store(line)]
            if work:
                why = (
                    f"{target.id} never stores to {place}. Here its way parts from that of the passing cases "
                    f"which go on to line {work[0].location.line}"
                )
                yield Lead(test.location, why, 0.3)
                return


def _may_store(line: Line) -> bool:
    return line.is_call or (line.last.name in STORES and line.base not in (SP, REGISTER_NUMBERS["$fp"]))
