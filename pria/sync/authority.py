"""The local certificate authority, which can vouch for one `.local` name and nothing else."""

import ipaddress
import secrets
import ssl
import tempfile
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from pria.clock import DAY
from pria.sync.keys import new_private_key, private_key

AUTHORITY_LIFETIME = 20 * 365 * DAY
SERVER_LIFETIME = 365 * DAY
_PEM = serialization.Encoding.PEM

Key = ec.EllipticCurvePrivateKey


@dataclass(frozen=True)
class Authority:
    """A root for phones to trust, and under it the issuer that signs.

    Some systems ignore the constraints on a root. So the issuer carries them too, and the root's
    key is dropped as soon as it has signed the issuer.
    """

    host: str
    root_pem: str
    issuer_pem: str
    issuer_key: str = field(repr=False)

    @classmethod
    def create(cls, now: float) -> "Authority":
        host = f"pria-{secrets.token_hex(3)}.local"
        root_key, issuer_scalar = private_key(new_private_key()), new_private_key()
        root_name = _name(f"PrIA for {host}")
        root = _authority(root_name, root_key, host, now, depth=1)
        issuer = _authority(_name(f"PrIA issuer for {host}"), private_key(issuer_scalar), host, now)
        root_pem, issuer_pem = (_signed(each, root_name, root_key) for each in (root, issuer))
        return cls(host, root_pem, issuer_pem, issuer_scalar.hex())

    @property
    def root_der(self) -> bytes:
        return _loaded(self.root_pem).public_bytes(serialization.Encoding.DER)

    @property
    def fingerprint(self) -> str:
        """SHA-256 of the root, as phones show it."""
        return _loaded(self.root_pem).fingerprint(SHA256()).hex(" ").upper()

    def server_context(self, name: x509.GeneralName, now: float) -> ssl.SSLContext:
        """A new key and certificate, which exist only in the returned context."""
        key = private_key(new_private_key())
        server = (
            _certificate(_name("PrIA"), key, now, SERVER_LIFETIME, signs_certificates=False)
            .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
            .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        )
        issuer = _loaded(self.issuer_pem).subject
        chain = (
            _signed(server, issuer, private_key(bytes.fromhex(self.issuer_key))) + self.issuer_pem
        )
        # OpenSSL reads keys only from files, so this one goes there under a throwaway password.
        password = secrets.token_hex(32).encode()
        locked = key.private_bytes(
            _PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
        )
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "server.pem")
            path.write_bytes(chain.encode() + locked)
            context.load_cert_chain(path, password=password)
        return context


def _authority(
    name: x509.Name, key: Key, host: str, now: float, depth: int = 0
) -> x509.CertificateBuilder:
    constraints = x509.NameConstraints(
        permitted_subtrees=[x509.DNSName(host)],
        excluded_subtrees=[x509.IPAddress(ipaddress.ip_network(n)) for n in ("0.0.0.0/0", "::/0")],
    )
    return (
        _certificate(name, key, now, AUTHORITY_LIFETIME, signs_certificates=True)
        .add_extension(x509.BasicConstraints(ca=True, path_length=depth), critical=True)
        .add_extension(constraints, critical=True)
    )


def _certificate(
    name: x509.Name, key: Key, now: float, lifetime: float, signs_certificates: bool
) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=not signs_certificates,
        key_cert_sign=signs_certificates,
        crl_sign=False,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        # A day early, for a phone whose clock is behind.
        .not_valid_before(datetime.fromtimestamp(now - DAY, UTC))
        .not_valid_after(datetime.fromtimestamp(now + lifetime, UTC))
        .add_extension(usage, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _signed(certificate: x509.CertificateBuilder, issuer: x509.Name, issuer_key: Key) -> str:
    identifier = x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key())
    certificate = certificate.issuer_name(issuer).add_extension(identifier, critical=False)
    return certificate.sign(issuer_key, SHA256()).public_bytes(_PEM).decode()


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])


def _loaded(pem: str) -> x509.Certificate:
    return x509.load_pem_x509_certificate(pem.encode())
