"""How the relay, the local API and the listener for phones all meet the network."""

import errno
import socket
from typing import Any

import uvicorn
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pria.errors import ServiceError
from pria.relay.connections import ImpatientConnection
from pria.relay.limits import MAX_CONNECTIONS


def listen(address: str, port: int, advice: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error
        raise ServiceError(f"Cannot listen on {address}:{port} ({cause}). {advice}") from error
    # Inherited by each connection. Without it a small reply waits 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_config(app: ASGIApp, headers: dict[str, str], **options: Any) -> uvicorn.Config:
    """A server that keeps no access log and does not name its software."""
    return uvicorn.Config(
        _with_headers(app, headers),
        interface="asgi3",
        access_log=False,
        log_config=None,
        log_level="error",
        server_header=False,
        proxy_headers=False,
        # Windows' default loop stops listening after one failed accept.
        loop="asyncio:SelectorEventLoop",
        http=ImpatientConnection,
        ws="none",
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=1,
        **options,
    )


def _with_headers(app: ASGIApp, headers: dict[str, str]) -> ASGIApp:
    async def marked(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                present = MutableHeaders(scope=message)
                for name, value in headers.items():
                    present.setdefault(name, value)
            await send(message)

        await app(scope, receive, send_marked)

    return marked
