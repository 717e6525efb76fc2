"""Judges the MIDI notes that a run played."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from grader.layout.raw import as_text
from grader.mips.job import Dump
from grader.mips.judge.verdict import Wrong
from grader.mips.suite.model import MipsCase
from grader.results.finder import Finder
from grader.results.model import Kind
from grader.support.text import count


def spell_notes(notes: Iterable[Mapping[str, int]], fields: Sequence[str]) -> str:
    """A line for each, such as `pitch 60, duration 500`."""
    return "".join(", ".join(f"{field} {note[field]}" for field in fields) + "\n" for note in notes)


def notes_played(case: MipsCase, dump: Dump) -> str:
    """With only what the part judges of them."""
    return spell_notes((note._asdict() for note in dump.notes), case.signature.note_fields)


def wrong_notes(case: MipsCase, dump: Dump, finding: Finder) -> Iterator[Wrong]:
    """The first that differs, for a part that judges them."""
    expected, played = as_text(case.returns["notes"]).splitlines(), notes_played(case, dump).splitlines()
    for number, (wanted, heard) in enumerate(zip_longest(expected, played), start=1):
        if wanted != heard:
            fact = f"expected note {number} to have {wanted}, not {heard}"
            if not wanted or not heard:
                fact = f"expected {count(len(expected), 'note')}, not {len(played)}"
            yield Wrong(fact, finding(Kind.WRONG_OUTPUT, fact))
            return
