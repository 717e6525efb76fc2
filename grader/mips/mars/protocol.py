"""The messages between the grader and runner/: a length, then little-endian words and sized byte strings."""

import re
import struct
from collections.abc import Sequence
from enum import IntEnum

from grader.mips.engines.worker import Host, Watcher
from grader.mips.job import (
    Assembly,
    AssemblyProblem,
    Cause,
    Dump,
    Ending,
    Fault,
    Job,
    Note,
    Program,
    Read,
    Store,
    calls_among,
    landmarks_among,
)
from grader.mips.machine import REGISTER_COUNT, RETURN_ADDRESS
from grader.mips.script import Script
from grader.mips.settings import MemoryLayout, ReadChar
from grader.support.location import Location
from grader.support.words import WORD_MASK

_ASSEMBLE, _RUN, _RUN_ATTACHED = 1, 2, 3
_CONFIGURATIONS = {
    MemoryLayout.DEFAULT: "Default",
    MemoryLayout.DATA_AT_ZERO: "CompactDataAtZero",
    MemoryLayout.TEXT_AT_ZERO: "CompactTextAtZero",
}
# Matched against the runner's text, which for MARS's own faults starts with the MIPS cause code.
_CAUSES = (
    ("^bad jump", Cause.BAD_JUMP),
    ("^interrupt", Cause.INTERRUPT),
    ("^4 .*aligned", Cause.UNALIGNED_LOAD),
    ("^5 .*aligned", Cause.UNALIGNED_STORE),
    ("^4 .*(address|text segment)", Cause.BAD_LOAD),
    ("^5 .*(address|text segment)", Cause.BAD_STORE),
    ("overflow", Cause.OVERFLOW),
    ("break instruction", Cause.BREAK),
    ("trap$", Cause.TRAP),
    ("even-numbered", Cause.ODD_FLOAT_REGISTER),
    ("unimplemented syscall", Cause.UNKNOWN_SYSCALL),
    ("syscall", Cause.FAILED_SYSCALL),
)


class ReplyKind(IntEnum):
    """The first word of every reply. The runner has the same numbers."""

    READY = 1
    ASSEMBLY = 2
    DUMP = 3
    OUT_OF_TIME = 4
    QUESTION = 5


class Reply:
    """One message from the runner, read field by field."""

    def __init__(self, body: bytes) -> None:
        self._body = body
        self._position = 0
        self.kind = self.word()

    def words(self, count: int) -> tuple[int, ...]:
        """The next `count` words, unsigned."""
        words = struct.unpack_from(f"<{count}I", self._body, self._position)
        self._position += 4 * count
        return words

    def word(self) -> int:
        """The next word, unsigned."""
        return self.words(1)[0]

    def double_word(self) -> int:
        """The next two words, as one unsigned number."""
        low, high = self.words(2)
        return high << 32 | low

    def data(self) -> bytes:
        """The next byte string, which has its length in front."""
        size = self.word()
        self._position += size
        return self._body[self._position - size : self._position]

    def text(self) -> str:
        """The next byte string, as UTF-8. Bytes that are not valid are replaced."""
        return self.data().decode("utf-8", errors="replace")


def _words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def _sized(data: bytes) -> bytes:
    return _words(len(data)) + data


def _double_word(value: int) -> bytes:
    return struct.pack("<Q", value)


def _script(script: Script | None) -> bytes:
    if script is None:
        return _words(False)
    keys = [word for key in script.keys or () for word in (key.code, *key.when)]
    return _words(True, script.keys is not None) + _sized(_words(*keys)) + _sized(_words(*script.stop or ()))


def answer_question(question: Reply, host: Host, watcher: Watcher | None) -> bytes | None:
    """Does what an attached run asks of its host. Gives the answer, if the runner waits for one."""
    match question.text():
        case "read":
            return _sized(_sized(host.read(question.word())))
        case "read_file":
            data = host.read_file(question.text())
            return _sized(_words(data is not None) + _sized(data or b""))
        case "open_for_writing":
            return _sized(_words(host.open_for_writing(question.text(), bool(question.word()))))
        case "append_to_file":
            host.append_to_file(question.text(), question.data())
        case "now":
            return _sized(_double_word(host.now()))
        case "sleep":
            host.sleep(question.word())
            return _sized(b"")
        case "write":
            host.write(question.word(), question.data())
        case "show" if watcher:
            watcher(question.word(), question.double_word(), question.data())
    return None


