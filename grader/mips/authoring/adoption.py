"""Makes an assignment from a model solution and a folder of tests."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.samples import Sample, is_secret, new_id, samples_among
from grader.language import Adopted, Adoption
from grader.mips.authoring.matching import owner_of
from grader.mips.authoring.sorting import sort_sources
from grader.mips.authoring.source import Source
from grader.mips.authoring.trial import Materials, Subject, Trial, data_files
from grader.mips.job import Limits
from grader.mips.staff import by_name
from grader.support.errors import UsageError
from grader.support.plain_yaml import dump, schema_line

_POINTS = 10
_TIMES_THE_MODEL = 10
"""How much more than the model solution a slower one may need."""
_ADVICE = """
# To grade a function by itself, declare it as C would, and give it a part and a file of cases:
# declare: |
#   int total(int values[count], int count);
"""


class MipsAdoption(Adoption):
    """There is a part for each driver, and for each of the model's programs that can be run."""

    def adopt(self, name: str, model: Mapping[str, bytes], tests: Mapping[str, bytes]) -> Adopted:
        """Raises UsageError if nothing could be graded."""
        draft = _Draft(name, model, tests)
        return Adopted(draft.files(), draft.model_uses, draft.unclear | draft.uses)


class _Draft:
    """It notes what becomes of each file, as it writes the parts and their cases."""

    def __init__(self, name: str, model: Mapping[str, bytes], tests: Mapping[str, bytes]) -> None:
        self._name, self._tests = name, tests
        self._sources = sources = sort_sources(model, tests)
        self._materials = Materials(model, tests, sources)
        self.uses: dict[str, str] = {}
        self.unclear: dict[str, str] = {}
        """What to say of a data file that shares its name, unless another case has a use for it."""
        self.model_uses = {one.path: _use_in_model(one, tests) for one in sources.model}
        self._beside: dict[str, bytes] = {}
        self._part_ids, self._case_ids = {"assignment"}, set[str]()
        self._trials: list[Trial] = []

    def files(self) -> dict[str, bytes]:
        subjects = self._subjects()
        self._place_sources([subject for subject in subjects if subject.is_driver])
        parts = [self._part(subject, new_id(subject.stem, self._part_ids)) for subject in subjects]
        settings = {"format": 1, "name": self._name, **self._materials.settings, **_limits_for(self._trials)}
        text = f"{schema_line('assignment')}{dump(settings)}{_ADVICE}\n{dump({'parts': parts})}"
        beside = self._beside | {ASSIGNMENT_FILE: text.encode()}
        return {
            f"cases/{self._name}/{path}": data for path, data in beside.items()
        } | self._materials.model_files()

    def _place_sources(self, drivers: Sequence[Subject]) -> None:
        sources = self._sources
        public = [driver.source for driver in drivers if not driver.is_hidden]
        sources.withhold(public, hidden=[driver.source for driver in drivers if driver.is_hidden])
        self.uses |= {path: f"left out, since {why}" for path, why in sources.left_out.items()}
        self.uses |= {source.path: "provided to every submission" for source in sources.provided}
        self.uses |= {source.path: "kept for the drivers alone" for source in sources.secret}
        for source in (*sources.provided, *sources.drivers, *sources.secret):
            self._beside[source.path] = self._tests[source.path]

    def _subjects(self) -> list[Subject]:
        sources = self._sources
        drivers = [Subject(source, is_driver=True) for source in sources.drivers]
        programs = [Subject(source, is_driver=False) for source in sources.programs]
        for sample in samples_among(self._tests):
            if owner := owner_of(sample, [*drivers, *programs], self._materials):
                owner.samples.append(sample)
            else:
                advice = "left out. Put its program's name in its own, or in its folder's"
                self.uses |= dict.fromkeys(sample.files.values(), advice)
        driven = [file for driver in sources.drivers for file in sources.driven_by(driver)]
        subjects = [driver for driver in drivers if self._judges_anything(driver)]
        subjects += [
            one for one in programs if one.samples or (one.source not in driven and self._prints(one))
        ]
        if not subjects and drivers:
            silent = ", ".join(driver.source.path for driver in drivers)
            raise UsageError(
                f"the model solution prints nothing under {silent}, so any work would pass. "
                "Have a driver print what the functions do. Or write assignment.yaml yourself: "
                "`declare` a variable of the driver's, and list it under its part's `changes`"
            )
        if not subjects:
            raise UsageError(
                "nothing here tests the model solution. Give --tests a folder with drivers that print what "
                "it does, or with inputs named as 1.in. To do without a driver, see `declare` in the manual"
            )
        return subjects

    def _prints(self, program: Subject) -> bool:
        """One that no test is for is still a part if it prints by itself."""
        if self._materials.run(program, Sample("")).output:
            return True
        self.model_uses[program.source.path] += (
            ". No test is for it, and by itself it fails or prints nothing"
        )
        return False

    def _judges_anything(self, driver: Subject) -> bool:
        trials = [self._materials.run(driver, sample) for sample in driver.samples or [Sample("")]]
        if any(trial.output or not trial.is_toothless for trial in trials):
            return True
        advice = "To use it, `declare` a variable of its, and give it a part that has that under `changes`"
        self.uses[driver.source.path] = f"no part, since it prints nothing, so any work would pass. {advice}"
        return False

    def _part(self, subject: Subject, part_id: str) -> dict[str, Any]:
        path, samples = subject.source.path, subject.samples or [Sample("")]
        trials = [self._materials.run(subject, sample) for sample in samples]
        self._trials += trials
        start = next((trial.start for trial in trials if trial.start), None)
        part = {"id": part_id, "points": _POINTS, **self._materials.keys(subject, start)}
        if not subject.is_driver:
            self.model_uses[path] += f", and it is run whole as the part {part_id}"
        elif subject.is_hidden:
            part["hidden"] = True
            self.uses[path] = f"a hidden driver, which is the part {part_id}"
        else:
            self.uses[path] = f"a driver, which is the part {part_id}"
        if all(trial.is_toothless for trial in trials):
            self.uses[path] += ". Functions that do nothing pass it too"

        cases = [self._case(subject, part_id, *pair) for pair in zip(samples, trials, strict=True)]
        if subject.samples or "given" in cases[0]:
            part["cases"] = f"{part_id}.yaml"
            self._beside[part["cases"]] = (schema_line("cases") + dump({"cases": cases})).encode()
        return part

    def _case(self, subject: Subject, part_id: str, sample: Sample, trial: Trial) -> dict[str, Any]:
        case: dict[str, Any] = {"id": new_id(sample.stem or part_id, self._case_ids)}
        if is_secret(sample.stem):
            case["hidden"] = True
        if given := self._materials.given(subject, sample):
            case["given"] = given
        for name, paths in self._materials.files_named(subject, sample).items():
            if len(paths) > 1:
                self.unclear |= dict.fromkeys(
                    paths,
                    f"left out, since {part_id} names {name}, which could be {' or '.join(paths)}. "
                    "Keep one, or put it in the folder of its test",
                )
        for path in data_files(given):
            self._beside[path] = self._tests[path]
            self.uses.setdefault(path, "a file that runs can open")
        for role, path in sample.files.items():
            self._beside[path] = self._tests[path]
            kind = "hidden case" if "hidden" in case else "case"
            self.uses[path] = (
                f"the {'input' if role == 'stdin' else role} of the {kind} {case['id']} of {part_id}"
            )
        if path := sample.files.get("output", ""):
            case["expect"] = {"output": {"file": path}}
            written = self._materials.text(sample, "output")
            if (tidied := trial.tidied(written)) != written:
                self._beside[path] = tidied.encode()
                self.uses[path] += ", without what MARS or an editor added at its ends"
        return case


def _use_in_model(source: Source, tests: Collection[str]) -> str:
    use = f"the model solution. Students hand in {source.name}"
    if by_name(source.path, tests):
        use += " (if it is staff's instead, keep it only under --tests)"
    return use


def _limits_for(trials: Sequence[Trial]) -> dict[str, Any]:
    """Only those that must be higher than usual, each rounded up to a multiple of the usual one."""
    usual, limits = Limits(), {}
    needs = {
        "instructions": max(trial.instructions for trial in trials),
        "output_bytes": max(len(trial.output.encode()) for trial in trials),
    }
    for name, need in needs.items():
        unit = getattr(usual, name)
        if (times := math.ceil(_TIMES_THE_MODEL * need / unit)) > 1:
            limits[name] = times * unit
    return {"limits": limits} if limits else {}
