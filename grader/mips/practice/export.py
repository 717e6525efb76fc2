"""Writes one case as a program for the stock MARS window."""

import os
import struct
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.intake.submission import Sources
from grader.layout.files import File, file_name
from grader.layout.numbers import Float, Word
from grader.layout.raw import as_word
from grader.mips import machine
from grader.mips.built import Built
from grader.mips.engines.builtin import BuiltinWorker
from grader.mips.job import Program
from grader.mips.machine import PAGE_BYTES, REGISTER_NAMES
from grader.mips.memory_map import DEFAULT
from grader.mips.names import names_in, renamed, without_exports
from grader.mips.suite.call import Call, prepare_call
from grader.mips.suite.model import Conditions, MipsCase
from grader.mips.suite.signature import RESULT_REGISTERS
from grader.results.model import Finding, Kind
from grader.support.errors import UsageError
from grader.support.files import write_file
from grader.support.text import printable
from grader.support.words import signed

_MARK = "# Written by grader check --export, which may replace it."
COPY_NAME = "your_code.asm"
_COPY_NOTE = (
    "# Your code as it is graded, with the files that it needs. Edit your own file, and export again."
)
_DRIVER_DATA = DEFAULT.data.stop - 0x8000  # in the spare page above the case's data
_MOST_STACK_PAGES = 64
_WORDS_ON_A_LINE = 8


def export_case(
    built: Built, case: MipsCase, sources: Sources, findings: Sequence[Finding], folder: Path
) -> Path:
    """Every label that it adds starts with two underscores, and every address is the one used in grading."""
    call, program = built.call(case), built.program
    assert isinstance(call, Call) and program
    shown = [finding for finding in findings if finding.kind is not Kind.HINT]
    driver = _Driver(call, built.judge.conditions.preserved_registers, shown, folder)
    files = dict(call.job.files)
    if all(built.is_own(origin) for origin in program.units[0].origins) and len(program.units) == 1:
        top = sources.main.parents[sources.name.count("/")]
        own = sources.file_for(built.build.files[0])
        included = _path_from(folder, sources.main if own == sources.name else top / str(own))
    else:
        included = COPY_NAME
        files[COPY_NAME] = "\n".join([_MARK, _COPY_NOTE, *_as_one_file(program), ""]).encode()
    main = "\n".join(driver.main(included))
    data = "\n".join(
        [
            _MARK,
            *_case_data(call, built.judge.conditions, _stack_pages(call, program)),
            *driver.variables,
            *driver.data,
        ]
    )
    files |= {"main.asm": main.encode() + b"\n", "case_data.asm": data.encode() + b"\n"}
    for name, content in files.items():
        path = folder / name
        if path.exists() and path.read_bytes() != content and not _is_ours(path):
            raise UsageError(f"{path} exists, and is not from an earlier export. Choose another folder")
    for name, content in files.items():
        write_file(folder / name, content)
    return folder / "main.asm"


def _as_one_file(program: Program) -> Iterator[str]:
    """A label that is private to a later file is renamed if an earlier one has it too."""
    taken: set[str] = set()
    for number, unit in enumerate(program.units):
        names = names_in(unit.lines)
        clashes = {name: f"file{number}.{name}" for name in names.defined & taken}
        yield ".text"
        yield from (without_exports(renamed(line, clashes), names.exported) for line in unit.lines)
        taken |= names.defined


def _is_ours(path: Path) -> bool:
    """A data file has no room for the mark, so the main file vouches for it."""
    main = path if path.suffix == ".asm" else path.with_name("main.asm")
    return (
        main.is_file()
        and _MARK.encode() in (text := main.read_bytes())
        and (main == path or path.name.encode() in text)
    )


def _path_from(folder: Path, source: Path) -> str:
    with suppress(ValueError):  # on Windows, when they are on different drives
        return Path(os.path.relpath(source.resolve(), folder.resolve())).as_posix()
    return source.resolve().as_posix()


