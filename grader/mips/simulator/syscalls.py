"""What the system services of a run remember, and those of MARS."""

import copy
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from grader.mips.dialects.dialect import Dialect
from grader.mips.engines.worker import Host, Watcher
from grader.mips.java import BLANKS, Random, format_real, parse_real, utf16_units
from grader.mips.job import Cause, Ending, Job, Note, Read
from grader.mips.machine import A0, V0
from grader.mips.settings import ReadChar, Settings
from grader.mips.simulator.core import Core
from grader.mips.simulator.core_map import MOST_BYTES_OFFERED
from grader.mips.simulator.devices import Devices
from grader.mips.simulator.dialogs import DIALOGS
from grader.mips.simulator.memory import Memory
from grader.mips.simulator.offers import Offers
from grader.mips.simulator.stops import SYSCALL, Crash, Stop, Trap
from grader.mips.simulator.timeline import Timeline
from grader.support.words import WORD_MASK, signed

_A1, _A2 = A0 + 1, A0 + 2
LARGEST_READ_BYTES = 1 << 28  # beyond this, stock MARS runs out of memory
_START_OF_TIME = 1_600_000_000_000
_MOST_NOTES = 10_000


class Syscalls:
    """The services of one run, with all that they remember: files, heap, time, devices and random streams."""

    def __init__(
        self,
        job: Job,
        settings: Settings,
        dialect: Dialect,
        host: Host | None,
        watcher: Watcher | None,
        core: Core,
        memory: Memory,
        heap_start: int,
    ) -> None:
        self.files = dialect.files(job, host)
        self._services = dialect.services
        self._heap_break = heap_start
        self.exit_code = 0
        self.first_output: int | None = None
        self.first_uses: dict[int, int] = {}
        self.reads: list[Read] = []
        self.notes: list[Note] = []
        self._job, self._settings, self._watcher = job, settings, watcher
        self._real_time = None if job.script else host
        """Under a script, time and chance are simulated even for someone who runs a program by hand."""
        self._host = host
        self._bytes_left = job.limits.syscall_bytes
        self._heap_end = job.heap_end
        if dialect.heap_bytes:
            self._heap_end = min(job.heap_end, heap_start + dialect.heap_bytes + 1)
        self.core: Core = core
        self.registers: memoryview = core.registers
        self._memory, self._offers = memory, Offers(core)
        self.timeline = Timeline(job, self.show)
        self.devices = Devices(core, memory, self.timeline, self.files) if job.script else None
        self._streams: dict[int, Random] = {}
        self._instruction = self._executed = 0

    @property
    def heap_break(self) -> int:
        """Signed, since MARS lets it wrap."""
        return self._offers.heap_break or self._heap_break

    @property
    def bytes_moved(self) -> int:
        """How much memory the run's syscalls have read and written."""
        return self._job.limits.syscall_bytes - self._bytes_left

    def clone(self) -> "Syscalls":
        """It remembers what this does, and acts on the same machine."""
        shared = (self._job, self._host, self._watcher, self.core, self.registers, self._memory, self._offers)
        return copy.deepcopy(self, {id(part): part for part in (*shared, self._services)})

    def show(self, milliseconds: int) -> None:
        """Gives the screen as it is now to whoever watches."""
        if self._watcher:
            self._watcher(self.timeline.frames, milliseconds, self._memory.contents(self._job.screen))

    def perform(self, instruction: int, executed: int) -> None:
        """Does what $v0 asks, for the `syscall` at this address. Raises Stop on exit, fault or limit."""
        service = self.registers[V0]
        self._instruction, self._executed = instruction, executed
        descriptor, taken = self._offers.withdraw_reads()
        if taken:
            self.files.read(descriptor, taken)
            self._bytes_left -= taken
        if 0 <= service < 256:
            self.first_uses.setdefault(service, instruction)
        if service not in self._services:
            raise Trap(Cause.UNKNOWN_SYSCALL, service & WORD_MASK, SYSCALL)
        try:
            self._services[service](self, self.registers[A0])
        except Crash:
            raise Crash(service) from None
        finally:
            self._note_output(instruction)
        if stop := self.passed_limit():
            raise stop

    def after_output(self, instruction: int) -> None:
        """For a store to the display. Raises Stop if that has passed the limit."""
        self._note_output(instruction)
        if stop := self.passed_limit():
            raise stop

    def _note_output(self, instruction: int) -> None:
        if self.first_output is None and (self.files.stdout or self.files.stderr):
            self.first_output = instruction

    def passed_limit(self) -> Stop | None:
        """None while the output, and the bytes of memory that syscalls moved, are within their limits."""
        if self.files.room < 0:
            return Stop(Ending.OUTPUT_LIMIT)
        return Stop(Ending.SYSCALL_LIMIT) if self._bytes_left < 0 else None

    def load(self, address: int) -> int:
        """One byte, which counts towards the limit."""
        byte = self._memory.load_byte(address)
        self._bytes_left -= 1
        return byte

    def _failure(self) -> Trap:
        return Trap(Cause.FAILED_SYSCALL, self.registers[V0], SYSCALL)

    def print(self, text: str) -> None:
        """To standard output."""
        self.files.write(1, text.encode())

    def _characters(self, address: int) -> Iterator[str]:
        for position in count(address):
            if not (byte := self.load(position)):
                return
            yield chr(byte)

    def string_at(self, address: int) -> str:
        """A character for each byte before the zero."""
        return "".join(self._characters(address))

    def store(self, address: int, data: Iterable[int]) -> None:
        """Byte by byte, so a fault leaves the earlier ones."""
        for position, byte in enumerate(data, start=address):
            self._memory.store_byte(position, byte, self._instruction)
            self._bytes_left -= 1

    def _print_string(self, address: int) -> None:
        characters: list[str] = []
        try:
            for character in self._characters(address):
                characters.append(character)
        finally:
            self.print("".join(characters))

    def line(self) -> str:
        """The next of the input. MARS crashes if there is none."""
        self.reads.append(Read(len(self.files.stdout), 0))
        if (line := self.files.read_line()) is None:
            raise Crash
        return line

    def _read_integer(self, _: int) -> None:
        match = re.fullmatch(r"([+-]?)0*(\d{1,10})", self.line().strip(BLANKS))
        if not match or (value := int(match[1] + match[2])) != signed(value):
            raise self._failure()
        self.registers[V0] = value

    def _read_real(self, registers: "memoryview[float]") -> None:
        if (value := parse_real(self.line())) is None:
            raise self._failure()
        registers[0] = math.nan if math.isnan(value) else value

    def _read_string(self, address: int) -> None:
        room = signed(self.registers[_A1] - 1)
        units = utf16_units(self.line())[: max(room, 0)]
        if len(units) < room:
            units.append(ord("\n"))
        if room >= 0:
            units.append(0)
        self.store(address, units)

    def scripted_key(self) -> int | None:
        """Waits for the script's next key. None if the job's keys come from its standard input."""
        script = self._job.script
        if script and script.keys is not None and not self._job.stdin:
            return self.timeline.wait_for_key(self._executed)
        return None

    def _read_character(self, _: int) -> None:
        if (key := self.scripted_key()) is not None:
            self.registers[V0] = key
            return
        text = self._key() if self._settings.read_char is ReadChar.KEY else self.line()
        if not text:
            raise self._failure()
        self.registers[V0] = utf16_units(text[0])[0]

    def _key(self) -> str:
        key = self.files.read_key()
        self.reads.append(Read(len(self.files.stdout), len(key or b"")))
        if key is None:
            raise Crash
        return key.decode(errors="replace")

    def _sbrk(self, size: int) -> None:
        new_break = signed(self.heap_break + size)
        if new_break % 4:  # once it has wrapped below zero, MARS's rounding overshoots by a word
            new_break = signed((new_break + 3 & ~3) + (4 if new_break < 0 else 0))
        if size < 0 or new_break >= self._heap_end:
            raise self._failure()
        self.registers[V0], self._heap_break = self.heap_break, new_break
        if new_break > 0:
            self._offers.offer_heap(new_break, self._heap_end)
        else:
            self._offers.offer_heap(0, 0)

    def _exit(self, code: int) -> None:
        self.exit_code = code & WORD_MASK
        raise Stop(Ending.EXITED)

    def _open(self, name: int) -> None:
        self.registers[V0] = self.files.open(self.string_at(name), self.registers[_A1])

    def _read(self, descriptor: int) -> None:
        if not 0 <= (size := self.registers[_A2]) <= LARGEST_READ_BYTES:
            raise Crash
        data = self.files.read(descriptor, size)
        self.registers[V0] = -1 if data is None else len(data)
        self.store(self.registers[_A1], data or b"")
        if descriptor == 0 and data:
            self.reads.append(Read(len(self.files.stdout), len(data)))
        elif data and size == 1:
            ahead = self.files.peek(descriptor, min(self._bytes_left, MOST_BYTES_OFFERED))
            self._offers.offer_bytes(descriptor, ahead)
        elif not data and not self._host:  # a person may type more
            self._offers.offer_nothing(descriptor, size, self.registers[V0])

    def _write(self, descriptor: int) -> None:
        address, size = self.registers[_A1], self.registers[_A2]
        if size == -1:
            self.load(address)  # MARS gets as far as this fault
        if size < 0:
            raise Crash
        pieces = []
        for piece in self._memory.load_bytes(address, size + 1):  # MARS reads one byte more than it writes
            self._bytes_left -= len(piece)  # even if the next one faults
            pieces.append(piece)
        data = b"".join(pieces)[:size]
        self.registers[V0] = size if self.files.write(descriptor, data) else -1

    def _time(self, _: int) -> None:
        now = self._real_time.now() if self._real_time else _START_OF_TIME + self.timeline.milliseconds
        self.registers[A0], self.registers[_A1] = signed(now), signed(now >> 32)
        self.timeline.after_reading_clock(self._executed)

    def _sleep(self, milliseconds: int) -> None:
        if milliseconds < 0:
            raise Crash
        self.timeline.sleep(milliseconds, self._executed)
        if self._real_time:
            self._real_time.sleep(milliseconds)

    def _play(self, pitch: int, waits: bool) -> None:
        """MARS has a default for each value that is out of range. Nobody hears it, so nobody really waits."""
        duration, instrument, volume = self.registers[_A1 : _A1 + 3]
        note = Note(
            start=self.timeline.milliseconds,
            pitch=pitch if 0 <= pitch < 128 else 60,
            duration=duration if duration >= 0 else 1000,
            instrument=instrument if 0 <= instrument < 128 else 0,
            volume=volume if 0 <= volume < 128 else 100,
        )
        if len(self.notes) < _MOST_NOTES:
            self.notes.append(note)
        if waits:
            self.timeline.sleep(note.duration, self._executed)

    def _seed(self, stream: int) -> None:
        self._streams[stream] = Random(self.registers[_A1])

    def _stream(self, stream: int) -> Random:
        if stream not in self._streams:
            self._streams[stream] = Random(stream + (self._real_time.now() if self._real_time else 0))
        return self._streams[stream]

    def _random_integer(self, stream: int) -> None:
        self.registers[A0] = self._stream(stream).integer()

    def _random_below(self, stream: int) -> None:
        if self.registers[_A1] <= 0:
            raise self._failure()
        self.registers[A0] = self._stream(stream).below(self.registers[_A1])

    def _random_single(self, stream: int) -> None:
        self.core.singles[0] = self._stream(stream).single()

    def _random_double(self, stream: int) -> None:
        self.core.doubles[0] = self._stream(stream).double()


