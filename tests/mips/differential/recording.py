"""MARS's answers to a fixed set of trials. `python -m tests.mips.differential.recording` takes them again."""

import hashlib
import json
from contextlib import closing
from dataclasses import fields

from grader.mips.engines.select import prepare_engine
from tests.helpers import ROOT
from tests.mips.differential.trials import edge_trials, outcome, trial

RECORDING = ROOT / "tests/data/mars_answers.json"
# Every form is featured once by then. Mutants of the samples are left out, so that the samples can change.
TRIALS = [number for number in range(700) if number % 20 != 19]


def _summary(assembly, dumps):
    """Each ending and instruction count in the clear, then a digest of everything else."""
    if assembly.errors:
        return "refused"
    whole = [
        sorted(assembly.functions),
        assembly.static_data,
        sorted({w.location for w in assembly.warnings}),
    ]
    for dump in dumps:
        values = [getattr(dump, field.name) for field in fields(dump)]
        whole.append([sorted(v.items()) if isinstance(v, dict) else v for v in values])
    digest = hashlib.sha256(repr(whole).encode()).hexdigest()[:10]
    return " ".join([*(f"{dump.ending.value}:{dump.instructions}" for dump in dumps), digest])


def answers(worker):
    trials = [*edge_trials(), *((f"trial {number}", *trial(number)) for number in TRIALS)]
    return {name: _summary(*outcome(worker, program, jobs)) for name, program, jobs in trials}


if __name__ == "__main__":
    engine = prepare_engine("mars", print)
    with closing(engine.start()) as mars:
        recording = {"jar_sha256": engine.info.jar_sha256, "answers": answers(mars)}
    RECORDING.write_text(json.dumps(recording, indent=0) + "\n", encoding="utf-8")
