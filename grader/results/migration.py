"""Fills in what the earliest files of format 1 lack."""

import re
from fractions import Fraction

from grader.results.model import CONVENTIONS, Kind, Results, Scheme


def recovered_scheme(results: Results) -> Scheme:
    """Results from before schemes were stored have the shares only in their deductions' reasons.

    Those name every share that cost anyone a point, in words that no longer change.
    """
    costs = {kind.value: "0" for kind in CONVENTIONS}
    rule_costs: dict[str, str] = {}
    for submission in results.submissions:
        for found in (
            *submission.deductions,
            *(found for part in submission.parts for found in part.deductions),
        ):
            share = str(Fraction(re.findall(r"\(([\d.]+)% of the \w+\)$", found.reason)[0]) / 100)
            (rule_costs if found.kind is Kind.RULE else costs)[found.rule or found.kind.value] = share
    return Scheme(costs, rule_costs, tuple(id_ for id_, info in results.cases.items() if info.hidden))
