"""Answer for the laptop's `.local` name, whatever its address is today."""

import ipaddress

import ifaddr
from zeroconf import ServiceInfo, Zeroconf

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
        self._responders: dict[str, Zeroconf] = {}

    def announce_on(self, addresses: set[str]) -> None:
        for gone in self._responders.keys() - addresses:
            self._responders.pop(gone).close()
        for address in addresses - self._responders.keys():
            service = ServiceInfo(
                _SERVICE,
                f"{self._host.removesuffix('.local')}.{_SERVICE}",
                self._port,
                server=f"{self._host}.",
                parsed_addresses=[address],
            )
            responder = self._responders[address] = Zeroconf(interfaces=[address])
            responder.register_service(service, cooperating_responders=True)
