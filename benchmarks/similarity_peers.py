"""Runs compare50 and copydetect on the trials that similarity.py has laid out, in their own environment."""

import json
import sys
from pathlib import Path

import compare50
import compare50.passes
import numpy
from compare50 import _api
from compare50._data import Preprocessor
from copydetect import CopyDetector


def by_compare50(trial: Path) -> list[str]:
    """It ranks by its first pass, as its command does."""
    preprocessor = Preprocessor(compare50.passes.structure.preprocessors)

    def submissions(folder: Path) -> list[compare50.Submission]:
        return [
            compare50.Submission(folder, [file.name], preprocessor=preprocessor)
            for file in sorted(folder.iterdir())
        ]

    given = {file for submission in submissions(trial / "given") for file in submission.files}
    scores = compare50.rank(submissions(trial / "class"), [], given, compare50.passes.structure, n=1)
    return [side.files[0].name.stem for score in scores for side in (score.sub_a, score.sub_b)]


def by_copydetect(trial: Path) -> list[str]:
    """By the greater of a pair's two shares."""
    detector = CopyDetector(
        test_dirs=[str(trial / "class")], boilerplate_dirs=[str(trial / "given")], silent=True
    )
    detector.run()
    shares = detector.similarity_matrix.max(axis=2)
    row, column = numpy.unravel_index(shares.argmax(), shares.shape)
    return [Path(detector.test_files[row]).stem, Path(detector.ref_files[column]).stem]


if __name__ == "__main__":
    _api.Executor = _api.FauxExecutor  # a pool for each small trial would take most of the time
    for folder in Path(sys.argv[1]).iterdir():
        firsts = {"compare50": by_compare50(folder), "copydetect": by_copydetect(folder)}
        (folder / "firsts.json").write_text(json.dumps(firsts), encoding="utf-8")
