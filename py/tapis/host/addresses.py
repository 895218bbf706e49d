"""The addresses at which a server on this computer can be reached."""

import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

EVERYWHERE = ("0.0.0.0", "::", "")
LOOPBACK = "127.0.0.1"
GET_INTERFACE_ADDRESS = 0x8915  # Linux's SIOCGIFADDR.


def reachable(host: str, port: int) -> list[str]:
    """Where to open a server that listens on `host`. The network's addresses come first."""
    hosts = [host]
    if host in EVERYWHERE:
        own = map(ip_address, dict.fromkeys(_own()))
        hosts = [*(str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)), LOOPBACK]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def is_local(url: str) -> bool:
    return url.startswith(f"http://{LOOPBACK}:")


def _own() -> list[str]:
    """This computer's IPv4 addresses. On Linux its name often stands for loopback alone."""
    found: list[str] = []
    if sys.platform == "linux":
        import fcntl

        with socket.socket() as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # An interface with no address.
                    entry = fcntl.ioctl(
                        handle, GET_INTERFACE_ADDRESS, name.encode().ljust(40, b"\0")
                    )
                    found.append(socket.inet_ntoa(entry[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
