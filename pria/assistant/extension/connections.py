"""How the extension and the daemon know each other.

The extension holds a credential that opens its own routes and no others. The daemon holds a key
whose public half is in the extension's package, so no other program can pose as PrIA.
"""

import secrets
from base64 import b64encode
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.clock import iso
from pria.errors import LimitError, NotFoundError
from pria.history.titles import tidy
from pria.model.extension import Extension, ListedExtension
from pria.store import extensions
from pria.store.state import State

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

MAX_EXTENSIONS = 50
MAX_NAME = 60

_SIGNING_KEY = State("token_extension_key", "")


def connect(context: Context, name: str) -> str:
    """Returns the credential, which is never shown again."""
    credential = secrets.token_urlsafe(32)
    with context.store.transaction():
        if len(extensions.listed(context.store)) >= MAX_EXTENSIONS:
            raise LimitError(f"{MAX_EXTENSIONS} browsers are connected. Disconnect one first.")
        extensions.add(context.store, credential, tidy(name, MAX_NAME) or "Browser", context.now())
    return credential


def holder_of(context: Context, credential: str) -> Extension | None:
    return extensions.holding(context.store, credential)


def connected(context: Context) -> list[ListedExtension]:
    return [
        ListedExtension(id=each.id, name=each.name, connected_at=iso(each.connected_at))
        for each in extensions.listed(context.store)
    ]


def disconnect(context: Context, extension_id: int) -> None:
    """What it reported stays."""
    if all(each.id != extension_id for each in extensions.listed(context.store)):
        raise NotFoundError(f"There is no extension {extension_id}. See `pria extension --list`.")
    extensions.remove(context.store, extension_id)


def public_key(context: Context) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = _signing_key(context).public_key()
    return b64encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)).decode()


def prove_identity(context: Context, port: int, challenge: str) -> str:
    """The port is signed too, so that a program on another port cannot pass the answer on."""
    from cryptography.hazmat.primitives.asymmetric import ec, utils
    from cryptography.hazmat.primitives.hashes import SHA256

    message = f"pria-extension {port} {challenge}".encode()
    halves = utils.decode_dss_signature(_signing_key(context).sign(message, ec.ECDSA(SHA256())))
    return b64encode(b"".join(half.to_bytes(32) for half in halves)).decode()


def _signing_key(context: Context) -> "EllipticCurvePrivateKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    store, curve = context.store, ec.SECP256R1()
    if not _SIGNING_KEY.get(store):
        secret = ec.generate_private_key(curve).private_numbers().private_value
        with store.transaction():
            _SIGNING_KEY.put(store, _SIGNING_KEY.get(store) or hex(secret))
    return ec.derive_private_key(int(_SIGNING_KEY.get(store), 16), curve)
