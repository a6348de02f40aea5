"""Settings for a process that is short-lived and shares a laptop's battery."""

import atexit
import gc
import os


def be_thrifty() -> None:
    """Call it before NumPy is imported."""
    # Idle BLAS threads otherwise spin, which on a busy machine doubles a refresh's CPU.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # Loading models makes a great many objects that live until exit, and need no collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
