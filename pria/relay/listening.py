"""How the relay and the laptop's listener for phones both meet the network."""

import socket
from typing import Any

import uvicorn
from fastapi import FastAPI

from pria.errors import ServiceError

MAX_CONNECTIONS = 128


def listen(address: str, port: int, advice: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        raise ServiceError(f"Cannot listen on {address}:{port} ({error}). {advice}") from error
    # Inherited by each connection. Without it a small reply waits 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_config(app: FastAPI, headers: dict[str, str], **options: Any) -> uvicorn.Config:
    """A server that keeps no access log and does not name its software."""
    return uvicorn.Config(
        app,
        access_log=False,
        log_config=None,
        log_level="error",
        server_header=False,
        proxy_headers=False,
        ws="none",
        headers=list(headers.items()),
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=1,
        **options,
    )
