"""Searches for an input on which a function fails, and shrinks it."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample

from grader.mips.built import Built
from grader.mips.engines.worker import MipsWorker
from grader.mips.practice.own_cases import with_own_cases
from grader.mips.suite.cases import UnfairCaseError
from grader.mips.suite.model import MipsAssignment
from grader.results.model import Finding
from grader.support.document import Document
from grader.support.files import cache_folder
from grader.support.plain_yaml import dump

INPUTS_FOR_A_PART = 300
_SECONDS_FOR_SHRINKING = 15
_SETTINGS = hypothesis.settings(
    max_examples=INPUTS_FOR_A_PART,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
    phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
)


def smallest_failure(
    assignment: MipsAssignment, part: str, strategy: Any, worker: MipsWorker, built: Built
) -> str | None:
    """The text of a file for --cases. Each input is tried through that text, so it is sure to fail again."""
    set_hypothesis_home_dir(cache_folder() / "hypothesis")  # or it leaves a folder beside the student's file
    verdicts: dict[str, bool] = {}
    deadline = float("inf")

    def fails(text: str) -> bool:
        nonlocal deadline
        if text not in verdicts and time.monotonic() < deadline:
            verdicts[text] = False
            with suppress(UnfairCaseError):
                own = with_own_cases(assignment, Document(Path("the generated case"), text))
                (case,) = own.parts[0].cases
                call = built.call(case)
                if isinstance(call, Finding) or built.judge.judge(call, *worker.run([call.job])).findings:
                    verdicts[text] = True
                    deadline = min(deadline, time.monotonic() + _SECONDS_FOR_SHRINKING)
        return verdicts.get(text, False)

    try:
        found: str = hypothesis.find(
            strategy.map(lambda given: _case_text(part, given)), fails, settings=_SETTINGS
        )
    except NoSuchExample:
        return None
    return found


def _case_text(part: str, given: dict[str, Any]) -> str:
    case = {"id": f"explored-{part}".replace("$", "_"), "part": part, "given": given}
    return dump({"cases": [case]}, width=76)
