"""The ways to compare what a program printed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.support.output import output_fault


def fault(comparison, expected, output):
    """`|` marks a pause for input."""
    texts = [text.replace("|", "") for text in (expected, output)]
    pauses = [
        [len(text[:at].replace("|", "")) for at, sign in enumerate(text) if sign == "|"]
        for text in (expected, output)
    ]
    return output_fault(comparison, *texts, "it", *pauses)


@pytest.mark.parametrize(
    ("comparison", "expected", "right", "wrong"),
    [
        ("numbers", "x=-5, y=10.", "-5 and 0xa", "5 10"),
        ("numbers", "1-10", "1 to 10", "1 -10"),
        ("numbers", "0.33333334", "0.3333333333333333", "0.333"),
        ("numbers", "1000000", "1000000.0", "1000001"),
        ("numbers", "1 2", "1, 2", "12"),
        ("numbers", "0.5", ".5", "5"),
        ("last numbers", "1 2 sum: 3", "Adding 2 and 1 makes 3.", "3 is not 4"),
        ("last case", "It is ODD", "odd", "odd?"),
        ("prompts", "N? |1N? |4N? |", "x: |1x: |4x: |", "x: |1x: |5x: |"),
        ("prompts", "N: |Input is odd\n|bye", "|Input is odd\n|bye", "|Input is even\n|bye"),
        ("prompts", "N: |Result:\n7\nN: |", "|Result:\n7\n|", "|Result:\n8\n|"),
        ("prompts", "Enter a: |odd|even", "|odd|even", "|even|even"),
        ("spacing 0.1%", "area 3.1416", "area 3.14", "size 3.1416"),
        ("prompts", "N? |odd\nN? |even\nN? |bye", "|odd\n|even\n|bye", "|odd\n|odd\n|bye"),
        ("prompts", "Menu\n1 add\n> |3\nMenu\n1 add\n> |", "Choose:|3\nAgain?|", "Choose:|4\nAgain?|"),
        ("prompts", "Enter a\n|Enter b\n|7", "a|b|7", "a|b|7 done"),
        ("prompts", "|yes\n|no\n|", "?|yes\n?|no\n?|", "?|yes\n?|yes\n?|"),
        ("prompts", "A: |B: |Sum 5", "Sum 5 |Sum 5 |Sum 5", "Sum 5 |Sum 5 |Sum 6"),
        ("prompts", "A: |B: |5", "A: |5", "A: 5|B: |"),
        ("prompts", "N: |odd\nN: |", "|odd\n|", "|odd even\n|"),
        ("prompts", "N: |odd\nN: |", "x: |odd x: |", "x: |odd even x: |"),
        ("prompts", "N: |odd\nN: |even", "|odd and the next |even", "|odd even|even"),
        ("prompts", "N: |5\nN: |", "|5 2nd number? |", "|5 6 7 Next? |"),
        ("prompts", "N: |5\nN: |", "|5 Enter another\n|", "|5 or 6\nEnter another\n|"),
        ("prompts", "N: |5\nN: |6\nN: |", "|5\n|6\n|", "|5 6\n|6\n|"),
        ("prompts", "N: |Sum 5\nN: |", "|Sum 5\nRound 2\n|", "|Sum 5\nSum 6\n|"),
        ("prompts", "N: |5\nN: |", "Menu\n1 add\n> |5 Menu\n1 add\n> |", "> |5\n6\n> |"),
        ("prompts numbers", "N: |5\nN: |", "#1: |is 5.\n#2: |", "#1: |is 5, 6.\n#2: |"),
        ("prompts numbers", "N: |5\nN: |", "|is 5\nValue 2\n|", "|is 5\nis 6\n|"),
        ("prompts numbers", "Value 1: |Value 2: |2", "#1|#2|= 2", "#1|#2|= 3"),
    ],
)
def test_what_is_and_is_not_the_same(comparison, expected, right, wrong):
    assert fault(comparison, expected, right) is None
    assert fault(comparison, expected, wrong)


@given(
    st.sampled_from(["exact", "spacing", "case", "numbers", "prompts", "prompts numbers", "spacing case 1%"]),
    st.text("ab1.-e: \n|?", max_size=24),
)
def test_any_output_agrees_with_itself_and_not_with_one_number_more(comparison, text):
    assert fault(comparison, text, text) is None
    assert fault(comparison, text, text + " 7")
