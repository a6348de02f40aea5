"""Key agreement, and one labelled key for each purpose."""

import base64
from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from pria.errors import SyncError
from pria.relay.mailboxes import Slot

SECRET_BYTES = 16
_CURVE = ec.SECP256R1()


@dataclass(frozen=True, repr=False)
class Channel:
    """A mailbox, with its tokens and keys. All of them come from one root secret."""

    root: bytes

    @property
    def mailbox(self) -> str:
        return self._derive("mailbox", 16).hex()

    def token(self, route: str) -> str:
        """What the phone shows to the "laptop" or the "relay". Neither is good at the other."""
        return self._derive(f"token {route}", 32).hex()

    def key(self, slot: Slot) -> bytes:
        return self._derive(f"key {slot}", 32)

    def _derive(self, label: str, length: int) -> bytes:
        return HKDF(SHA256(), length, None, f"pria/1 {label}".encode()).derive(self.root)


def agree(secret: bytes, laptop_private: bytes, phone_public: bytes) -> Channel:
    """The channel of a paired phone. A photograph of the pairing code does not give it away."""
    try:
        peer = ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, phone_public)
    except ValueError as error:
        raise SyncError("The phone's key is not a point of P-256. Pair it again.") from error
    shared = private_key(laptop_private).exchange(ec.ECDH(), peer)
    transcript = b"pria/1 root" + public_key(laptop_private) + phone_public
    return Channel(HKDF(SHA256(), 32, secret, transcript).derive(shared))


def new_private_key() -> bytes:
    return ec.generate_private_key(_CURVE).private_numbers().private_value.to_bytes(32)


def private_key(scalar: bytes) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(scalar), _CURVE)


def public_key(scalar: bytes) -> bytes:
    point = private_key(scalar).public_key()
    return point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def to_base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
