"""Answer for the laptop's `.local` name, whatever its address is today."""

import ipaddress
import logging
from contextlib import ExitStack

import ifaddr
import zeroconf

log = logging.getLogger(__name__)

_SERVICE = "_pria._tcp.local."


def lan_addresses(listening_on: str) -> set[str]:
    """The private IPv4 addresses at which a neighbour could reach the listener."""
    addresses = (
        ipaddress.IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4 and listening_on in ("0.0.0.0", entry.ip)
    )
    return {str(a) for a in addresses if a.is_private and not (a.is_loopback or a.is_link_local)}


class Announcer:
    """One responder for each network, so that a phone is never told another network's address."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._port = host, port
        self._responders: dict[str, zeroconf.Zeroconf] = {}
        self._failed: set[str] = set()

    def announce_on(self, addresses: set[str]) -> None:
        for gone in self._responders.keys() - addresses:
            self._responders.pop(gone).close()
        for address in addresses - self._responders.keys():
            # One network without multicast, as a VPN often is, must not silence the others.
            try:
                self._responders[address] = self._responder(address)
            except (OSError, RuntimeError, zeroconf.Error) as error:
                if address not in self._failed:
                    log.warning("Phones on one network cannot find %s: %r", self._host, error)
                self._failed.add(address)

    def _responder(self, address: str) -> zeroconf.Zeroconf:
        service = zeroconf.ServiceInfo(
            _SERVICE,
            f"{self._host.removesuffix('.local')}.{_SERVICE}",
            self._port,
            server=f"{self._host}.",
            parsed_addresses=[address],
        )
        with ExitStack() as unless_it_works:
            responder = unless_it_works.enter_context(zeroconf.Zeroconf(interfaces=[address]))
            responder.register_service(service, cooperating_responders=True)
            unless_it_works.pop_all()
        return responder
