"""Makes a private copy of an assignment, with other parameters and fresh cases."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.assignment.locate import ASSIGNMENT_FILE
from grader.assignment.provided import read_provided
from grader.language import Variants
from grader.mips.authoring.constants import with_constants
from grader.mips.authoring.examples import examples_sheet
from grader.mips.authoring.generate import generate_cases
from grader.mips.suite.load import functions_of, load_mips, plans_of, reference_of
from grader.mips.suite.model import MipsAssignment
from grader.mips.suite.parts import reference_oracle
from grader.mips.suite.schema import AssignmentFile
from grader.support.document import Document
from grader.support.errors import UsageError, suggest
from grader.support.files import files_at, write_files
from grader.support.plain_yaml import dump, schema_line
from grader.support.progress import Say
from grader.support.schema import validate
from grader.support.text import count, decode_text


class MipsVariants(Variants[MipsAssignment]):
    """The model solution and the starter get the new parameters too."""

    def can_vary(self, original: MipsAssignment) -> bool:
        """Only one file, with a reference in Python for every part."""
        is_plain = len(original.files) == 1 and not original.setting.provided
        return is_plain and all(part.is_by_reference for part in original.parts)

    def fill(
        self, draft: Path, original: MipsAssignment, settings: Sequence[str], seed: str, say: Say
    ) -> None:
        """A part without a strategy keeps its cases."""
        _fill_as_variant(draft, original, settings, seed, say)


def _fill_as_variant(
    draft: Path, source: MipsAssignment, settings: Sequence[str], seed: str, say: Say
) -> None:
    assert source.reference
    name, original = draft.name, Document(source.folder / ASSIGNMENT_FILE)
    file = validate(original, AssignmentFile)
    values = _values(file, settings)
    folder = draft / "cases" / name
    strategies = source.reference.strategies() if source.reference.has_strategies else {}
    if kept := [part.id for part in source.parts if part.id not in strategies]:
        say(f"The cases of {', '.join(kept)} are copied, because the reference has no strategy for them.")
        shutil.copytree(source.folder, folder)
    write_files(draft / "reference" / name, files_at(source.reference.folder))

    data = _variant_data(original, name, values)
    data |= _write_programs(draft, source, values, say)
    data["parts"] = data.pop("parts")  # the longest key reads best at the end
    write_files(folder, {ASSIGNMENT_FILE: (schema_line("assignment") + dump(data)).encode()})

    _write_fresh_cases(folder, bool(strategies), seed, say)
    variant = load_mips(Document(folder / ASSIGNMENT_FILE))
    facts = [f"{file.parameters[key].says or key}: {value}" for key, value in values.items()]
    write_files(draft, {"examples.md": examples_sheet(variant.title, facts, variant.parts, every_case=False)})


def _variant_data(original: Document, name: str, values: Mapping[str, int]) -> dict[str, Any]:
    """What the variant's assignment.yaml holds, apart from the paths of its two programs."""
    data = {key: value for key, value in original.data.items() if key not in ("model", "starter")}
    data |= {"name": name, "reference": name, "release_hidden": False}
    for key, value in values.items():
        data["parameters"][key]["value"] = value
    return data


def _write_programs(
    draft: Path, source: MipsAssignment, values: Mapping[str, int], say: Say
) -> dict[str, str]:
    """Write the model solution and the starter. Returns their paths, by their keys in assignment.yaml."""
    model_path = f"submissions/{draft.name}/model-solution/{source.submission}"
    starter_path = f"submissions/{draft.name}/blank-starter/{source.submission}"
    model = _text(source.model, source.submission)
    starter = _text(source.starter, source.submission) or _blank_starter(source, values)
    if model:
        write_files(draft, {model_path: with_constants(model, values, str(source.model)).encode()})
    write_files(draft, {starter_path: with_constants(starter, values, str(source.starter)).encode()})
    if not model:
        say(f"No model solution came with {source.name}. Put yours at {model_path}.")
    return {"model": model_path, "starter": starter_path}


def _write_fresh_cases(folder: Path, has_strategies: bool, seed: str, say: Say) -> None:
    """The reference is loaded again, so that its rules and strategies see the new parameters."""
    document = Document(folder / ASSIGNMENT_FILE)
    file = validate(document, AssignmentFile)
    reference = reference_of(document, file)
    strategies = reference.strategies() if has_strategies else {}
    functions = functions_of(reference, file.all_settings.memory_map)
    for plan in plans_of(document, file, functions, read_provided(document, file)):
        part, oracle = plan.section, reference_oracle(plan)
        if not oracle or not part.cases or part.id not in strategies:
            continue
        made = generate_cases(oracle, strategies[part.id], folder, seed)
        write_files(folder, {part.cases: (schema_line("cases") + dump({"cases": made.cases})).encode()})
        lacks = "".join(
            f". None has ${result} = {code} ({meaning})" for (result, code), meaning in made.missing.items()
        )
        say(f"{part.id}: {count(len(made.cases), 'case')}{lacks}")


def _values(file: AssignmentFile, settings: Sequence[str]) -> dict[str, int]:
    values = {name: parameter.value for name, parameter in file.parameters.items()}
    for setting in settings:
        name, _, written = (word.strip() for word in setting.partition("="))
        if name not in values:
            raise UsageError(f"{file.name} has no parameter '{name}'. {suggest(name, values)}")
        try:
            values[name] = int(written)
        except ValueError:
            raise UsageError(
                f"--set {setting} needs a whole number, as in --set {name}={values[name]}"
            ) from None
        if problem := file.parameters[name].problem_with(values[name]):
            raise UsageError(f"{name} {problem}")
    return values


def _text(path: Path | None, name: str) -> str:
    return decode_text(files_at(path, name).get(name, b""))


def _blank_starter(source: MipsAssignment, values: Mapping[str, int]) -> str:
    lines = [f"# {source.title}: the starter. Fill in each function.", ""]
    lines += [*(f".eqv {name.upper()} {value}" for name, value in values.items()), "", ".text"]
    for part in sorted(source.parts, key=lambda part: part.label is not None):
        is_program = part.cases[0].signature.is_program
        lines += [
            "",
            f"{part.label or part.id}:",
            "    li $v0, 10\n    syscall" if is_program else "    jr $ra",
        ]
    return "\n".join(lines) + "\n"