class Codec:
    """Writes the requests about one program, and reads the replies to them."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._origins = [origin for unit in program.units for origin in unit.origins]

    def assemble_request(self, cpu_seconds: int) -> bytes:
        """It carries the source itself, so that MARS reads no file of the student's."""
        units, functions = self._program.units, self._program.functions
        settings = self._program.settings
        fields = [_words(_ASSEMBLE, cpu_seconds), _sized(_CONFIGURATIONS[settings.memory].encode())]
        fields += [
            _words(settings.delayed_branching, settings.start_at_main, settings.read_char is ReadChar.KEY),
            _words(len(units)),
        ]
        fields += [_sized("\n".join(unit.lines).encode()) for unit in units]
        fields += [_words(len(functions)), *(_sized(name.encode()) for name in functions)]
        return _sized(b"".join(fields))

    def run_request(self, jobs: Sequence[Job], cpu_seconds: int) -> bytes:
        """The runner sends a reply for each job, and allows each one `cpu_seconds`."""
        return _sized(b"".join([_words(_RUN, cpu_seconds, len(jobs)), *map(self._job, jobs)]))

    def attached_request(self, job: Job) -> bytes:
        """It has no limit on time. The runner may ask questions before it sends the dump."""
        return _sized(_words(_RUN_ATTACHED, 0) + self._job(job))

    def _job(self, job: Job) -> bytes:
        entry = WORD_MASK if job.entry is None else self._program.functions.index(job.entry)
        fields = [
            _words(entry, job.is_call, RETURN_ADDRESS),
            _double_word(job.limits.instructions),
            _double_word(job.limits.syscall_bytes),
        ]
        fields.append(_words(job.limits.output_bytes, job.heap_end, job.scratch.start, len(job.scratch)))
        fields += [_sized(_words(*job.registers)), _sized(job.stack_page), _words(len(job.memory))]
        for address, data in job.memory.items():
            fields += [_words(address, len(data)), data]
        fields.append(_words(len(job.files)))
        for name, data in job.files.items():
            fields += [_sized(name.encode()), _sized(data)]
        fields += [_sized(job.stdin), _sized(_words(*job.floats))]
        return b"".join([*fields, _script(job.script), _words(job.screen.start, len(job.screen))])

    def assembly(self, reply: Reply) -> Assembly:
        """Read an ASSEMBLY reply. A crash of MARS's assembler becomes an error in the program."""
        if breakdown := reply.text():
            message = (
                f"the program crashes MARS's assembler ({breakdown}). "
                "Look for .eqv names or macros that refer to each other or grow without end"
            )
            return Assembly(errors=(AssemblyProblem(None, message),))
        errors: list[AssemblyProblem] = []
        warnings: list[AssemblyProblem] = []
        for _ in range(reply.word()):
            is_warning, line, column = reply.words(3)
            # A message about a bad token quotes the whole line before it comes to the point.
            problem = AssemblyProblem(self._location(line), reply.text().split("\n")[-1], column or None)
            (warnings if is_warning else errors).append(problem)
        defined = frozenset(name for name, is_defined in self._by_function(reply).items() if is_defined)
        extern_end, static_end = reply.words(2)
        memory = self._program.settings.memory_map
        declared = (range(memory.extern_start, extern_end), range(memory.static_start, static_end))
        return Assembly(
            errors=tuple(dict.fromkeys(errors)),
            warnings=tuple(dict.fromkeys(warnings)),
            functions=defined,
            static_data=tuple(region for region in declared if region),
        )

    def dump(self, reply: Reply) -> Dump:
        """Read a DUMP reply. Each read moves on, so their order here is the order in the message."""
        ending = Ending[reply.text()]
        line, first_output, count_low, count_high, exit_code, heap_break, fault_value = reply.words(7)
        registers = reply.words(REGISTER_COUNT)
        fault_message = reply.text()
        stored = reply.words(3 * reply.word())
        lines = map(self._origins.__getitem__, stored[2::3])
        floats = reply.words(reply.word())
        syscalls = {reply.word(): self._origins[reply.word()] for _ in range(reply.word())}
        visits = self._by_function(reply)
        return Dump(
            ending=ending,
            location=self._location(line),
            fault=_fault(fault_message, fault_value) if fault_message else None,
            exit_code=exit_code,
            instructions=count_high << 32 | count_low,
            registers=registers,
            stores=dict(zip(stored[0::3], map(Store, stored[1::3], lines), strict=True)),
            heap_break=heap_break,
            calls=calls_among(visits),
            landmarks=landmarks_among(visits),
            stdout=reply.data(),
            stderr=reply.data(),
            first_output=self._location(first_output),
            files={reply.text(): reply.data() for _ in range(reply.word())},
            floats=floats,
            syscalls=syscalls,
            reads=tuple(Read(*reply.words(2)) for _ in range(reply.word())),
            notes=tuple(Note(reply.double_word(), *reply.words(4)) for _ in range(reply.word())),
            frames=reply.word(),
        )

    def _by_function(self, reply: Reply) -> dict[str, int]:
        names = self._program.functions
        return dict(zip(names, reply.words(len(names)), strict=True))

    def _location(self, line: int) -> Location | None:
        return self._origins[line] if line < len(self._origins) else None


def _fault(message: str, value: int) -> Fault:
    return Fault(
        next((cause for pattern, cause in _CAUSES if re.search(pattern, message)), Cause.OTHER), value
    )
