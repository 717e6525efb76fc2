"""Findings become points."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.results.model import CONVENTIONS, CaseResult, Finding
from grader.results.scoring import score_part


@given(st.integers(1, 3000), st.integers(0, 3000), st.integers(0, 3), st.lists(st.sampled_from(CONVENTIONS)))
def test_a_part_has_full_marks_only_when_nothing_is_wrong(spider, cents, passed, failed, kinds):
    cases = [CaseResult("p", True)] * (passed + 1) + [CaseResult("f", False)] * failed
    findings = [Finding(kind, "") for kind in kinds]
    part = score_part("p", Fraction(cents, 100), cases, findings, spider.costs)
    assert 0 <= part.score <= part.max_score == cents / 100
    assert (part.score == part.max_score) == (not failed and not kinds)
    assert len(part.deductions) <= len(set(kinds))
    earned = part.score + sum(deduction.points for deduction in part.deductions)
    assert earned == pytest.approx(part.max_score * (passed + 1) / len(cases), abs=0.0101)
