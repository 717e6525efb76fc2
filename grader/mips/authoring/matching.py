"""Tells which driver or program each of an instructor's inputs and outputs is for."""

from collections.abc import Callable, Sequence

from grader.assignment.samples import Sample, named_in
from grader.mips.authoring.trial import Materials, Subject, Trial


def owner_of(sample: Sample, subjects: Sequence[Subject], materials: Materials) -> Subject | None:
    """By its name, or else by whose run it fits. None if that leaves a doubt."""
    for subject in subjects:
        if subject.is_driver and subject.source.path.rpartition(".")[0] == sample.stem:
            return subject
    named = named_in(sample, (subject.stem for subject in subjects))
    candidates = [subject for subject in subjects if subject.stem in named] or subjects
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
