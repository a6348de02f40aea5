"""Which proxy a request goes through: the one in the settings, or else the system's."""

from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass  # noqa: TID251 - these make no request

from pria.errors import NetworkError
from pria.net.addresses import Target, looks_public

NO_PROXY = "none"
"""As the setting, this ignores the system's."""

_SCHEMES = ("http", "https", "socks5", "socks5h")


class Proxies:
    def __init__(self, setting: str) -> None:
        self._chosen = "" if setting == NO_PROXY else setting
        self._system = {} if setting else getproxies()

    @property
    def any(self) -> bool:
        return bool(self._chosen or self._system.keys() & {"http", "https", "all", "socks"})

    def for_target(self, target: Target) -> str:
        """Empty for a direct connection. The system's proxy is not for the user's own network."""
        if not self._system:
            return self._chosen
        names = (name for name in (target.scheme, "all", "socks") if self._system.get(name))
        name = next(names, None)
        if not name or not looks_public(target.host) or proxy_bypass(target.host):
            return ""
        scheme, _, address = self._system[name].rpartition("://")
        # macOS lists its SOCKS proxy under that name, with an http address.
        scheme = "socks5" if "socks" in (name, scheme) else scheme.lower() or "http"
        if scheme not in _SCHEMES or not urlsplit(f"//{address}").hostname:
            raise NetworkError(
                f"PrIA cannot use the system's {scheme} proxy, and will not go around it. "
                f'Set proxy under [network] to another, or to "{NO_PROXY}".'
            )
        return f"{scheme}://{address}"
