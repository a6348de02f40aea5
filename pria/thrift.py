"""Sparing a laptop's battery and memory."""

import atexit
import gc
import os
import sys


def be_thrifty() -> None:
    """Call it before NumPy is imported."""
    # At PrIA's sizes more BLAS threads save no time, and they spin while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Huge pages would keep memory that `release_memory` could otherwise give back.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    # Loading models makes a great many objects that live until exit, and need no collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def release_memory() -> None:
    """glibc keeps freed memory for reuse, which a daemon that is about to idle has none for."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
