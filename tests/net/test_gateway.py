import datetime
import gzip
import ipaddress
import socket
import ssl
import zlib
from contextlib import nullcontext

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pria.errors import NetworkError
from pria.net import connection
from pria.net.addresses import is_public_address, looks_public
from pria.net.gateway import MAX_REDIRECTS, USER_AGENT, Gateway
from pria.net.reply import MAX_WAIT, Reply
from tests.support.web import RecordingProxy, Response, SocksProxy, WebServer, redirect


@pytest.fixture
def web():
    with WebServer() as server:
        yield server


def noting(entries):
    return lambda entry: nullcontext(entries.append(entry))


@pytest.fixture
def entries():
    return []


@pytest.fixture
def gateway(entries):
    return Gateway("", noting(entries))


@pytest.fixture
def looked_up(monkeypatch):
    """The names that were resolved. Only loopback is let through."""
    names, resolve = [], socket.getaddrinfo

    def watched(host, *arguments, **options):
        names.append(host)
        assert host == "127.0.0.1"
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", watched)
    return names


def test_promise_1_a_request_carries_no_cookie_or_referrer(web, gateway):
    web.serve("/b", Response("x", headers={"Set-Cookie": "b=2"}))
    url = web.serve("/a", Response(status=302, headers={"Set-Cookie": "a=1", "Location": "/b"}))
    for _ in range(2):
        gateway.get(url, purpose="feed")
    expected = {
        "host": f"127.0.0.1:{web.port}",
        "user-agent": USER_AGENT,
        "accept": "*/*",
        "accept-encoding": "gzip",
    }
    assert [request.headers for request in web.requests] == [expected] * 4


def test_an_http_proxy_gets_every_request_and_every_name(looked_up, entries):
    with RecordingProxy() as proxy:
        gateway = Gateway(proxy.url, noting(entries))
        assert gateway.get(proxy.serve("http://news.example/", "hi"), purpose="feed").body == b"hi"
        with pytest.raises(NetworkError, match="through the proxy"):
            gateway.get("https://secure.example/", purpose="feed")
    assert [request.method for request in proxy.requests] == ["GET", "CONNECT"]
    assert set(looked_up) == {"127.0.0.1"}
    assert all(entry.proxied for entry in entries)


def test_a_socks_proxy_resolves_the_names(web, looked_up, entries):
    web.serve("/feed", "hi")
    with SocksProxy(web) as proxy:
        reply = Gateway(proxy.url, noting(entries)).get("http://news.example/feed", purpose="feed")
    assert (reply.body, proxy.hosts) == (b"hi", ["news.example"])
    assert set(looked_up) == {"127.0.0.1"}


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_dead_proxy_is_not_bypassed(web, entries, scheme):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        gateway = Gateway(f"{scheme}://127.0.0.1:{unused.getsockname()[1]}", noting(entries))
        with pytest.raises(NetworkError, match="through the proxy"):
            gateway.get(web.serve("/", "hi"), purpose="feed")
    assert not web.requests


def test_a_public_site_cannot_redirect_inside_through_a_proxy(web, entries):
    with RecordingProxy() as proxy, pytest.raises(NetworkError, match="private address"):
        url = proxy.serve("http://news.example/", redirect(web.serve("/admin", "secret")))
        Gateway(proxy.url, noting(entries)).get(url, purpose="feed")
    assert (len(proxy.requests), web.requests) == (1, [])


def test_the_address_is_checked_at_each_connection(web, gateway, monkeypatch):
    # The same host counts as public until it has answered once, as under DNS rebinding.
    monkeypatch.setattr(connection, "is_public_address", lambda address: not web.requests)
    with pytest.raises(NetworkError, match="private address"):
        gateway.get(web.serve("/", redirect("/admin")), purpose="feed")
    assert len(web.requests) == 1


def test_a_link_from_a_public_page_cannot_lead_inside(web, gateway):
    with pytest.raises(NetworkError, match="private address"):
        gateway.get(f"http://localhost:{web.port}/", purpose="feed", public_only=True)
    assert not web.requests


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_private_addresses(address):
    assert not is_public_address(address)
    assert not looks_public(address)


def test_hosts_judged_by_their_spelling():
    private = ["localhost", "a.localhost.", "nas", "nas.local", "127.1", "0x7f000001", "2130706433"]
    assert not any(map(looks_public, private))
    assert all(map(looks_public, ["example.org", "1.2.3.4", "2a00::1", "abc.onion"]))


