"""Makes an assignment from a model solution and a folder of tests."""

import codecs
import posixpath
import re
from collections.abc import Mapping
from typing import Any

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.samples import Sample, is_secret, named_in, new_id, samples_among
from grader.c.authoring.data_files import DataFiles
from grader.c.authoring.sorting import Sorted
from grader.c.source import is_makefile
from grader.c.tree import is_named_by_make, words_of
from grader.language import Adopted, Adoption
from grader.support.errors import UsageError
from grader.support.plain_yaml import dump, schema_line
from grader.support.schema import parse_identifier

_POINTS = 10
_USUAL_OUTPUT_BYTES = 65_536
_TIMES_THE_MODEL = 4
_MODEL = "submissions/{}/model-solution"
_ADVICE = """
# To check memory too, give a part `valgrind: true`. To build with the student's Makefile, add `make: true`.
# Output must match exactly. To let students word their own prompts, give a part `compare: prompts`.
# To grade a function by itself, declare it, and give it a part and a file of cases:
# declare: |
#   int total(const int values[count], int count);
"""


class CAdoption(Adoption):
    """There is a part for each driver, and for each of the model's programs that has inputs or no driver."""

    def adopt(self, name: str, model: Mapping[str, bytes], tests: Mapping[str, bytes]) -> Adopted:
        """Raises UsageError if nothing could be graded."""
        draft = _Draft(name, model, tests)
        return Adopted(draft.files(), draft.model_uses, draft.uses)


