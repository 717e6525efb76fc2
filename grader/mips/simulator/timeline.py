"""Simulated time: the clock, the frames of a run that has a script, and when its keys are due.

Computing takes no time, so a fast solution and a slow one meet the same keys in the same frames. A frame ends
whenever the program waits: by sleeping, or by going round a loop. runner/Timeline.java has the same rules.
"""

from collections import Counter
from collections.abc import Callable

from grader.mips.job import Ending, Job
from grader.mips.script import Key, Moment
from grader.mips.simulator.stops import Stop

SHORTEST_FRAME_MILLISECONDS = 16
"""Of one that does not end in a sleep."""
_INSTRUCTIONS_IN_A_MILLISECOND = 1000
_TICK_INSTRUCTIONS = 40_000
_LONGEST_FRAME_INSTRUCTIONS, _INSTRUCTIONS_FOR_A_PIXEL = 1_000_000, 100
_LOOKS_IN_A_FRAME = 16
"""A program that sleeps may look for a key that often from one line, before it is taken to be waiting."""
_IDLE_MILLISECONDS, _IDLE_MILLISECONDS_WITH_KEYS_LEFT = 10_000, 60_000


class Timeline:
    """Each `executed` is how many instructions have run. Whatever can end a frame can raise Stop."""

    def __init__(self, job: Job, show: Callable[[int], None]) -> None:
        self._script, self._show = job.script, show
        self._longest_frame = _LONGEST_FRAME_INSTRUCTIONS + _INSTRUCTIONS_FOR_A_PIXEL * len(job.screen) // 4
        self.typed_in: list[int] = []
        """For each key so far, how many frames had ended."""
        self.stalled_in: int | None = None
        """The first frame that went on for too long, if it has neither slept nor looked for a key since."""
        self.milliseconds = self.frames = 0
        self.next_tick = _TICK_INSTRUCTIONS
        self._idle_since = 0
        self._began_at_instruction = self._began_at_millisecond = 0
        self._looks: Counter[int] = Counter()
        self._paces_itself = False
        self._registers_at_tick = b""

    @property
    def next_key(self) -> Key | None:
        """None once all have been typed."""
        keys = self._script.keys if self._script else None
        return keys[len(self.typed_in)] if keys and len(self.typed_in) < len(keys) else None

    @property
    def is_key_due(self) -> bool:
        """The first can come once a frame has ended."""
        key, last = self.next_key, self.typed_in[-1] if self.typed_in else 0
        return key is not None and self.frames > last and self._has_come(key.when)

    def take_key(self) -> int:
        """The code of the one that is due."""
        key = self.next_key
        assert key
        self.typed_in.append(self.frames)
        self._idle_since = self.milliseconds
        return key.code

    def wait_for_key(self, executed: int) -> int:
        """As a program that reads a character does."""
        while not self.is_key_due:
            self._end_frame(executed, SHORTEST_FRAME_MILLISECONDS)
        return self.take_key()

    def sleep(self, milliseconds: int, executed: int) -> None:
        """Under a script even a sleep of 0 takes some time, so that a moment to stop does come."""
        if self._script is None:
            self.milliseconds += milliseconds
            return
        self._paces_itself = True
        self._end_frame(executed, max(milliseconds, 1))

    def after_reading_clock(self, executed: int) -> None:
        """That takes a millisecond, so that a loop which waits for the clock ends."""
        self.milliseconds += 1
        if self._script and self.milliseconds - self._began_at_millisecond >= SHORTEST_FRAME_MILLISECONDS:
            self._paces_itself = True
            self._end_frame(executed, 0)

    def look_in_vain(self, instruction: int, executed: int) -> None:
        """It has found no key. A program that has never slept has a frame for each round of its loop."""
        self._looks[instruction] += 1
        if self._looks[instruction] > (_LOOKS_IN_A_FRAME if self._paces_itself else 1):
            self._end_frame(executed, self._time_spent(executed))
            self._looks[instruction] = 1

    def tick(self, executed: int, registers: bytes, awaits_interrupts: bool) -> None:
        """At `next_tick`, for a program that has neither slept nor looked for a key in a while."""
        self.next_tick = executed + _TICK_INSTRUCTIONS
        is_at_work = registers != self._registers_at_tick and not awaits_interrupts
        self._registers_at_tick = registers
        is_overdue = executed - self._began_at_instruction >= self._longest_frame
        if is_overdue or self.stalled_in or (awaits_interrupts and not self._paces_itself):
            duration = self._time_spent(executed)
            if is_at_work:
                self._idle_since = self.milliseconds + duration
            self._end_frame(executed, duration, is_spinning=True)

    def _time_spent(self, executed: int) -> int:
        spent = (executed - self._began_at_instruction) // _INSTRUCTIONS_IN_A_MILLISECOND
        return max(spent, SHORTEST_FRAME_MILLISECONDS)

    def _has_come(self, moment: Moment) -> bool:
        return self.frames >= moment.frame and self.milliseconds >= moment.milliseconds

    def _end_frame(self, executed: int, milliseconds: int, is_spinning: bool = False) -> None:
        self.frames += 1
        self.stalled_in = (self.stalled_in or self.frames) if is_spinning else None
        self._show(self.milliseconds)
        is_key_to_come = self.next_key and not self._has_come(self.next_key.when)
        self.milliseconds += milliseconds
        if is_key_to_come:
            self._idle_since = self.milliseconds
        self._began_at_instruction, self._began_at_millisecond = executed, self.milliseconds
        self.next_tick = executed + _TICK_INSTRUCTIONS
        self._looks.clear()
        if self._is_over():
            raise Stop(Ending.STOPPED)

    def _is_over(self) -> bool:
        assert self._script
        if self._script.stop is not None:
            return self._has_come(self._script.stop)
        patience = _IDLE_MILLISECONDS_WITH_KEYS_LEFT if self.next_key else _IDLE_MILLISECONDS
        return self.milliseconds - self._idle_since >= patience
