"""The shape of assignment.yaml and of case files."""

import re
from fractions import Fraction
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)

from grader.mips.machine import FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS
from grader.mips.tokens import DIRECTIVES
from grader.support.document import Document, KeyPath
from grader.support.errors import suggest

FORMAT = 1


def parse_share(written: Any) -> Fraction:
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,6})?) ?%", written) if isinstance(written, str) else None
    if not match or Fraction(match[1]) > 100:
        raise ValueError("expected a percentage from 0% to 100%, such as 25%")
    return Fraction(match[1]) / 100


def parse_identifier(written: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,119}", written):
        raise ValueError("use up to 120 ASCII letters, digits, dots, hyphens and underscores")
    return written


def _register(written: str) -> str:
    if written not in REGISTER_NUMBERS:
        raise ValueError(f"'{written}' is not a register. {suggest(written, REGISTER_NUMBERS)}")
    return written


def _register_or_floats(written: str) -> str:
    return written if written == "$f*" or written in FLOAT_REGISTER_NUMBERS else _register(written)


def _directive(written: str) -> str:
    if written.lower() not in DIRECTIVES:
        raise ValueError(f"'{written}' is not a directive. {suggest(written, sorted(DIRECTIVES))}")
    return written.lower()


def _label_pattern(written: str) -> str:
    if not re.fullmatch(r"[\w.$*]+", written):
        raise ValueError(
            f"'{written}' cannot match a label. Leave out the colon, and put commas between labels"
        )
    return written


def plain_number(written: Any) -> Any:
    if not isinstance(written, str) or not re.fullmatch(r"(0|[1-9][0-9]{0,15})(\.[0-9]{1,2})?", written):
        raise ValueError("expected a plain number such as 1000 or 2.5, without separators or leading zeros")
    return written


def _instruction(written: str) -> str:
    from grader.mips.assembler.forms import FORMS

    if written.lower() not in FORMS:
        raise ValueError(f"'{written}' is not an instruction. {suggest(written, sorted(FORMS))}")
    return written.lower()


