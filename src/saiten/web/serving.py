"""Open a port, say how it can be reached, and serve an app on it until Ctrl-C."""

import errno
import os
import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from saiten.core import SetupError

LOOPBACK = "127.0.0.1"
_PATIENCE_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    """Take the port now, so that a clash is reported before anything slow. 0 takes a free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is in use. Stop the program that has it, or choose another "
                "with --port."
            ) from None
        if error.errno == errno.EACCES:
            raise SetupError(f"Port {port} is reserved. Choose another with --port.") from None
        raise SetupError(
            f"Cannot listen on '{host}': {os.strerror(error.errno or errno.EINVAL)}. "
            "--host takes an address of this computer, or 0.0.0.0 for all of them."
        ) from None


def local_url(bound: tuple[str, int]) -> str:
    """The address for a browser on this computer. `bound` is the socket's host and port."""
    host, port = bound
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else LOOPBACK
    return _url(host, port)


def network_urls(bound: tuple[str, int]) -> list[str]:
    """The addresses for other devices, likeliest first. There are none on loopback."""
    import ifaddr

    host, port = bound
    hosts = [host]
    if ip_address(host).is_unspecified:
        found = (entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips)
        hosts = [ip[0] if isinstance(ip, tuple) else ip for ip in found]
    usable = [
        ip
        for ip in map(ip_address, dict.fromkeys(hosts))
        if ip.version == ip_address(host).version and not (ip.is_loopback or ip.is_link_local)
    ]
    # Virtual machines and containers take their addresses from 172.16/12; Wi-Fi seldom does.
    usable.sort(key=lambda ip: (not str(ip).startswith("192.168."), str(ip).startswith("172.")))
    return [_url(str(ip), port) for ip in usable]


async def serve(app: ASGIApp, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until a signal comes. `ready` is called once the app has started."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                ready()

    config = uvicorn.Config(
        app,
        log_level="warning",
        # An address can hold a token, and a forwarded address can be forged.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_PATIENCE_SECONDS,
    )
    await Server(config).serve([listener])


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
