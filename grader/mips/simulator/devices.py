"""The memory-mapped keyboard and display, as MARS's tool has them. runner/Devices.java is the same."""

from grader.mips.simulator import core_map, stops
from grader.mips.simulator.core import Core
from grader.mips.simulator.files import Files
from grader.mips.simulator.memory import Memory
from grader.mips.simulator.timeline import Timeline

_READY, _INTERRUPTS = 1, 2
_DISPLAY_BUSY_INSTRUCTIONS = 5
"""Counting the store itself. That is the delay with which MARS's tool opens."""
_INSTRUCTIONS_BETWEEN_TRIES = 100
_NEVER = 1 << 63


class Devices:
    """Those of a run with a script. A key is typed only when the program can notice it, so none is lost."""

    def __init__(self, core: Core, memory: Memory, timeline: Timeline, files: Files) -> None:
        self._core, self._memory, self._timeline, self._files = core, memory, timeline, files
        start = memory.map.devices.start
        self._keyboard, self._key, self._display, self._character = range(start, start + 16, 4)
        self._is_plugged_in = bool(memory.device_registers)
        self._display_ready_at = self._next_try = _NEVER
        self._frames_seen = 0
        if self._is_plugged_in:
            self._set_ready(self._display)

    def before_load(self, address: int, instruction: int, executed: int) -> None:
        """Raises Stop if the script ends here."""
        if address not in (self._keyboard, self._key):
            return
        if not self._memory.word(self._keyboard) & _READY:
            if not self._timeline.is_key_due:
                self._timeline.look_in_vain(instruction, executed)
            if self._timeline.is_key_due and not self._may_interrupt(self._keyboard):
                self._type()
        if address == self._key:
            self._clear_ready(self._keyboard)

    def before_store(self, address: int, value: int, executed: int) -> None:
        """A character that is stored while the display is busy is lost."""
        if address == self._character and self._memory.word(self._display) & _READY:
            self._clear_ready(self._display)
            self._files.write(1, chr(value & 0xFF).encode())
            self._display_ready_at = executed + _DISPLAY_BUSY_INSTRUCTIONS

    def alarm(self) -> int:
        """After how many instructions `attend` is next due."""
        if self._frames_seen != self._timeline.frames:
            return 0
        return min(self._timeline.next_tick, self._display_ready_at, self._next_try)

    def attend(self, executed: int) -> int | None:
        """The cause code of an interrupt, if one comes before the next instruction. Raises Stop."""
        timeline = self._timeline
        if executed >= timeline.next_tick:
            timeline.tick(executed, bytes(self._core.registers), self._wants_interrupts(self._keyboard))
        if self._frames_seen != timeline.frames:
            self._frames_seen, self._next_try = timeline.frames, executed
        if executed >= self._display_ready_at:
            self._display_ready_at = _NEVER
            self._set_ready(self._display)
            if self._may_interrupt(self._display):
                return stops.DISPLAY
        if executed >= self._next_try:
            self._next_try = _NEVER
            if timeline.is_key_due and self._may_interrupt(self._keyboard):
                self._type()
                return stops.KEYBOARD
            if timeline.is_key_due and self._wants_interrupts(self._keyboard):
                self._next_try = executed + _INSTRUCTIONS_BETWEEN_TRIES
        return None

    def _type(self) -> None:
        self._memory.set_word(self._key, self._timeline.take_key())
        self._set_ready(self._keyboard)

    def _wants_interrupts(self, control: int) -> bool:
        """MARS takes any other bit than READY to ask for them."""
        return self._is_plugged_in and bool(self._memory.word(control) & ~_READY)

    def _may_interrupt(self, control: int) -> bool:
        """The processor must allow them, and not be in a handler."""
        return self._wants_interrupts(control) and self._core.words[core_map.STATUS // 4] & 3 == 1

    def _set_ready(self, control: int) -> None:
        self._memory.set_word(control, self._memory.word(control) | _READY)

    def _clear_ready(self, control: int) -> None:
        self._memory.set_word(control, self._memory.word(control) & _INTERRUPTS)