def test_credentials_stay_with_their_origin_and_out_of_the_ledger(web, gateway, entries):
    with WebServer() as other:
        web.serve("/a", redirect("/b"))
        web.serve("/b", redirect(other.serve("/c", "done")))
        url = f"http://ada:hunter2@127.0.0.1:{web.port}/a?page=2&api_key=hunter2"
        gateway.get(url, purpose="feed", headers={"X-Token": "hunter2"})
    assert [r.headers["authorization"] for r in web.requests] == ["Basic YWRhOmh1bnRlcjI="] * 2
    assert not {"authorization", "x-token"} & other.requests[0].headers.keys()
    assert [entry.status for entry in entries] == [302, 302, 200]
    assert entries[0].url == f"{web.url}/a?page=2&api_key=***"
    assert "hunter2" not in repr(entries)


def test_a_body_follows_no_redirect(web, gateway):
    reply = gateway.request("POST", web.serve("/", redirect("/b", 307)), purpose="x", body=b"pw")
    assert (reply.status, len(web.requests)) == (307, 1)


def test_a_header_cannot_be_split_or_quoted(web, gateway, entries):
    with pytest.raises(NetworkError):
        gateway.get(web.url, purpose="x", headers={"authorization": "hunter2\r\nX: y"})
    assert not web.requests
    assert "hunter2" not in repr(entries)


def test_a_loop_of_redirects_ends(web, gateway, entries):
    with pytest.raises(NetworkError, match="redirects more than"):
        gateway.get(web.serve("/", redirect("/")), purpose="feed")
    assert len(entries) == len(web.requests) == MAX_REDIRECTS + 1


@pytest.mark.parametrize("location", ["file:///x", "http://[", "http://a b/", "http://:80/"])
def test_a_redirect_to_nonsense_is_an_error(web, gateway, location):
    with pytest.raises(NetworkError):
        gateway.get(web.serve("/", redirect(location)), purpose="feed")


@pytest.mark.parametrize(("name", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress)])
def test_a_compressed_reply_is_inflated_whole(web, gateway, name, pack):
    text = b"news " * 500_000
    url = web.serve("/", Response(pack(text), headers={"Content-Encoding": name}))
    assert gateway.get(url, purpose="feed").body == text


def test_an_address_with_accents_is_escaped(web, gateway):
    gateway.get(f"{web.url}/é b?q=ü%20", purpose="feed")
    assert web.requests[0].target == "/%C3%A9%20b?q=%C3%BC%20"


def test_a_download_is_whole_or_absent(web, gateway, tmp_path):
    web.serve("/file", b"x" * 1000)
    url, path = web.serve("/", Response("moved", 302, {"Location": "/file"})), tmp_path / "model"
    gateway.download(url, path, purpose="models", max_bytes=1000)
    assert path.read_bytes() == b"x" * 1000
    cut_short = web.serve("/cut", Response(b"x", headers={"Content-Length": 9}))
    for failing, limit in ((url, 999), (f"{web.url}/absent", 1000), (cut_short, 1000)):
        with pytest.raises(NetworkError):
            gateway.download(failing, path, purpose="models", max_bytes=limit)
        assert not path.exists()


def test_only_a_certificate_in_the_trust_store_is_accepted(gateway, tmp_path, monkeypatch):
    key, today = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(days=1)
    host = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, today - day, today + day)
    certificate = builder.add_extension(host, critical=False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, tmp_path / "site.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    with WebServer(tls) as web:
        with pytest.raises(NetworkError, match=r"(?i)certificate"):
            gateway.get(web.serve("/", "hi"), purpose="feed")
        trusting = ssl.create_default_context(cafile=path)
        monkeypatch.setattr(connection, "_system_trust", lambda: trusting)
        assert gateway.get(web.url, purpose="feed").body == b"hi"


@pytest.mark.parametrize(
    ("status", "header", "wait"),
    [
        (429, "120", 120),
        (503, "Thu, 01 Jan 1970 00:10:00 GMT", 600),
        (429, "", 3600),
        (429, "9" * 5000, MAX_WAIT),
        (503, "soon", None),
        (200, "120", None),
    ],
)
def test_retry_after(status, header, wait):
    assert Reply(status, {"retry-after": header}, b"", "").retry_at(0) == wait