class _Driver:
    def __init__(
        self, call: Call, preserved: Sequence[int], findings: Sequence[Finding], folder: Path
    ) -> None:
        self.data = ["", "# What main.asm prints, and room for the registers.", f".data 0x{_DRIVER_DATA:08x}"]
        self.data += [f"__{name[1:]}: .word 0" for name in REGISTER_NAMES[machine.V0 :]]
        self.variables = [
            "",
            "# What the variables are set to.",
            f".kdata 0x{DEFAULT.kernel_data.start + 0x200000:08x}",
        ]
        self._call, self._preserved, self._findings, self._folder = call, preserved, findings, folder

    def main(self, source: str) -> Iterator[str]:
        case = self._call.case
        yield from (_MARK, f"# The case {case.id}. When it was checked:")
        outcome = [f"{finding.kind.value}: {finding.message}" for finding in self._findings]
        for line in outcome or ["it passed"]:
            yield from textwrap.wrap(line, 100, initial_indent="#   ", subsequent_indent="#     ")
        yield "# Assemble this file alone, set a breakpoint on the jal below, run to it, and step."
        if typed := case.stdin.decode().splitlines():
            yield from ("# When it asks for input, type:", *(f"#   {printable(line)}" for line in typed))
        yield from ('.include "case_data.asm"', "", ".text", *self._set_variables(), *self._set_registers())
        yield from (
            f"    jal {case.signature.name}",
            "    nop",
            "",
            *self._show_outcome(),
            "    li $v0, 10",
            "    syscall",
            "",
        )
        yield from (f".data 0x{DEFAULT.static_start:08x}", ".text", f'.include "{source}"')

    def _set_variables(self) -> Iterator[str]:
        """They are copied, and found by their labels, so that an edit may move them."""
        image, variables = self._call.image, self._call.case.signature.variables
        for number, block in enumerate(image.variables):
            if not block.length or block.place in self._call.case.watched:
                continue
            data = image.variable_bytes(block)
            words = struct.unpack(f"<{block.size}I", data.ljust(4 * block.size, b"\0"))
            self.variables += [".align 2", f"__given_{number}:", *_words(words)]
            place = block.place if variables[block.place].address is None else f"0x{block.address:08x}"
            yield from (f"    # Set {block.place}.", f"    la $t0, {place}", f"    la $t1, __given_{number}")
            # MARS cannot store to the very last byte of memory by itself.
            step, unit = (1, "b") if block.alignment < 4 else (4, "w")
            yield from (f"    li $t2, {block.length}", f"__copy_{number}:")
            yield from (f"    l{unit} $t3, ($t1)", f"    s{unit} $t3, ($t0)")
            yield from (f"    addiu $t0, $t0, {step}", f"    addiu $t1, $t1, {step}")
            yield from (f"    addiu $t2, $t2, -{step}", f"    bnez $t2, __copy_{number}", "    nop")

    def _set_registers(self) -> Iterator[str]:
        registers, case = self._call.job.registers, self._call.case
        yield "    # Garbage in every register but the arguments, as when grading."
        for number, move in ((machine.HI, "mthi"), (machine.LO, "mtlo")):
            yield from (f"    li $v0, 0x{registers[number]:08x}", f"    {move} $v0")
        for number, word in enumerate(self._call.job.floats):
            yield from (f"    li $v0, 0x{word:08x}", f"    mtc1 $v0, $f{number}")
        layouts = case.signature.arguments
        arguments = {number: (name, layouts[name]) for name, number in case.signature.homes.registers.items()}
        for number in range(machine.V0, machine.RA):
            if number not in arguments:
                yield f"    li {REGISTER_NAMES[number]}, 0x{registers[number]:08x}"
        for number, (name, layout) in arguments.items():
            file = file_name(case.given[name]) if isinstance(layout, File) else None
            # MARS looks for a relative name in the folder that it was started from, which could be any.
            if (
                file in self._call.job.files
                and (path := (self._folder / str(file)).resolve().as_posix()).isascii()
            ):
                yield f"    la {REGISTER_NAMES[number]}, {self._string(path)}  # {name}: {file}"
            else:
                advice = f": start MARS in this folder, for {file}" if file else ""
                yield f"    li {REGISTER_NAMES[number]}, 0x{registers[number]:08x}  # {name}{advice}"

    def _show_outcome(self) -> Iterator[str]:
        case, registers = self._call.case, self._call.job.registers
        results = [f"${name}" for name in ("v0", "v1") if name in case.signature.results]
        preserved = [REGISTER_NAMES[number] for number in self._preserved]
        yield from (f"    sw {name}, __{name[1:]}" for name in [*results, *preserved])
        for name, layout in case.signature.results.items():
            if name not in RESULT_REGISTERS:
                continue
            if isinstance(layout, Float):
                yield from (
                    *self._print("\n$f0 is "),
                    "    mov.d $f12, $f0",
                    f"    li $v0, {layout.width // 4 + 1}",
                )
                yield from (
                    "    syscall",
                    *self._print(f", and should be {layout.cell(as_word(case.returns[name])).text}"),
                )
                continue
            expected = (
                f", and should be {signed(as_word(case.returns[name]))}" if isinstance(layout, Word) else ""
            )
            yield from self._print(f"\n${name} is ", f"__{name}", 1, expected)
        for number, name in zip(self._preserved, preserved, strict=True):
            yield from (
                f"    lw $t0, __{name[1:]}",
                f"    beq $t0, {signed(registers[number])}, __kept_{name[1:]}",
                "    nop",
            )
            yield from (*self._print(f"\n{name} was not preserved"), f"__kept_{name[1:]}:")
        for finding in self._findings:
            if finding.address is not None:
                lead = f"\nWhen checked: {finding.message}\n  That word, at 0x{finding.address:08x}, is now "
                yield from self._print(lead, f"0x{finding.address:08x}", 34)
        yield from self._print(f"\n{case.signature.name} returned.\n")

    def _print(self, lead: str, word_at: str = "", service: int = 0, tail: str = "") -> Iterator[str]:
        yield from (f"    la $a0, {self._string(lead)}", "    li $v0, 4", "    syscall")
        if word_at:
            yield from (f"    lw $a0, {word_at}", f"    li $v0, {service}", "    syscall")
        if tail:
            yield from self._print(tail)

    def _string(self, text: str) -> str:
        plain = (
            text.encode("ascii", "replace")
            .decode()
            .replace("\\", "/")
            .replace('"', '\\"')
            .replace("\n", "\\n")
        )
        self.data.append(f'__text_{len(self.data)}: .asciiz "{plain}"')
        return f"__text_{len(self.data) - 1}"


