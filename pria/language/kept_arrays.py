"""Arrays that are the same for everyone, and so are worked out once and kept beside the models."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from io import BytesIO

import numpy as np

from pria.files import write_private
from pria.home import models_dir
from pria.language.analysis import Floats


def kept_array(name: str, inputs: object, work_out: Callable[[], Floats]) -> Floats:
    """`inputs` is all that the array depends on. Nothing personal may be among it."""
    path = models_dir() / f"{name}-{sha256(repr(inputs).encode()).hexdigest()[:16]}.npy"
    try:
        array: Floats = np.load(path)
    except (OSError, ValueError, EOFError):
        array, packed = work_out(), BytesIO()
        np.save(packed, array)
        with suppress(OSError):
            write_private(path, packed.getvalue())
    return array
