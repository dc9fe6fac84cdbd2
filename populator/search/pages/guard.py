"""Which addresses may be reached. The check is made as each connection opens, on the address it goes to."""

import socket
import ssl
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

import httpcore

from populator.errors import InputError

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@dataclass(frozen=True)
class Access:
    """What a fetch may reach, and how patient it is."""

    allow_private: bool | Collection[str] = False
    """Whether hosts may have private, loopback or link-local addresses; or the names of those that may."""
    seconds: float = 30
    """The time for one page, redirects included."""
    pause: float = 0.5
    """Seconds between the pages of a site, unless its robots.txt asks for more."""
    resolve: Callable[[str], list[str]] = look_up

    def addresses(self, host: str) -> list[str]:
        """Return where a host may be reached, or refuse it."""
        addresses = self.resolve(host)
        allowed = self.allow_private if isinstance(self.allow_private, bool) else host in self.allow_private
        if not allowed and not all(map(is_public, addresses)):
            raise InputError(
                f"{host} is on this machine or on a private network, so it is not fetched. "
                "To allow that, add --allow-private."
            )
        return addresses


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        # These forms carry an IPv4 address, and lead to it.
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if carried := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(str(carried))
        return address in _GLOBAL_UNICAST and address.is_global
    return address.is_global and not address.is_multicast


class GuardedNetwork(httpcore.SyncBackend):
    """Connects to the very address that it checked, so a name cannot answer differently the second time."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self.restart_clock()

    def restart_clock(self) -> None:
        self._deadline = time.monotonic() + self._access.seconds

    def seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise httpcore.ReadTimeout
        return left

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        addresses = self._access.addresses(host)
        for position, address in enumerate(addresses):
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                share = self.seconds_left() / (len(addresses) - position)
                return _TimedStream(super().connect_tcp(address, port, share), self.seconds_left)
        raise httpcore.ConnectError("nothing answers there")


class _TimedStream(httpcore.NetworkStream):
    """All reads and writes share one deadline, so that a server cannot hold on by sending a trickle."""

    def __init__(self, stream: httpcore.NetworkStream, seconds_left: Callable[[], float]) -> None:
        self._stream = stream
        self._seconds_left = seconds_left

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._seconds_left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._seconds_left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, self._seconds_left())
        return _TimedStream(secured, self._seconds_left)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()
