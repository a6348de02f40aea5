import ipaddress
import socket
import ssl
import time
from contextlib import suppress
from pathlib import Path

import pytest
from cryptography import x509

from pria.assistant.phone import pairing, setup
from pria.clock import DAY
from pria.relay.mailboxes import Slot
from pria.settings import save_setting
from pria.sync.authority import Authority
from tests.support.cli import pria
from tests.support.phone import Route
from tests.support.web import WebServer


def handshake(port, trusted_pem, name):
    trust = ssl.create_default_context(cadata=trusted_pem)
    trust.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    with (
        socket.create_connection(("127.0.0.1", port)) as plain,
        trust.wrap_socket(plain, server_hostname=name) as secured,
    ):
        return secured.getpeercert()


@pytest.mark.parametrize("anchor", ["root_pem", "issuer_pem"])
@pytest.mark.parametrize("name", ["bank.example", "pria-other.local", "127.0.0.1", "::1"])
def test_promise_6_the_authority_cannot_vouch_for_another_name(anchor, name):
    authority = Authority.create(time.time())
    is_address = name[0] in "1:"
    subject = x509.IPAddress(ipaddress.ip_address(name)) if is_address else x509.DNSName(name)
    with (
        WebServer(authority.server_context(subject, time.time())) as server,
        pytest.raises(ssl.SSLCertVerificationError, match="subtree violation"),
    ):
        handshake(server.port, getattr(authority, anchor), name)


def test_promise_3_no_private_key_is_written_in_the_clear(home, context, pair, lan, monkeypatch):
    loaded, load = [], ssl.SSLContext.load_cert_chain

    def watch(tls, path, **options):
        loaded.append((path, Path(path).read_bytes()))
        load(tls, path, **options)

    monkeypatch.setattr(ssl.SSLContext, "load_cert_chain", watch)
    phone = pair(lan)
    [(path, written)] = loaded
    assert written.count(b"PRIVATE KEY") == written.count(b"ENCRYPTED PRIVATE KEY") == 2
    assert not path.exists()
    on_disk = b"".join(file.read_bytes() for file in home.root.rglob("*") if file.is_file())
    for secret in (phone.channel.root, setup.authority(context).issuer_key.encode()):
        assert secret not in on_disk


def test_promise_7_the_listener_has_only_the_app_the_certificate_and_envelopes(context, pair, lan):
    phone = pair(lan)
    assert b'name="pria-phone"' in lan.request("GET", "").content
    assert lan.request("GET", "pria.crt").content == setup.authority(context).root_der
    for path in ("api/v1/digest", "api/v1/phone", "openapi.json", "%2e%2e/home.py", "v1/owner"):
        assert lan.request("GET", path).status_code == 404
    for method, path in (("POST", "api/v1/sign-in"), ("PUT", f"v1/mailboxes/{'a' * 32}")):
        assert lan.request(method, path).status_code == 405
    relay_token = {"Authorization": f"Bearer {phone.channel.token('relay')}"}
    path = f"v1/mailboxes/{phone.channel.mailbox}/to-phone"
    assert lan.request("GET", path, headers=relay_token).status_code == 401
    assert lan.slot("GET", phone.channel, Slot.TO_LAPTOP).status_code == 401


def test_the_policy_allows_exactly_the_relay(context, link, pair, lan, relay):
    def allowed():
        page = lan.request("GET", "")
        rules = page.headers["content-security-policy"].split("; ")
        [rule] = [rule for rule in rules if rule.startswith("connect-src")]
        assert f"{rule};" in page.text
        return rule.split()[1:], lan.request("GET", "sw.js").text

    pair(lan)
    before, old_worker = allowed()
    setup.use_relay(context, relay.url, relay.secret)
    link.tick()
    after, new_worker = allowed()
    assert (before, after) == (["'self'"], ["'self'", relay.url.rstrip("/")])
    assert old_worker != new_worker


def test_the_certificate_is_renewed_long_before_it_ends(context, link, lan_port, clock):
    clock.advance(-400 * DAY)
    authority = setup.authority(context)
    pairing.invite(context)
    link.start()
    with pytest.raises(ssl.SSLCertVerificationError, match="expired"):
        handshake(lan_port, authority.root_pem, authority.host)
    clock.advance(190 * DAY)
    link.start()
    assert handshake(lan_port, authority.root_pem, authority.host)


def test_behind_a_public_url_the_listener_is_plain_and_on_loopback(home, context, pair, lan_port):
    save_setting(home.settings_file, "phone", "public_url", "Laptop.Example/pria")
    pair(Route("laptop", f"http://127.0.0.1:{lan_port}/"))
    assert setup.app_url(context) == "https://laptop.example/pria/"


def test_export_needs_a_relay_and_spares_other_files(context, relay, tmp_path):
    assert "pria relay use" in pria("app", "export", tmp_path, check=False).stderr
    setup.use_relay(context, relay.url, relay.secret)
    (tmp_path / "index.html").write_text("my own site")
    assert "other files" in pria("app", "export", tmp_path, check=False).stderr
    for _ in range(2):
        pria("app", "export", tmp_path / "app")
    exported = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"my own site" in exported and relay.secret.encode() not in exported


def test_the_certificate_is_shown_only_to_a_client_that_names_it_or_during_pairing(
    context, link, pair, lan, lan_port
):
    def is_shown_to(name):
        anyone = ssl.create_default_context()
        anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
        with suppress(OSError), socket.create_connection(("127.0.0.1", lan_port)) as plain:
            anyone.wrap_socket(plain, server_hostname=name).close()
            return True
        return False

    names = [setup.authority(context).host.upper(), "pria-other.local", None]
    pairing.invite(context)
    link.tick()
    assert [is_shown_to(name) for name in names] == [True, True, True]
    pair(lan)
    assert [is_shown_to(name) for name in names] == [True, False, False]
