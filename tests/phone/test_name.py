"""The `.local` name, asked for on loopback by clients that share no code with the responder."""

import secrets
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from ipaddress import IPv4Interface

import pytest
from zeroconf import DNSIncoming, DNSOutgoing, DNSQuestion

from pria.sync import mdns

LOOPBACK = IPv4Interface("127.0.0.1/8")
A, PTR, SRV, ANY = 1, 12, 33, 255

# zeroconf listens on every address. This binds it to the group, joined on loopback alone.
_SECOND_CLIENT = """
import sys
from zeroconf import AddressResolverIPv4, Zeroconf
from zeroconf._utils import net
net.new_listen_socket = lambda *_: net.new_socket(bind_addr=("224.0.0.251",))
with Zeroconf(interfaces=["127.0.0.1"]) as client:
    resolver = AddressResolverIPv4(sys.argv[1] + ".")
    resolver.request(client, 30_000)
    print(*resolver.parsed_addresses())
"""


@pytest.fixture
def host():
    return f"pria-{secrets.token_hex(3)}.local"


@contextmanager
def neighbour(port=0, address="127.0.0.1"):
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.settimeout(30)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        client.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, LOOPBACK.ip.packed)
        client.bind((address, port))
        if address == mdns.GROUP:
            membership = socket.inet_aton(mdns.GROUP) + LOOPBACK.ip.packed
            client.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        yield client


def ask(client, name, kind=A, number=0):
    query = DNSOutgoing(0, multicast=False, id_=number)
    query.add_question(DNSQuestion(f"{name}.", kind, 1))
    client.sendto(query.packets()[0], (mdns.GROUP, mdns.PORT))


def test_a_second_client_finds_the_address(host):
    with closing(mdns.Responder(host, LOOPBACK)):
        command = [sys.executable, "-c", _SECOND_CLIENT, host]
        assert subprocess.check_output(command, text=True) == "127.0.0.1\n"


def test_nothing_but_the_name_itself_gets_an_answer(host):
    with closing(mdns.Responder(host, LOOPBACK)), neighbour() as client:
        client.sendto(b"\0" * 5 + b"\xff" * 40, (mdns.GROUP, mdns.PORT))
        ask(client, "_services._dns-sd._udp.local", PTR)
        ask(client, "_pria._tcp.local", PTR)
        ask(client, "1.0.0.127.in-addr.arpa", PTR)
        ask(client, "pria-other.local", ANY)
        ask(client, host, SRV)
        ask(client, host.upper(), number=7)
        first = DNSIncoming(client.recv(9000))
    assert (first.id, first.answers()[0].address) == (7, LOOPBACK.ip.packed)


def test_the_laptop_says_nothing_on_joining_or_leaving_a_network(host):
    responders = mdns.Responders(host)
    with neighbour(mdns.PORT, mdns.GROUP) as listener, neighbour() as client:
        for _ in range(2):
            responders.answer_on({LOOPBACK})
            ask(client, host)
            assert DNSIncoming(client.recv(9000)).answers()
            responders.answer_on(set())
        client.sendto(end := secrets.token_bytes(16), (mdns.GROUP, mdns.PORT))
        heard = map(DNSIncoming, iter(lambda: listener.recv(9000), end))
        assert [r for packet in heard for r in packet.answers() if host in r.name] == []


@pytest.mark.posix
def test_a_question_from_another_network_gets_no_answer(host):
    with (
        closing(mdns.Responder(host, IPv4Interface("127.0.0.1/24"))),
        neighbour(address="127.0.1.1") as stranger,
        neighbour() as client,
    ):
        ask(stranger, host)
        ask(client, host)
        client.recv(9000)
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.recv(9000)


def test_a_network_without_multicast_is_reported_once_and_tried_again(monkeypatch, caplog, host):
    attempts = []

    def refuse(*arguments):
        attempts.append(arguments)
        raise OSError("no multicast")

    monkeypatch.setattr(mdns, "Responder", refuse)
    responders = mdns.Responders(host)
    for _ in range(2):
        responders.answer_on({LOOPBACK})
    assert (len(attempts), len(caplog.records)) == (2, 1)


def test_only_private_addresses_that_are_listened_on_are_answered_for(monkeypatch):
    def answered(listening_on):
        return set(map(str, mdns.lan_interfaces(listening_on)))

    held = ["127.0.0.1", "192.168.1.5", "10.0.0.2", "169.254.0.9", "8.0.0.1", ("fd00::1", 0, 0)]
    adapter = mdns.ifaddr.Adapter("all", "all", [mdns.ifaddr.IP(ip, 24, "all") for ip in held])
    monkeypatch.setattr(mdns.ifaddr, "get_adapters", lambda: [adapter])
    assert answered("0.0.0.0") == {"192.168.1.5/24", "10.0.0.2/24"}
    assert answered("10.0.0.2") == {"10.0.0.2/24"}
    assert answered("127.0.0.1") == set()
