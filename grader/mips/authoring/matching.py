"""Tells which driver or program each of an instructor's inputs and outputs is for."""

import re
from collections.abc import Callable, Sequence

from grader.assignment.samples import Sample
from grader.mips.authoring.trial import Materials, Subject, Trial


def owner_of(sample: Sample, subjects: Sequence[Subject], materials: Materials) -> Subject | None:
    """By its name, or else by whose run it fits. None if that leaves a doubt."""
    for subject in subjects:
        if subject.is_driver and subject.source.path.rpartition(".")[0] == sample.stem:
            return subject
    named = [subject for subject in subjects if re.search(_as_words(subject.stem), _spaced(sample.stem))]
    longest = max((len(subject.stem) for subject in named), default=0)
    candidates = [subject for subject in named if len(subject.stem) == longest] or subjects
    if len(candidates) == 1:
        return candidates[0]

    expected = materials.text(sample, "output")
    signs: list[Callable[[Trial], bool]] = [
        lambda trial: "output" in sample.files and trial.tidied(expected) == trial.output,
        lambda trial: trial.has_read,
        lambda trial: bool(trial.output),
    ]
    trials = [(subject, materials.run(subject, sample)) for subject in candidates]
    for fits in signs:
        fitting = [subject for subject, trial in trials if trial.has_ended and fits(trial)]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _spaced(name: str) -> str:
    return re.sub(r"[\W_]+", " ", name.lower())


def _as_words(stem: str) -> str:
    """A pattern for a name as whole words, which a number may follow directly."""
    words = _spaced(stem)
    return rf"(?<![a-z0-9]){re.escape(words)}" + (r"(?![0-9])" if words[-1:].isdigit() else r"(?![a-z])")
