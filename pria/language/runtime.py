"""Opening a model on onnxruntime, and its tokenizer, with a check of what they need."""

import ctypes
import os
import sys
from typing import Any

from pria.errors import ModelError
from pria.language.model_files import Model


def check_runtime() -> None:
    """The libraries of the models need one that Windows comes without, and do not say so."""
    if sys.platform == "win32":
        try:
            ctypes.WinDLL("msvcp140")
        except OSError as error:
            raise ModelError(
                "PrIA needs the Microsoft Visual C++ runtime (msvcp140.dll). Install it with "
                "`winget install Microsoft.VCRedist.2015+.x64`, then try again."
            ) from error


def open_session(model: Model) -> Any:
    check_runtime()
    # onnxruntime reads this as it is imported. Without it, it stores a device id and
    # reports to Microsoft, past any proxy.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # With one thread there is no pool to spin while it waits for work.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model.path(), options, providers=["CPUExecutionProvider"])


def open_tokenizer(model: Model, max_tokens: int) -> Any:
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(str(model.path()))
    tokenizer.padding = None
    tokenizer.truncation = Truncation(max_length=max_tokens)
    return tokenizer.compile()
