"""Compares what a program printed with what it should have."""

import math
import re
from collections.abc import Sequence
from itertools import islice, pairwise, zip_longest

from grader.support.text import first_difference, shorten

Comparison = str
"""One of COMPARISONS, or several LENIENCIES with spaces between them, and any tolerance such as `0.1%`."""

LENIENCIES = ("spacing", "case", "numbers", "prompts", "last")
COMPARISONS = ("exact", *LENIENCIES, "pattern", "ignore")

_WORD_SHOWN = 40
_USUAL_TOLERANCE = 1e-5
_TOLERANCE = re.compile(r"[0-9]{1,2}(\.[0-9]{1,9})?%")
_WORD = re.compile(r"\S+", re.ASCII)
# A hyphen straight after a digit, as in 1-10, is no sign.
_NUMBER = re.compile(
    r"0[xX][0-9a-fA-F]+|(?<!\d)-?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:[eE][+-]?\d+)?|NaN|-?Infinity", re.ASCII
)
_STARTS_WITH_NUMBER = re.compile(r"[\s,;]*-?\d[\d.]*([\s,;]|$)")
_ASKS = re.compile(r".*[:?>]|(please|enter|type|give|choose|select|input(?! is| was))\b\D*", re.IGNORECASE)


def is_comparison(written: object) -> bool:
    """Whether it is a Comparison."""
    if not isinstance(written, str) or not written.split():
        return False
    return written in COMPARISONS or all(
        word in LENIENCIES or _TOLERANCE.fullmatch(word) for word in written.split()
    )


def output_fault(
    comparison: Comparison,
    expected: str,
    output: str,
    name: str,
    expected_pauses: Sequence[int] = (),
    pauses: Sequence[int] = (),
) -> str | None:
    """What is wrong with `output`, if anything. `name` is what the message calls it.

    A pause is an index into the text, at which the program waited for input.
    """
    if comparison == "ignore":
        return None
    if comparison == "pattern":
        return None if re.fullmatch(expected, output, re.DOTALL) else f"{name} does not fit the pattern"
    leniencies = set(comparison.split())
    if "case" in leniencies and len(leniencies) == 1:
        return _fault_but_for_case(expected, output, name)
    if comparison == "exact":
        return None if output == expected else f"in {name}, {first_difference(expected, output)}"
    items = _Items(leniencies)
    if "last" in leniencies:
        return items.fault(items.split(expected)[-1:], items.split(output)[-1:], name, are_last=True)
    if "prompts" in leniencies:
        if (output, list(pauses)) == (expected, list(expected_pauses)):  # whatever is taken for a prompt
            return None
        answers = _answers(expected, expected_pauses)
        found = _without_prompts(
            answers, _between(output, pauses), _between(expected, expected_pauses), items
        )
        return items.fault(items.split("\n".join(answers)), found, f"{name} without its prompts")
    return items.fault(items.split(expected), items.split(output), name)


def _fault_but_for_case(expected: str, output: str, name: str) -> str | None:
    if output.lower() == expected.lower():
        return None
    return f"in {name}, letter case aside, {first_difference(expected.lower(), output.lower())}"


class _Items:
    """Output as a sequence of words, or of numbers."""

    def __init__(self, leniencies: set[str]) -> None:
        self._are_numbers, self._ignores_case = "numbers" in leniencies, "case" in leniencies
        self._pattern = _NUMBER if self._are_numbers else _WORD
        self._tolerance = next((float(word[:-1]) / 100 for word in leniencies if word[-1] == "%"), None)

    def split(self, text: str) -> list[str]:
        return self._pattern.findall(text)

    def end_of(self, wanted: list[str], text: str, start: int) -> int | None:
        """Where the `wanted` items end, if they are the next in the text."""
        found = list(islice(self._pattern.finditer(text, start), len(wanted)))
        if len(found) == len(wanted) and all(map(self.agree, wanted, (match[0] for match in found))):
            return found[-1].end()
        return None

    def agree(self, wanted: str, found: str) -> bool:
        if self._are_numbers:
            return _is_same_number(wanted, found, self._tolerance or _USUAL_TOLERANCE)
        if self._tolerance and _NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(found):
            return _is_same_number(wanted, found, self._tolerance)
        return wanted == found or (self._ignores_case and wanted.lower() == found.lower())

    def fault(self, expected: list[str], found: list[str], name: str, are_last: bool = False) -> str | None:
        noun = "number" if self._are_numbers else "word"
        for position, pair in enumerate(zip_longest(expected, found), start=1):
            if None in pair or not self.agree(*pair):
                ours, theirs = (ascii(shorten(item, _WORD_SHOWN)) if item else "nothing" for item in pair)
                which = f"the last {noun}" if are_last else f"{noun} {position}"
                return f"expected {which} of {name} to be {ours}, not {theirs}"
        return None