Service = Callable[[Syscalls, int], None]
"""It is given $a0."""

SERVICES: dict[int, Service] = {
    1: lambda self, value: self.print(str(value)),
    2: lambda self, _: self.print(format_real(self.core.singles[12], precision=24)),
    3: lambda self, _: self.print(format_real(self.core.doubles[12 // 2], precision=53)),
    4: Syscalls._print_string,
    5: Syscalls._read_integer,
    6: lambda self, _: self._read_real(self.core.singles),
    7: lambda self, _: self._read_real(self.core.doubles),
    8: Syscalls._read_string,
    9: Syscalls._sbrk,
    10: lambda self, _: self._exit(0),
    11: lambda self, value: self.print(chr(value & 0xFF)),
    12: Syscalls._read_character,
    13: Syscalls._open,
    14: Syscalls._read,
    15: Syscalls._write,
    16: lambda self, descriptor: self.files.close(descriptor),
    17: Syscalls._exit,
    30: Syscalls._time,
    31: lambda self, pitch: self._play(pitch, waits=False),
    32: Syscalls._sleep,
    33: lambda self, pitch: self._play(pitch, waits=True),
    34: lambda self, value: self.print(f"0x{value & WORD_MASK:08x}"),
    35: lambda self, value: self.print(f"{value & WORD_MASK:032b}"),
    36: lambda self, value: self.print(str(value & WORD_MASK)),
    40: Syscalls._seed,
    41: Syscalls._random_integer,
    42: Syscalls._random_below,
    43: Syscalls._random_single,
    44: Syscalls._random_double,
    **DIALOGS,
}
