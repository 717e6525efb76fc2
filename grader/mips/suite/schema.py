"""The shape of a MIPS assignment's files."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from grader.assignment.schema import CommonFile
from grader.mips.machine import FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS
from grader.mips.settings import DialectName, MemoryLayout, ReadChar, Settings
from grader.mips.tokens import DIRECTIVES
from grader.results.scoring import USUAL_COSTS
from grader.support.errors import suggest
from grader.support.output import COMPARISONS, is_comparison
from grader.support.schema import Count, Format, Identifier, Names, Points, Section, Share


def _register(written: str) -> str:
    if written not in REGISTER_NUMBERS:
        raise ValueError(f"'{written}' is not a register. {suggest(written, REGISTER_NUMBERS)}")
    return written


def _register_or_floats(written: str) -> str:
    return written if written == "$f*" or written in FLOAT_REGISTER_NUMBERS else _register(written)


def _is_spims(name: str, is_directive: bool) -> bool:
    from grader.mips.dialects.spim import forms, words

    return name in (words.DIRECTIVES if is_directive else forms.FORMS)


def _directive(written: str) -> str:
    if written.lower() not in DIRECTIVES and not _is_spims(written.lower(), is_directive=True):
        raise ValueError(f"'{written}' is not a directive. {suggest(written, sorted(DIRECTIVES))}")
    return written.lower()


def _label_pattern(written: str) -> str:
    if not re.fullmatch(r"[\w.$*]+", written):
        raise ValueError(
            f"'{written}' cannot match a label. Leave out the colon, and put commas between labels"
        )
    return written


def _instruction(written: str) -> str:
    from grader.mips.assembler.forms import FORMS

    if written.lower() not in FORMS and not _is_spims(written.lower(), is_directive=False):
        raise ValueError(f"'{written}' is not an instruction. {suggest(written, sorted(FORMS))}")
    return written.lower()


def _parameter_name(written: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", written):
        raise ValueError("a parameter's name has small letters, digits and underscores")
    return written


def _label(written: str) -> str:
    if not re.fullmatch(r"\w[\w.$-]{0,119}", written):
        raise ValueError("use up to 120 letters, digits, dots, hyphens and underscores")
    return written


Label = Annotated[str, AfterValidator(_label)]
Instruction = Annotated[str, AfterValidator(_instruction)]
Register = Annotated[str, AfterValidator(_register)]
AnyRegister = Annotated[str, AfterValidator(_register_or_floats)]
Service = Annotated[Count, Field(lt=256)]


class LimitsSection(Section):
    """How much one case may do before it is stopped, and fails."""

    instructions: Count = Field(
        default=1_000_000,
        ge=1,
        le=1_000_000_000,
        description="If it is not given, a case with keys or a stop may run at least 50,000,000.",
    )
    output_bytes: Count = Field(default=65_536, ge=0, le=16 * 1024 * 1024)


class SettingsSection(Section):
    """How the course has set up MARS. The defaults are those of its command line."""

    start_at_main: bool = Field(default=False, description="A program starts at `main`, if that is global.")
    main_may_return: bool = Field(default=False, description="A program may end with `jr $ra`.")
    assemble_all: bool = Field(
        default=False, description="Every source in its folder is a part of a program."
    )
    delayed_branching: bool = False
    memory: MemoryLayout = MemoryLayout.DEFAULT
    read_char: ReadChar = Field(default=ReadChar.LINE, description="What syscall 12 takes from the input.")


def _address(written: Any) -> int:
    if not isinstance(written, str) or not re.fullmatch(r"0[xX][0-9a-fA-F]{1,8}", written):
        raise ValueError("expected an address such as 0x10008000")
    return int(written, 16)


class BitmapSection(Section):
    """The display's memory, as a variable. Its size is the display's, divided by the unit's."""

    name: Identifier = Field(default="screen", description="What parts and cases call it.")
    width: Count
    height: Count
    base: Annotated[int, BeforeValidator(_address, json_schema_input_type=str | int)]


class RegionSection(Section):
    """A rectangle of a bitmap. The pixel at the top left is at x 0, y 0."""

    x: Count
    y: Count
    width: Count = Field(ge=1)
    height: Count = Field(ge=1)


class CostsSection(Section):
    """What breaking each convention costs, as a share of a part's points. It is charged once in a part."""

    stray_write: Share = Field(default=USUAL_COSTS["stray-write"], alias="stray-write")
    preserved_register: Share = Field(default=USUAL_COSTS["preserved-register"], alias="preserved-register")
    required_call: Share = Field(default=USUAL_COSTS["required-call"], alias="required-call")
    output: Share = USUAL_COSTS["output"]

    def by_kind(self) -> dict[str, Fraction]:
        """The shares, under the names that kinds of finding have."""
        return {field.alias or name: getattr(self, name) for name, field in type(self).model_fields.items()}


class AllowSection(Section):
    """For each kind that is given, everything else of that kind is banned."""

    instructions: list[Instruction] | None = None
    pseudo_instructions: list[Instruction] | None = None
    registers: list[AnyRegister] | None = None
    syscalls: list[Service] | None = None


class RuleSection(Section):
    """A rule about the student's source. It bans what it lists, and what `allow` leaves out."""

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
        """How a value is out of bounds, in words that follow the parameter's name, or None."""
        if self.min is not None and value < self.min:
            return f"must be at least {self.min}, not {value}"
        if self.max is not None and value > self.max:
            return f"must be at most {self.max}, not {value}"
        return None


