"""Takes in what a command prints, until it ends or passes a limit."""

import os
import select
import signal
import subprocess
from pathlib import Path
from typing import Any

from .keyboard import Keyboard
from .meter import Meter

MOST_FILE_BYTES = 16 << 20
_LIMIT_SIGNALS: dict[int, str] = {signal.SIGXCPU: "time-limit", signal.SIGXFSZ: "disk-limit"}


def watch(
    process: "subprocess.Popen[bytes]", keyboard: Keyboard, tool: int, request: dict[str, Any], folder: Path
) -> tuple[str, dict[str, bytes]]:
    """The ending, and each stream by its name. At a terminal, `stdout` is the screen."""
    stdout, stderr, report = bytearray(), bytearray(), bytearray()
    if process.stdout and process.stderr:
        outputs = {process.stdout.fileno(): stdout, process.stderr.fileno(): stderr, tool: report}
    else:
        outputs = {keyboard.writing: stdout, tool: report}
    open_streams, ending, meter, most = set(outputs), "", Meter(request, folder), request["output_bytes"]
    while not ending:
        has_ended = process.poll() is not None
        # The tool's socket never ends, so with only that open, nothing wakes this when the command ends.
        patience = 0 if has_ended else keyboard.patience if len(open_streams) > 1 else 0.001
        ready = _read_ready(open_streams, outputs, patience)
        if len(stdout) + len(stderr) > most or len(report) > MOST_FILE_BYTES:
            ending = "output-limit"
        elif has_ended and not ready:
            code = process.returncode
            ending = _LIMIT_SIGNALS.get(-code, "signal") if code < 0 else "exited"
        elif keyboard.is_left_waiting:
            ending = "waiting"
        else:
            if not has_ended:
                keyboard.attend(len(stdout), open_streams)
            ending = meter.passed_limit()
    return ending, {"stdout": bytes(stdout[:most]), "stderr": bytes(stderr[:most]), "tool": bytes(report)}


def _read_ready(open_streams: set[int], outputs: dict[int, bytearray], patience: float) -> list[int]:
    """Take a chunk from each stream that is ready, and return those. One at its end leaves `open_streams`."""
    ready: list[int] = select.select(open_streams, [], [], patience)[0]
    for stream in ready:
        if chunk := os.read(stream, 1 << 16):
            outputs[stream] += chunk
        else:
            open_streams.remove(stream)
    return ready
