"""Sealing: kind | nonce | AES-GCM(counter | length | deflated JSON | zeros)."""

import json
import math
import secrets
import struct
import zlib
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from pria.errors import LimitError, SyncError
from pria.relay.mailboxes import Slot
from pria.sync.keys import Channel

# The first byte is authenticated, so that neither kind can be passed off as the other.
LETTER, QUESTION = b"\x01", b"\x02"
MAX_COUNTER = 2**53 - 1
MAX_LETTER_BYTES = 2 * 1024 * 1024
SIZE_STEP = 16 * 1024
_NONCE_BYTES = 12
_OVERHEAD = len(LETTER) + _NONCE_BYTES + 16
_HEAD = struct.Struct(">QI")
_TOO_LONG = "The letter is too long for an envelope."


def seal(
    channel: Channel,
    slot: Slot,
    counter: int,
    letter: object,
    kind: bytes = LETTER,
    full_size: bool = True,
) -> bytes:
    """Only an envelope that passes no relay may be short of the slot's full size."""
    if len(text := _json(letter)) > MAX_LETTER_BYTES:
        raise LimitError(_TOO_LONG)
    deflated = zlib.compress(text)
    needed = math.ceil((_OVERHEAD + _HEAD.size + len(deflated)) / SIZE_STEP) * SIZE_STEP
    padded = pad(counter, deflated, slot.size if full_size else min(needed, slot.size))
    # Random, so that no crash or restored backup can bring a nonce round again.
    return encrypt(channel.key(slot), secrets.token_bytes(_NONCE_BYTES), padded, kind)


def unseal(channel: Channel, slot: Slot, envelope: bytes, kind: bytes = LETTER) -> tuple[int, Any]:
    """The counter and the letter. Whether the counter is new is for the caller to judge."""
    if not (SIZE_STEP <= len(envelope) <= slot.size and envelope.startswith(kind)):
        raise SyncError("That is not an envelope of this version of PrIA.")
    nonce, sealed = envelope[1 : 1 + _NONCE_BYTES], envelope[1 + _NONCE_BYTES :]
    try:
        padded = AESGCM(channel.key(slot)).decrypt(nonce, sealed, kind)
    except InvalidTag as error:
        raise SyncError("The envelope was altered, or is meant for another device.") from error
    return unpad(padded)


def capacity(slot: Slot) -> int:
    """The bulk that is sure to fit. Parts can deflate a little worse together than apart."""
    return int(0.98 * slot.size)


def bulk(part: object) -> int:
    """What a part of a letter takes of an envelope, whether deflated or inflated."""
    text = _json(part)
    return max(len(zlib.compress(text)), len(text) * Slot.TO_PHONE.size // MAX_LETTER_BYTES)


def encrypt(key: bytes, nonce: bytes, padded: bytes, kind: bytes = LETTER) -> bytes:
    return kind + nonce + AESGCM(key).encrypt(nonce, padded, kind)


def pad(counter: int, deflated: bytes, envelope_size: int) -> bytes:
    framed = _HEAD.pack(counter, len(deflated)) + deflated
    if len(framed) + _OVERHEAD > envelope_size:
        raise LimitError(_TOO_LONG)
    return framed.ljust(envelope_size - _OVERHEAD, b"\0")


def unpad(padded: bytes) -> tuple[int, Any]:
    counter, length = _HEAD.unpack_from(padded)
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(padded[_HEAD.size : _HEAD.size + length], MAX_LETTER_BYTES)
        if not inflater.eof or counter > MAX_COUNTER:
            raise ValueError("cut short, or past a limit")
        return counter, json.loads(text)
    except (zlib.error, ValueError, RecursionError) as error:
        raise SyncError("The envelope holds no readable letter.") from error


def _json(letter: object) -> bytes:
    return json.dumps(letter, separators=(",", ":"), allow_nan=False).encode()