def _is_same_number(wanted: str, found: str, tolerance: float) -> bool:
    """A whole number must be exact. One with a fraction need only be near."""
    if wanted == found or max(len(wanted), len(found)) > _WORD_SHOWN:
        return wanted == found
    ours, theirs = _value_of(wanted), _value_of(found)
    if isinstance(ours, int):
        return ours == theirs
    return math.isclose(ours, theirs, rel_tol=tolerance)


def _value_of(number: str) -> int | float:
    if number[:2].lower() == "0x":
        return int(number, 16)
    return int(number) if number.lstrip("-").isdigit() else float(number)


def _between(text: str, pauses: Sequence[int]) -> list[str]:
    """What was printed before the first pause, between each two, and after the last."""
    return [text[start:end] for start, end in pairwise([0, *pauses, len(text)])]


def _first_prompt(stretches: list[str]) -> str:
    """The last line before the first pause."""
    return stretches[0].rstrip().rpartition("\n")[2].strip() if len(stretches) > 1 else ""


def _answers(expected: str, pauses: Sequence[int]) -> list[str]:
    """Its lines, without what comes before the first input, or asks for a later one."""
    *waiting, last = stretches = _between(expected, pauses)
    prompt = _first_prompt(stretches)
    opening = {line.strip() for line in waiting[0].split("\n")} if waiting else set()
    answers = []
    for stretch in waiting[1:]:
        lines = stretch.rstrip().split("\n")
        if prompt and lines[-1].endswith(prompt):
            lines[-1] = lines[-1].removesuffix(prompt)
        elif _asks(lines[-1].strip(), prompt, is_unfinished=not stretch.endswith("\n")):
            lines.pop()
        while lines and lines[-1].strip() in (*opening, ""):  # such as a menu
            lines.pop()
        answers += lines
    return [*answers, *last.split("\n")]


def _asks(line: str, first_prompt: str, is_unfinished: bool) -> bool:
    is_alike = not set(line.lower().split()).isdisjoint(first_prompt.lower().split())
    return bool(_ASKS.fullmatch(line)) or (is_unfinished and is_alike and not _NUMBER.search(line))


def _without_prompts(answers: list[str], stretches: list[str], usual: list[str], items: _Items) -> list[str]:
    """Before a pause, what follows the lines that are due is a prompt, unless it looks like an answer.

    The `usual` stretches are those of the expected output, and so hold no answer too many.
    """
    *waiting, last = stretches
    due = [line for line in map(items.split, answers) if line]
    # A prompt must not be taken for an answer that comes after the last pause.
    answered_earlier = sum(map(len, due)) - len(items.split(last))
    prompts = _Prompts(stretches, answers)
    kept: list[str] = []
    for number, stretch in enumerate(waiting):
        text = prompts.without_first(stretch) if number else stretch
        end = 0
        while due and len(kept) < answered_earlier and (following := items.end_of(due[0], text, end)):
            kept += due.pop(0)
            end = following
        if number and stretch.split() not in map(str.split, usual):
            kept += items.split(prompts.further_answers(text, end))
    return kept + items.split(last)


class _Prompts:
    """Tells a program's own prompts from answers that nobody asked for."""

    def __init__(self, stretches: list[str], answers: list[str]) -> None:
        self._first = _first_prompt(stretches)
        self._opening = {line.strip() for line in stretches[0].split("\n")}
        self._forms = set(map(_form_of, answers))

    def without_first(self, stretch: str) -> str:
        """Where the first prompt is asked again, it may follow an answer with nothing between."""
        if self._first and stretch.rstrip().endswith(self._first):
            return stretch.rstrip().removesuffix(self._first) + "\n"
        return stretch

    def further_answers(self, text: str, end: int) -> str:
        """Those in the text after `end`, which is where the answers that were due end, or 0."""
        lines = text[end:].split("\n")
        forms = self._forms | set(map(_form_of, text[:end].split("\n")))
        further = []
        if end:
            rest = lines.pop(0).strip()
            may_ask = not "".join(lines).strip() and not _STARTS_WITH_NUMBER.match(rest)
            # Nothing shows where an answer ends and a prompt starts, so a last line gets the doubt.
            is_prompt = may_ask and (_ASKS.fullmatch(rest) or (not lines and _form_of(rest) not in forms))
            if not is_prompt and rest not in self._opening:
                further.append(rest)
        for line in map(str.strip, lines):
            is_alike = _form_of(line) in forms or not _NUMBER.sub("", line).strip()
            if is_alike and line not in self._opening and not _ASKS.fullmatch(line):
                further.append(line)
        return "\n".join(further)


def _form_of(line: str) -> str:
    """It is the same for two lines that differ only in their numbers, spacing or letter case."""
    return " ".join(_NUMBER.sub("0", line).lower().split())
