"""Sparing a laptop's battery and memory."""

import atexit
import gc
import os
import sys


def be_thrifty() -> None:
    """Call it before NumPy is imported."""
    # Idle BLAS threads otherwise spin, which on a busy machine doubles a refresh's CPU.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # Loading models makes a great many objects that live until exit, and need no collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def stay_small() -> None:
    """For a long run of small steps. Call it before NumPy is imported."""
    # Each thread's buffer, and each huge page, is memory that `release_memory` cannot give back.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")


def release_memory() -> None:
    """glibc keeps freed memory for reuse, which a daemon that is about to idle has none for."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
