"""What differs between two checks of the same work."""

from collections import Counter

from grader.results.model import SubmissionResult
from grader.support.text import count, points


def what_changed(before: SubmissionResult, after: SubmissionResult) -> str:
    """In a sentence, for the save that came between them."""
    passed = {case.id: case.passed for part in before.parts for case in part.cases}
    changes: dict[str, Counter[str]] = {"mended": Counter(), "broke": Counter()}
    for part in after.parts:
        for case in part.cases:
            if passed.get(case.id, case.passed) != case.passed:
                changes["mended" if case.passed else "broke"][part.id] += 1
    clauses = [
        f"{verb} {count(by_part.total(), 'case')} in {', '.join(by_part)}"
        for verb, by_part in changes.items()
        if by_part
    ]
    said = f"The last save {', and '.join(clauses) or 'changed no verdict'}."
    if before.earned != after.earned:
        said += f" The score was {points(before.earned or 0)}."
    return said
