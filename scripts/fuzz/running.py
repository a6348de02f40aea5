"""Starts atheris on seeds of our own. The command line's options go to libFuzzer."""

import sys
import tempfile
from pathlib import Path

import atheris


def fuzz(check, seeds, pieces=""):
    """`pieces` are words to try, since the fuzzer cannot see what a regular expression seeks."""
    folder = Path(tempfile.mkdtemp(prefix="pria-fuzz-"))
    corpus = folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed.encode() if isinstance(seed, str) else seed)
    options = ["-timeout=10", f"-artifact_prefix={folder}/"]
    if pieces:
        spelt = ("".join(f"\\x{byte:02x}" for byte in piece.encode()) for piece in pieces.split())
        (folder / "pieces").write_text("".join(f'"{piece}"\n' for piece in spelt))
        options.append(f"-dict={folder}/pieces")
    atheris.Setup([*sys.argv, *options, str(corpus)], check)
    atheris.Fuzz()
