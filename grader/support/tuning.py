"""Settings of the interpreter for the grader's own processes."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Nearly all that the grader allocates lives long or dies without cycles, so sweeps find little."""
    gc.set_threshold(200_000, 10, 10)
    atexit.register(gc.freeze)  # or Python sweeps every object just before they all vanish
