"""Fuzz all that parses an envelope. Anything but a SyncError is a fault. Needs atheris.

    python -m scripts.fuzz.envelopes -max_total_time=60

A fuzzer cannot forge a tag, so most inputs are sealed first, as a faulty phone would seal them.
"""

import zlib
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["pria", "json"]):
    from pria.assistant.edition.actions import parse_action
    from pria.errors import InputError, SyncError
    from pria.relay.mailboxes import Slot
    from pria.sync import envelope, keys
    from pria.sync.letters import Hello, Report

from scripts.fuzz.running import fuzz

CHANNEL, SLOT, LAPTOP_KEY = keys.Channel(bytes(32)), Slot.TO_LAPTOP, keys.new_private_key()
KEY = CHANNEL.key(SLOT)
PLAINTEXT_BYTES = len(envelope.pad(0, b"", SLOT.size))

# The input goes where % stands, so that it gets past the JSON parser to the checks behind it.
TEMPLATES = [
    b"%",
    b'{"seen":%,"events":[]}',
    b'{"seen":0,"events":[%]}',
    b'{"seen":0,"events":[{"number":%,"at":%}]}',
    b'{"seen":0,"events":[{"number":1,"at":1,"action":%}]}',
    b'{"seen":0,"events":[{"number":1,"at":1,"action":{"type":"share","url":"%"}}]}',
    b'{"seen":0,"events":[],"morning":{"endpoint":"%","utc_minute":0}}',
    b'{"public_key":"%s","name":"%%"}' % keys.public_key(LAPTOP_KEY).hex().encode(),
]
PIECES = """
    {"type": "like" "seen" "follow" "mute" "share" ,"id": ,"ids": ,"value": ,"kind": null true 1e999
    -1 [] {} \\ud800
"""


def as_envelope(layer, data):
    if layer == 0:
        return data.ljust(SLOT.size, b"\0")
    if layer == 1:
        padded = data.ljust(PLAINTEXT_BYTES, b"\0")
    elif layer == 2:
        padded = envelope.pad(1, data, SLOT.size)
    else:
        letter = TEMPLATES[layer % len(TEMPLATES)].replace(b"%", data)
        padded = envelope.pad(1, zlib.compress(letter), SLOT.size)
    return envelope.encrypt(KEY, bytes(12), padded)


def try_one(data):
    sealed = as_envelope(data[0] % 16 if data else 0, data[1:])
    with suppress(SyncError):
        Hello.opened(CHANNEL, sealed)[1].name.encode()
        keys.agree(bytes(16), LAPTOP_KEY, data[1:66])
    with suppress(SyncError, InputError):
        for event in Report.opened(CHANNEL, sealed)[1].events:
            parse_action(event.action)


if __name__ == "__main__":
    fuzz(try_one, [bytes([layer]) + b"1" for layer in range(16)], PIECES)
