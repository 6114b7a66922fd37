"""Where the page listens, and the address by which a phone finds it."""

import errno
import os
import re
import secrets
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from glowboard.errors import GlowboardError
from glowboard.storage.disk import Disk
from glowboard.storage.folders import config_folder

USUAL_PORT = 8765
LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
_SEND_BUFFER = 32 * 1024
"""Small, so that a phone that wakes has few old scenes to get through."""
_SIOCGIFADDR = 0x8915


def listen(port: int | None, lan: bool) -> socket.socket:
    """Raises GlowboardError."""
    try:
        listener = socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, lan)
        why = "another program is using it" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise GlowboardError(f"the page cannot have port {port}: {why}; choose another with --port") from error
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def listen_beside(port: int) -> socket.socket:
    """On the next port if it is free, so that a phone finds it again after a restart."""
    try:
        return listen((port + 1) % 65536, lan=True)
    except GlowboardError:
        return listen(0, lan=True)


def own_names() -> set[str]:
    """What this computer may be called on a home network."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, *(f"{short}.{domain}" for domain in ("local", "lan", "home.arpa"))}


def lan_address() -> str | None:
    """That of the interface with the default route, or of any other. None while there is no network."""
    with suppress(OSError):
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()[1:]]
        return _first_address(route[0] for route in sorted(routes, key=lambda route: route[1] != "00000000"))
    return None


def _first_address(interfaces: Iterable[str]) -> str | None:
    if sys.platform == "linux":
        import fcntl

        with socket.socket() as probe:
            for interface in interfaces:
                with suppress(OSError):
                    request = interface.encode().ljust(256, b"\0")
                    return socket.inet_ntoa(fcntl.ioctl(probe, _SIOCGIFADDR, request)[20:24])
    return None


def far_host() -> str:
    """This computer's address on a Tailscale or WireGuard network, if it is on one."""
    tunnels = (name for _, name in socket.if_nameindex() if re.fullmatch(r"(tailscale|wg)\d+", name))
    return _first_address(tunnels) or lan_host()


def lan_host() -> str:
    """With no address, the name that mDNS gives."""
    return lan_address() or f"{socket.gethostname().partition('.')[0]}.local"


def page_url(host: str, port: int, token: str | None, scheme: str = "http") -> str:
    return f"{scheme}://{host}:{port}/" + (f"?token={token}" if token else "")


def print_code(url: str, out: TextIO) -> None:
    import segno

    print("Point a phone's camera at this code:", file=out)
    blocks = (out.encoding or "").lower().startswith("utf")
    segno.make(url, error="l", micro=False).terminal(out=out, compact=blocks, border=2)


def lasting_token() -> str:
    """The same from one start to the next, so that phones come back by themselves after a power cut."""
    path = config_folder() / "page-token"
    with suppress(OSError):
        if re.fullmatch(rb"[\w-]{22}", kept := path.read_bytes().strip()):
            return kept.decode()
    token = secrets.token_urlsafe(16)
    with suppress(OSError):  # On a read-only disk it lasts for this run.
        Disk().replace(path, f"{token}\n".encode(), private=True)
    return token