def _stack_pages(call: Call, program: Program) -> list[int]:
    """The whole stack would make MARS crawl, so only the pages that this run touches get their garbage."""
    worker = BuiltinWorker()
    touched = {DEFAULT.stack_pointer, DEFAULT.stack_pointer + 4}
    if call.job.entry in worker.assemble(program).functions:
        next(worker.run([call.job]))
        touched |= {address for address in worker.machine.memory.pages if address in DEFAULT.stack}
    return sorted({address - address % PAGE_BYTES for address in touched})[-_MOST_STACK_PAGES:]


def _case_data(call: Call, conditions: Conditions, stack_pages: Sequence[int]) -> Iterator[str]:
    image = call.image
    yield from ("# The arguments, scattered in garbage as when grading.", f".data 0x{image.start:08x}")
    position = 0
    for block in image.blocks:
        start = (block.address - image.start) // 4
        yield from _words(image.words[position:start])
        position = start + block.size
        yield from (
            f"{line}  # 0x{block.address:08x}: {block.place}" for line in _words(image.words[start:position])
        )
    yield from _words(image.words[position:])
    garbage = {
        address: data
        for address, data in prepare_call(call.case, conditions).job.memory.items()
        if address != image.start
    }
    for address, data in (dict.fromkeys(stack_pages, call.job.stack_page) | garbage).items():
        yield from (
            "",
            "# A stack argument." if len(data) == 4 else "# Garbage.",
            f".data 0x{address:08x}",
            *_words(struct.unpack(f"<{len(data) // 4}I", data)),
        )


def _words(words: Sequence[int]) -> Iterator[str]:
    for start in range(0, len(words), _WORDS_ON_A_LINE):
        yield ".word " + " ".join(f"0x{word:08x}" for word in words[start : start + _WORDS_ON_A_LINE])
