import json
import random
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.errors import LimitError, SyncError
from pria.relay.mailboxes import Slot
from pria.sync import envelope, keys
from pria.sync.letters import Hello, Report
from tests.support.vectors import VECTORS, sha256

CHANNEL = keys.Channel(b"r" * 32)
UP = Slot.TO_LAPTOP

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


def sealed_bytes(deflated, counter=1):
    return envelope.encrypt(CHANNEL.key(UP), bytes(12), envelope.pad(counter, deflated, UP.size))


def test_python_passes_the_vectors_in_the_specification():
    given = {name: bytes.fromhex(value) for name, value in VECTORS["given"].items()}
    channel = keys.agree(given["secret"], given["laptop_private"], given["phone_public"])

    def sealed(slot):
        padded = envelope.pad(VECTORS["counter"], given["deflated"], slot.size)
        return envelope.encrypt(channel.key(slot), given["nonce"], padded)

    assert keys.public_key(given["laptop_private"]) == given["laptop_public"]
    assert keys.public_key(given["phone_private"]) == given["phone_public"]
    assert VECTORS["derived"] == {
        "invitation mailbox": keys.Channel(given["secret"]).mailbox,
        "root": channel.root.hex(),
        "mailbox": channel.mailbox,
        **{f"token {route}": channel.token(route) for route in ("laptop", "relay")},
        **{f"key {slot}": channel.key(slot).hex() for slot in Slot},
        **{f"sha256 of envelope {slot}": sha256(sealed(slot)) for slot in Slot},
    }
    assert envelope.unseal(channel, UP, sealed(UP)) == (VECTORS["counter"], VECTORS["letter"])


@settings(derandomize=True, max_examples=50, deadline=None)
@given(json_values, st.integers(0, envelope.MAX_COUNTER), st.sampled_from(Slot))
def test_any_letter_comes_back_from_an_envelope_of_the_one_size(letter, counter, slot):
    sealed = envelope.seal(CHANNEL, slot, counter, letter)
    assert len(sealed) == slot.size
    assert envelope.unseal(CHANNEL, slot, sealed) == (counter, letter)


def test_promise_6_any_altered_bit_is_noticed():
    sealed = envelope.seal(CHANNEL, UP, 1, {})
    for place in [*range(40), *random.Random(0).sample(range(UP.size), 60), *range(-17, 0)]:
        altered = bytearray(sealed)
        altered[place] ^= 1
        with pytest.raises(SyncError):
            envelope.unseal(CHANNEL, UP, bytes(altered))


def test_the_same_counter_and_letter_never_bring_the_same_nonce():
    assert len({envelope.seal(CHANNEL, UP, 1, {})[1:13] for _ in range(200)}) == 200


def test_a_letter_that_cannot_fit_is_refused():
    for letter in (random.Random(0).randbytes(UP.size).hex(), "a" * envelope.MAX_LETTER_BYTES):
        with pytest.raises(LimitError):
            envelope.seal(CHANNEL, UP, 1, letter)


@pytest.mark.parametrize(
    "deflated",
    [
        b"",
        b"not deflate",
        zlib.compress(b"{}")[:-2],
        zlib.compress(b"\xff"),
        zlib.compress(b"[" * 100_000),
        zlib.compress(b"9" * 10_000),
        zlib.compress(b" " * 30_000_000 + b"{}"),
        zlib.compress(json.dumps({"seen": -1, "events": []}).encode()),
        zlib.compress(b'{"public_key": "04", "name": "\\ud800"}'),
    ],
    ids=range(9),
)
def test_an_authentic_envelope_with_nonsense_inside_is_refused(deflated):
    for kind in (Hello, Report):
        with pytest.raises(SyncError):
            kind.opened(CHANNEL, sealed_bytes(deflated))


def test_a_point_off_the_curve_is_refused():
    with pytest.raises(SyncError):
        keys.agree(bytes(16), keys.new_private_key(), b"\x04" + b"\x01" * 64)
