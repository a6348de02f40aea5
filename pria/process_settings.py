"""Sparing a laptop's battery and memory."""

import atexit
import gc
import os
import sys

_M_ARENA_MAX = -8


def spare_cpu() -> None:
    """Call it before NumPy is imported."""
    # BLAS threads spin while they wait for each other, and each holds a buffer.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Loading models makes a great many objects that live until exit, and need no collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def spare_memory() -> None:
    """For a long run of small steps. Call it before NumPy is imported."""
    # A huge page is memory that `release_memory` cannot give back.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    # Nor can it give back the top of a thread's own heap, so all threads share one.
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def release_memory() -> None:
    """glibc keeps freed memory for reuse, which a daemon that is about to idle has none for."""
    gc.collect()
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        import ctypes

        if function := getattr(ctypes.CDLL(None), name, None):
            function(*arguments)


def is_on_battery() -> bool:
    import psutil

    battery = psutil.sensors_battery()
    return battery is not None and battery.power_plugged is False