def _parameter_name(written: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", written):
        raise ValueError("a parameter's name has small letters, digits and underscores")
    return written


Format = Annotated[Literal["1"], WithJsonSchema({"enum": [1, "1"]})]
Instruction = Annotated[str, AfterValidator(_instruction)]
Share = Annotated[
    Fraction, PlainValidator(parse_share), WithJsonSchema({"type": "string", "pattern": "^[0-9.]+ ?%$"})
]
Count = Annotated[int, BeforeValidator(plain_number)]
Points = Annotated[float, BeforeValidator(plain_number)]
Identifier = Annotated[str, AfterValidator(parse_identifier)]
Register = Annotated[str, AfterValidator(_register)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class LimitsSection(Section):
    instructions: Count = Field(default=1_000_000, ge=1, le=1_000_000_000)
    output_bytes: Count = Field(default=65_536, ge=0, le=16 * 1024 * 1024)


class CostsSection(Section):
    """Each is a share of a part's points, charged once in that part."""

    stray_write: Share = Field(default=Fraction(1, 4), alias="stray-write")
    preserved_register: Share = Field(default=Fraction(1, 4), alias="preserved-register")
    required_call: Share = Field(default=Fraction(1, 4), alias="required-call")
    output: Share = Fraction(1, 10)


AnyRegister = Annotated[str, AfterValidator(_register_or_floats)]
Service = Annotated[Count, Field(lt=256)]


class AllowSection(Section):
    """For each kind that is given, everything else of that kind is banned."""

    instructions: list[Instruction] | None = None
    pseudo_instructions: list[Instruction] | None = None
    registers: list[AnyRegister] | None = None
    syscalls: list[Service] | None = None


class RuleSection(Section):
    """Bans what it lists."""

    id: Identifier
    says: str = Field(description="What a student who breaks it is told.")
    cost: Share = Field(description="A share of the total, charged once.")
    directives: list[Annotated[str, AfterValidator(_directive)]] = []
    labels: list[Annotated[str, AfterValidator(_label_pattern)]] = Field([], description="* is a wildcard.")
    registers: list[AnyRegister] = Field([], description="$f* is all of the float registers.")
    base_registers: list[Register] = []
    instructions: list[Instruction] = []
    pseudo_instructions: list[Instruction] = Field([], description="Only where MARS has to rewrite them.")
    syscalls: list[Service] = []
    allow: AllowSection = AllowSection()


class ParameterSection(Section):
    """A whole number that `grader init --from` can change."""

    value: int
    min: int | None = None
    max: int | None = None
    says: str = ""

    def problem_with(self, value: int) -> str | None:
        if self.min is not None and value < self.min:
            return f"must be at least {self.min}, not {value}"
        return (
            f"must be at most {self.max}, not {value}" if self.max is not None and value > self.max else None
        )


class PartSection(Section):
    id: str = Field(description="The name of its function in the reference.")
    points: Points = Field(gt=0, le=1_000_000)
    cases: str = Field(description="Its file of cases.")
    changes: list[str] = Field([], description="The arguments that it may change.")
    calls: list[str] = Field([], description="The other functions that it must call.")


class CriterionSection(Section):
    """For a marker."""

    id: Identifier
    says: str = ""
    levels: dict[str, Points] = {}
    points: Points | None = Field(
        default=None, description="In place of levels, with the assignment's scale."
    )
    evidence: list[str] = Field(default=[], description="Rules, and the reference's EVIDENCE.")


class CommonFile(Section):
    format: Format
    name: Identifier
    title: str = ""
    submission: Identifier = Field(description="The file that students hand in, or the one with main.")
    model: str | None = Field(None, description="A correct solution, from the course folder.")
    starter: str | None = Field(None, description="What students start from, from the course folder.")
    total_points: Points | None = Field(None, description="If given, the parts and rubric must add up to it.")
    release_hidden: bool = False
    rubric: list[CriterionSection] = []
    scale: dict[str, Share] = {
        "Poor": Fraction(0),
        "OK": Fraction(1, 2),
        "Good": Fraction(3, 4),
        "Great": Fraction(1),
    }
    crash_cap: Share | None = Field(None, description="The most for a part that crashes or does not stop.")
    unbuilt_cap: Share | None = Field(
        None, description="The most for work that does not compile or assemble."
    )
    late_per_day: Share | None = Field(None, description="The default for a policy's late.per_day.")


class AssignmentFile(CommonFile):
    language: Literal["mips"] = "mips"
    reference: Identifier = Field(description="The package under reference/.")
    bundle: bool = Field(False, description="Set by `grader export student`.")
    parameters: dict[Annotated[str, AfterValidator(_parameter_name)], ParameterSection] = {}
    limits: LimitsSection = LimitsSection()
    heap: Literal["zeros", "garbage"] = Field("zeros", description="What memory from sbrk holds.")
    preserved_registers: list[Register] = [*(f"$s{number}" for number in range(8)), "$gp", "$sp", "$fp"]
    costs: CostsSection = CostsSection()
    rules: list[RuleSection] = []
    parts: list[PartSection] = Field(min_length=1)


class CaseSection(Section):
    id: Identifier = Field(description="Unique in the assignment. It also seeds the garbage.")
    part: str | None = None
    about: str = Field(default="", description="Shown with a failure.")
    hidden: bool = False
    given: dict[str, Any] = Field(default={}, description="The arguments, by name.")
    expect: dict[str, Any] = Field(default={}, description="Optional. It must agree with the reference.")


class CaseFile(Section):
    format: Format = "1"
    defaults: dict[str, Any] = {}
    cases: list[CaseSection] = Field(min_length=1)


class OwnCaseSection(CaseSection):
    part: str


class OwnCaseFile(Section):
    format: Format = "1"
    cases: list[OwnCaseSection] = Field(min_length=1)


SectionType = TypeVar("SectionType", bound=Section)
_PLAIN_WORDS = {
    "model_type": "expected keys with values (`key: value`)",
    "dict_type": "expected keys with values (`key: value`)",
    "list_type": "expected a list (`[a, b]`, or lines that start with `- `)",
    "string_type": "expected plain text",
    "too_short": "the list is empty",
}


def validate(document: Document, model: type[SectionType]) -> SectionType:
    stated = document.data.get("format") if isinstance(document.data, dict) else None
    if isinstance(stated, str) and re.fullmatch(r"[0-9]{1,9}", stated) and int(stated) > FORMAT:
        raise document.error(["format"], f"format {stated} is newer than this grader. Upgrade mars-grader")
    try:
        return model.model_validate(document.data)
    except ValidationError as failure:
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
    keys = error["loc"]
    name = next((key for key in reversed(keys) if isinstance(key, str) and key != "[key]"), "the file")
    if error["type"] == "extra_forbidden":
        message = f"unknown key '{name}'. {suggest(name, _keys_at(model, keys[:-1]))}"
    elif error["type"] == "missing":
        message = f"'{name}' is missing"
    else:
        said = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
        message = f"{name}: {_PLAIN_WORDS.get(error['type'], said)}"
    raise document.error(keys, message)


def _keys_at(model: Any, keys: KeyPath) -> list[str]:
    for key in keys:
        model = get_args(model)[-1] if get_origin(model) else model.model_fields[key].annotation
        if isinstance(model, UnionType):  # an optional section
            model = get_args(model)[0]
    return [field.alias or name for name, field in model.model_fields.items()]