class _Draft:
    """It notes what becomes of each file, as it writes the parts and their cases."""

    def __init__(self, name: str, model: Mapping[str, bytes], tests: Mapping[str, bytes]) -> None:
        self._name, self._model, self._tests = name, model, tests
        self._sources = sources = Sorted(model, tests)
        self.uses = dict.fromkeys(sources.kept, "kept for the drivers alone")
        self.uses |= {path: f"left out, since {why}" for path, why in sources.left_out.items()}
        self.uses |= dict.fromkeys(sources.provided, "provided to every submission")
        self.model_uses = {
            path: "left out, since --tests provides it" for path in model if path.endswith((".c", ".h"))
        }
        for path in sources.model.code:
            self.model_uses[path] = f"the model solution. Students hand in their own {_base(path)}"
        self._beside = {path: tests[path] for path in sources.kept}
        self._part_ids, self._case_ids = {"assignment"}, set[str]()
        self._most_output = 0
        self._data = DataFiles(tests)
        self._make_words = words_of(data for path, data in model.items() if is_makefile(path))

    def files(self) -> dict[str, bytes]:
        samples = self._samples_by_subject()
        parts = [self._part(path, own) for path, own in samples.items()]
        programs = [path for path in samples if path not in self._sources.drivers]
        if len(submission := self._submission(programs)) == 1:
            for part in parts:
                part.pop("file", None)
        home = _MODEL.format(self._name)
        settings = {"format": 1, "name": self._name, "language": "c", "model": home}
        settings |= {"submission": submission[0] if len(submission) == 1 else submission, **self._building()}
        text = f"{schema_line('c-assignment')}{dump(settings)}{_ADVICE}\n{dump({'parts': parts})}"
        beside = self._beside | {ASSIGNMENT_FILE: text.encode()}
        own = [path for path in self._model if path in self._sources.model.code or self._is_models_too(path)]
        files = {f"cases/{self._name}/{path}": data for path, data in beside.items()}
        return files | {f"{home}/{path}": self._model[path] for path in own}

    def _is_models_too(self, path: str) -> bool:
        included = {_base(include.name) for include in self._sources.model.includes}
        is_for_make = is_makefile(path) or is_named_by_make(_base(path), self._model[path], self._make_words)
        if path.endswith((".c", ".h")) or not (is_for_make or _base(path) in included):
            return False
        self.model_uses[path] = "kept with the model solution"
        return True

    def _submission(self, programs: list[str]) -> list[str]:
        """A program's other files are found by what it needs, so students may divide it as they like."""
        sources = self._sources
        tested = [path for driver in sources.drivers for path in sources.tested_by(driver)]
        names = list(dict.fromkeys(map(_base, (*programs, *tested))))
        names = names or [_base(path) for path in sources.model.code if path.endswith(".c")]
        for name in names:
            try:
                parse_identifier(name)
            except ValueError as error:
                raise UsageError(f"students could not hand in '{name}'. Rename it, and {error}") from None
        return names

    def _building(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"provided": self._sources.provided, "flags": [], "libraries": ["-lm"]}
        code = " ".join(map(self._sources.code_run_by, (*self._sources.drivers, *self._sources.programs)))
        if re.search(r"TEST_ASSERT\w*_DOUBLE", code):
            keys["flags"].append("-DUNITY_INCLUDE_DOUBLE")
        if "<pthread.h>" in code:
            keys["libraries"].append("-pthread")
        if (most := _TIMES_THE_MODEL * self._most_output) > _USUAL_OUTPUT_BYTES:
            keys["limits"] = {"output_bytes": most}
        return {key: value for key, value in keys.items() if value}

    def _samples_by_subject(self) -> dict[str, list[Sample]]:
        sources = self._sources
        subjects: dict[str, list[Sample]] = {path: [] for path in (*sources.drivers, *sources.programs)}
        names = ", ".join(_base(path).removesuffix(".c") for path in subjects)
        strays: list[str] = []
        for sample in samples_among(self._tests):
            if owner := self._owner_of(sample):
                subjects[owner].append(sample)
            else:
                strays += sample.files.values()
        advice = "Put its program's name in its own, or in its folder's"
        self.uses |= dict.fromkeys(strays, f"left out. {advice}")
        for path in sources.programs:
            needs_a_test = sources.reads_input(path) or (strays and sources.reads_arguments(path))
            if not subjects[path] and (sources.drivers or needs_a_test):
                self.model_uses[path] += ". No test is for its main"
                del subjects[path]
        if not subjects and strays and names:
            raise UsageError(f"cannot tell which program {strays[0]} is for. {advice}: one of {names}")
        if not subjects:
            raise UsageError(
                "nothing here tests the model solution. Give --tests a folder with a driver that calls its "
                "functions, or with inputs named as 1.in. To do without a driver, see `declare` in the manual"
            )
        return subjects

    def _owner_of(self, sample: Sample) -> str | None:
        sources = self._sources
        subjects = [*sources.drivers, *sources.programs]
        for path in sources.drivers:
            if path.removesuffix(".c") == sample.stem:
                return path
        stems = {path: _base(path).removesuffix(".c") for path in subjects}
        named = named_in(sample, stems.values())
        candidates = [path for path in subjects if stems[path] in named] or subjects
        reads = sources.reads_input if "stdin" in sample.files else sources.reads_arguments
        readers = list(filter(reads, candidates))
        programs = [path for path in readers or candidates if path in sources.programs]
        return next((paths[0] for paths in (candidates, readers, programs) if len(paths) == 1), None)

    def _part(self, path: str, samples: list[Sample]) -> dict[str, Any]:
        part_id = new_id(_base(path).removesuffix(".c"), self._part_ids)
        part: dict[str, Any] = {"id": part_id, "points": _POINTS}
        if units := self._sources.drivers.get(path):
            part["driver"] = path if len(units) == 1 else units
            if len(tested := self._sources.tested_by(path)) == 1:
                part["file"] = _base(tested[0])
            if is_secret(path):
                part["hidden"] = True
            self.uses |= dict.fromkeys(units, f"a part of the driver {path}")
            self.uses[path] = f"a {'hidden ' * is_secret(path)}driver, which is the part {part_id}"
            if not samples and "UnityMain" in self._sources.code_run_by(path):
                return self._with_cases(
                    part, [{"id": new_id(part_id, self._case_ids), "given": {"arguments": ["-v"]}}]
                )
        else:
            part["program"] = _base(path)
            self.model_uses[path] += f", and it is run whole as the part {part_id}"
        cases = [self._case(path, part_id, sample) for sample in samples or [Sample("")]]
        return self._with_cases(part, cases) if samples or "given" in cases[0] else part

    def _with_cases(self, part: dict[str, Any], cases: list[dict[str, Any]]) -> dict[str, Any]:
        name = f"{part['id']}.yaml"
        self._beside[name] = (schema_line("c-cases") + dump({"cases": cases})).encode()
        return part | {"cases": name}

    def _case(self, subject: str, part_id: str, sample: Sample) -> dict[str, Any]:
        case: dict[str, Any] = {"id": new_id(sample.stem or part_id, self._case_ids)}
        if is_secret(sample.stem):
            case["hidden"] = True
        stored = {}
        for role, path in sample.files.items():
            name = path if path.isascii() else f"{case['id']}.{role}"
            self._beside[name] = self._tests[path]
            stored[role] = {"exact" if _is_binary(self._tests[path]) else "file": name}
            kind = "hidden case" if "hidden" in case else "case"
            self.uses[path] = (
                f"the {'input' if role == 'stdin' else role} of the {kind} {case['id']} of {part_id}"
            )
        given: dict[str, Any] = {role: written for role, written in stored.items() if role != "output"}
        if files := self._files_named(subject, sample):
            given["files"] = files
        if given:
            case["given"] = given
        if "output" in stored:
            case["expect"] = {"output": stored["output"]}
            self._most_output = max(self._most_output, len(self._tests[sample.files["output"]]))
        return case

    def _files_named(self, subject: str, sample: Sample) -> dict[str, Any]:
        files = {}
        for name, path in self._data.named_by(self._sources.code_run_by(subject), subject, sample).items():
            files[name] = {"file": path}
            self._beside[path] = self._tests[path]
            self.uses.setdefault(path, "a file that runs can open")
        return files


def _is_binary(data: bytes) -> bool:
    """Text has a zero byte only in UTF-16, as PowerShell saves it."""
    return b"\0" in data and not data.startswith(codecs.BOM_UTF16_LE)


def _base(path: str) -> str:
    return posixpath.basename(path)
