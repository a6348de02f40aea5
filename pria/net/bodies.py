"""A reply's body, inflated a piece at a time so that its size is bounded throughout."""

import zlib
from collections.abc import Iterable, Iterator

from pria.errors import NetworkError

_PIECE = 256 * 1024
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def decoded(chunks: Iterable[bytes], encoding: str, max_bytes: int) -> Iterator[bytes]:
    chunks = _capped(chunks, max_bytes)
    if encoding.lower() in ("gzip", "x-gzip", "deflate"):
        return _capped(_inflated(chunks), max_bytes)
    return chunks


def _capped(chunks: Iterable[bytes], max_bytes: int) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > max_bytes:
            raise NetworkError(f"The reply is larger than the limit of {max_bytes / 1e6:g} MB.")
        yield chunk


def _inflated(chunks: Iterable[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        for chunk in chunks:
            while chunk and not inflater.eof:
                yield inflater.decompress(chunk, _PIECE)
                chunk = inflater.unconsumed_tail
        yield inflater.flush()
    except zlib.error as error:
        raise NetworkError("The reply's compression is damaged.") from error
