"""Runs a job again on the builtin engine, to keep what a person would have seen and heard."""

from dataclasses import replace

from grader.mips.assembler.assemble import Code
from grader.mips.job import Dump, Ending, Job
from grader.mips.judge.endings import explain_ending
from grader.mips.screen import Screen
from grader.mips.script import Script, spell_key
from grader.mips.simulator.machine import Machine
from grader.results.recording import Cue, Film, Recording

_MOST_CUES, _MOST_BYTES_PRINTED = 500, 16_000


def record(code: Code, job: Job, screen: Screen | None) -> Recording:
    """A job without a script gets an empty one, so that its sleeps are frames."""
    job = replace(job, script=job.script or Script(), screen=screen.addresses if screen else range(0))
    return _Recorder(Machine(code), job, screen).recording()


class _Recorder:
    def __init__(self, machine: Machine, job: Job, screen: Screen | None) -> None:
        self._machine, self._job, self._screen = machine, job, screen
        self._film = Film(screen.width if screen else 0)
        self._keys: list[Cue] = []
        self._output: list[Cue] = []
        self._bytes_printed = 0

    def _watch(self, frame: int, milliseconds: int, memory: bytes) -> None:
        self._film.add(milliseconds, memory)
        script, typed = self._job.script, len(self._machine.timeline.typed_in)
        if script and script.keys:
            keys = script.keys[len(self._keys) : min(typed, _MOST_CUES)]
            self._keys += (Cue(milliseconds, spell_key(key.code)) for key in keys)
        if printed := self._machine.printed[self._bytes_printed : _MOST_BYTES_PRINTED]:
            self._bytes_printed += len(printed)
            earlier = self._output.pop().text if len(self._output) == _MOST_CUES else ""
            self._output.append(Cue(milliseconds, earlier + printed.decode(errors="replace")))

    def recording(self) -> Recording:
        dump = self._machine.run(self._job, watcher=self._watch)
        milliseconds = self._machine.timeline.milliseconds
        if len(self._machine.printed) > self._bytes_printed:
            self._output.append(Cue(self._output[-1].milliseconds, "\n(the rest is left out)"))
        recording = Recording(
            milliseconds,
            self._ending(dump),
            keys=tuple(self._keys),
            output=tuple(self._output),
            notes=tuple((note.start, note.pitch, note.duration) for note in dump.notes[:_MOST_CUES]),
        )
        if not self._screen:
            return recording
        if not any(any(row) for shot in self._film.shots for row in set(shot.rows)):
            display = f"{self._screen.width} by {self._screen.height} at 0x{self._screen.base:08x}"
            return replace(
                recording, ending=f"{recording.ending}. It drew nothing on the display of {display}"
            )
        return replace(
            recording, width=self._screen.width, height=self._screen.height, film=self._film.packed()
        )

    def _ending(self, dump: Dump) -> str:
        if dump.ending is Ending.STOPPED:
            return "it was still running when the case stopped it"
        if dump.ending in (Ending.EXITED, Ending.RAN_OFF_END, Ending.RETURNED):
            return "it ended by itself"
        fact = explain_ending(dump, self._job.limits, self._machine.code.settings.memory_map).fact
        return f"line {dump.location.line}: {fact}" if dump.location else fact