class RangeSection(Section):
    """The valid values of something that has several items."""

    each: str | None = Field(None, description="LOW..HIGH, or a regular expression for text.")
    length: str | None = Field(None, description="LOW..HIGH.")
    order: Literal["any", "ascending", "increasing", "distinct"] | None = None


def _range(written: Any) -> Any:
    return {"each": written} if isinstance(written, str) else written


def _comparison(words: list[str]) -> list[str]:
    for word in words:
        if not is_comparison(word) or word == "pattern":
            choices = [name for name in COMPARISONS if name != "pattern"]
            raise ValueError(f"'{word}' is no way to compare output. {suggest(word, choices)}")
    if words and not is_comparison(" ".join(words)):
        raise ValueError("exact and ignore cannot be combined with anything. Keep one")
    return words


Range = Annotated[RangeSection, BeforeValidator(_range, json_schema_input_type=RangeSection | str)]


class PartSection(Section):
    """One function, program or driver that is graded, with its points and its file of cases."""

    id: Label = Field(description="Its name in reports, and that of its function.")
    points: Points = Field(gt=0, le=1_000_000)
    cases: str | None = Field(None, description="Its file of cases. A driver needs none.")
    function: str | None = Field(None, description="The function, if that is not called as the part is.")
    file: str | None = Field(None, description="The student's file that has it, where there are several.")
    program: str | None = Field(None, description="The student's file that is run whole.")
    driver: str | None = Field(None, description="Staff's program that tests it, beside this file.")
    hidden: bool = Field(False, description="Hides all of its cases, and its driver.")
    changes: Names = Field([], description="The arguments and variables that it changes, which are judged.")
    may_change: Names = Field([], description="Those that it may leave holding anything.")
    calls: Names = Field([], description="The other functions that it must call.")
    replaces: Names = Field([], description="The student's labels that are to mean the driver's own.")
    libraries: Names = Field(
        [], description="Staff's files that are linked with its driver, and not provided."
    )
    compare: Annotated[Names, AfterValidator(_comparison)] = Field([], description="How output is compared.")
    start: str | None = Field(None, description="The label at which a program is called.")
    registers: dict[str, Register] = Field({}, description="Arguments that go in other registers.")
    stack_offset: Count | None = Field(None, lt=1024, multiple_of=4, description="Of the first on the stack.")
    ranges: dict[str, Range] = Field({}, description="The valid values of its inputs.")
    notes: list[Literal["start", "pitch", "duration", "instrument", "volume"]] = Field(
        [], description="What is judged of each MIDI note that it plays."
    )
    ending: Literal["same", "any"] = Field(
        "same", description="Whether a program with keys or a stop must end, or run on, as the model does."
    )
    only_runs: bool = Field(False, description="A program passes unless it crashes or reaches a limit.")


class AssignmentFile(CommonFile):
    """An assignment in MIPS: its parts, their points, and the rules that a submission must keep."""

    language: Literal["mips"] = "mips"
    dialect: DialectName = DialectName.MARS
    settings: SettingsSection = SettingsSection()
    reference: Identifier | None = Field(
        None, description="The package under reference/. Else `model` is run."
    )
    declare: str = Field("", description="The functions and variables, as C declares them.")
    bitmap: BitmapSection | None = None
    bundle: bool = Field(False, description="Set by `grader export student`.")
    parameters: dict[Annotated[str, AfterValidator(_parameter_name)], ParameterSection] = {}
    limits: LimitsSection = LimitsSection()
    heap: Literal["zeros", "garbage"] = Field("zeros", description="What memory from sbrk holds.")
    preserved_registers: list[Register] = [*(f"$s{number}" for number in range(8)), "$gp", "$sp", "$fp"]
    suspects: Literal["full", "brief", "off"] = Field(
        "full", description="`brief` names one line for a part, without the evidence."
    )
    costs: CostsSection = CostsSection()
    rules: list[RuleSection] = []
    parts: list[PartSection] = Field(min_length=1)

    @property
    def all_settings(self) -> Settings:
        """The dialect and `settings`, as one value."""
        return Settings(self.dialect, **dict(self.settings))


class CaseSection(Section):
    """One call or run. It gives the inputs, and the reference or the model says what is expected."""

    id: Identifier = Field(description="Unique in the assignment. It also seeds the garbage.")
    part: str | None = None
    about: str = Field(default="", description="Shown with a failure.")
    hidden: bool = False
    weight: Count = Field(default=1, ge=1, le=1000, description="Among the cases of its part.")
    given: dict[str, Any] = Field(
        default={}, description="Arguments and variables by name, stdin, files, keys and stop."
    )
    expect: dict[str, Any] = Field(default={}, description="Optional. The reference or the model must agree.")
    region: RegionSection | None = Field(
        default=None, description="The only part of a bitmap that is judged."
    )
    checker: str | None = Field(
        default=None, description="One of the reference's CHECKERS, to judge a bitmap."
    )


class CaseFile(Section):
    """The cases of one part. `defaults` gives the arguments that a case leaves out."""

    format: Format = "1"
    defaults: dict[str, Any] = {}
    cases: list[CaseSection] = Field(min_length=1)


class OwnCaseSection(CaseSection):
    """One call or run of your own. It names its part, and the reference works out what is expected."""

    part: str


class OwnCaseFile(Section):
    """Cases of your own, for `grader check --cases`. They may be for any of the parts."""

    format: Format = "1"
    cases: list[OwnCaseSection] = Field(min_length=1)
