"""Answer for the laptop's `.local` name (RFC 6762), and only to someone who asks for it.

A general responder also announces its names, lists its services and says goodbye. Each of those
would let a neighbour recognise the laptop, so this one does none of them.
"""

import logging
import selectors
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address, IPv4Interface

import dns.exception
import dns.flags
import dns.message
import dns.name
import dns.rrset
import ifaddr
from dns.rdataclass import IN
from dns.rdatatype import AAAA, ANY, NSEC, A

log = logging.getLogger(__name__)

GROUP, PORT = "224.0.0.251", 5353
# Short, since the laptop never says that its address has changed.
_TTL = 10
_WANTS_UNICAST = 0x8000
_MAX_PACKET = 9000


def lan_interfaces(listening_on: str) -> set[IPv4Interface]:
    """The private IPv4 addresses at which a neighbour could reach the listener."""
    held = (
        IPv4Interface((entry.ip, entry.network_prefix))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4 and listening_on in ("0.0.0.0", entry.ip)
    )
    return {i for i in held if i.ip.is_private and not (i.ip.is_loopback or i.ip.is_link_local)}


class Responder:
    """One for each network, so that a phone is never told another network's address."""

    def __init__(self, host: str, interface: IPv4Interface) -> None:
        self._name, self._interface = dns.name.from_text(host), interface
        with ExitStack() as stack:
            # Bound to the group, it takes no unicast from the system's own responder.
            self._socket = stack.enter_context(_shared("" if sys.platform == "win32" else GROUP))
            membership = socket.inet_aton(GROUP) + interface.ip.packed
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
            self._stopped, self._stop = map(stack.enter_context, socket.socketpair())
            self._sockets = stack.pop_all()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.close()
        self._thread.join()
        self._sockets.close()

    def _serve(self) -> None:
        with selectors.DefaultSelector() as selector:
            for each in (self._socket, self._stopped):
                selector.register(each, selectors.EVENT_READ)
            while all(key.fileobj is self._socket for key, _ in selector.select()):
                with suppress(OSError, dns.exception.DNSException):
                    self._answer(*self._socket.recvfrom(_MAX_PACKET))

    def _answer(self, packet: bytes, asker: tuple[str, int]) -> None:
        if IPv4Address(asker[0]) not in self._interface.network:
            return
        query = dns.message.from_wire(packet, question_only=True)
        asked = [q for q in query.question if q.name == self._name and q.rdtype in (A, AAAA, ANY)]
        if query.flags & dns.flags.QR or not asked:
            return
        is_plain_dns = asker[1] != PORT
        reply = dns.message.Message(query.id if is_plain_dns else 0)
        reply.flags = dns.flags.QR | dns.flags.AA
        reply.question = asked if is_plain_dns else []
        reply.answer = [dns.rrset.from_text(self._name, _TTL, IN, A, str(self._interface.ip))]
        # Says that there is no IPv6 address, so that the phone does not wait for one.
        reply.additional = [dns.rrset.from_text(self._name, _TTL, IN, NSEC, f"{self._name} A")]
        is_private = is_plain_dns or all(q.rdclass & _WANTS_UNICAST for q in asked)
        with _shared(str(self._interface.ip)) as sender:
            sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, self._interface.ip.packed)
            sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)
            sender.sendto(reply.to_wire(), asker if is_private else (GROUP, PORT))


class Responders:
    """Follows the laptop from network to network."""

    def __init__(self, host: str) -> None:
        self._host = host
        self._running: dict[IPv4Interface, Responder] = {}
        self._failed: set[IPv4Interface] = set()

    def answer_on(self, interfaces: set[IPv4Interface]) -> None:
        for gone in self._running.keys() - interfaces:
            self._running.pop(gone).close()
        for interface in interfaces - self._running.keys():
            # One network without multicast, as a VPN often is, must not silence the others.
            try:
                self._running[interface] = Responder(self._host, interface)
            except OSError as error:
                if interface not in self._failed:
                    log.warning("Phones on one network cannot find %s: %r", self._host, error)
                self._failed.add(interface)


def _shared(address: str) -> socket.socket:
    with ExitStack() as unless_it_works:
        shared = unless_it_works.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        shared.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if sys.platform != "win32":
            shared.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        shared.bind((address, PORT))
        unless_it_works.pop_all()
    return shared
