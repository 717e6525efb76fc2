"""Compiles the core with wasmtime, and gives each machine an instance of its own."""

import atexit
import ctypes
import sys
import weakref
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.mips.simulator.core_map import FLAGS, FLOATS
from grader.mips.simulator.expansion import core_text
from grader.support.errors import EngineError

if TYPE_CHECKING:
    import wasmtime


def _are_addresses_rationed() -> bool:
    """Shared hosts often set `ulimit -v`, and wasmtime would reserve 4 GB of addresses for each machine."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@cache
def _compiled(has_delay_slots: bool, changes: Path | None) -> "tuple[wasmtime.Engine, wasmtime.Module]":
    import wasmtime

    config = wasmtime.Config()
    config.parallel_compilation = False  # there is only one function
    if _are_addresses_rationed():  # then it checks bounds, which costs a fifth of its speed
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 1 << 16
    engine = wasmtime.Engine(config)
    module = wasmtime.Module(engine, core_text(has_delay_slots, changes))
    for part in (engine, module):
        atexit.register(part.close)  # later on, wasmtime would print errors
    return engine, module


class Core:
    """It imports nothing, so it can reach nothing but its own `memory`."""

    def __init__(self, has_delay_slots: bool, changes: Path | None = None) -> None:
        import wasmtime
        from wasmtime import _ffi

        engine, module = _compiled(has_delay_slots, changes)
        store = wasmtime.Store(engine)
        try:
            exports = wasmtime.Instance(store, module, []).exports(store)
        except wasmtime.WasmtimeError:
            raise EngineError(
                "the simulator cannot get its memory. Free some, or raise `ulimit -v`"
            ) from None
        memory, run = exports["memory"], exports["run"]
        assert isinstance(memory, wasmtime.Memory) and isinstance(run, wasmtime.Func)
        buffer = memory.get_buffer_ptr(store)
        weakref.finalize(buffer, store.close)  # so that no view can outlive the memory
        self.memory = memoryview(buffer).cast("B")
        self.words = self.memory.cast("I")
        self.registers = self.memory[:FLOATS].cast("i")
        """Signed."""
        self.singles, self.doubles = self.memory[FLOATS:FLAGS].cast("f"), self.memory[FLOATS:FLAGS].cast("d")

        # Calling `run` itself takes twenty times as long, which a program would pay at every syscall.
        trap = ctypes.POINTER(_ffi.wasm_trap_t)()
        arguments = (store._context(), ctypes.byref(run._func), None, 0, None, 0, ctypes.byref(trap))
        self._call, self._trap = partial(_ffi.wasmtime_func_call, *arguments), trap

    def run(self) -> None:
        """From the state in its memory, where it also leaves the new one."""
        if self._call() or self._trap:
            raise EngineError("the simulator's core has failed. Use --engine mars, and report this")
