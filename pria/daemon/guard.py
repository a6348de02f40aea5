"""What stands between the API and a web page, another account or a neighbour."""

import os
import sys
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

MAX_BODY_BYTES = 16 * 2**20

_EXTENSION_PATHS = "/api/v1/extension/"
_EXTENSION_SCHEMES = ("chrome-extension://", "moz-extension://")
_SOCKET_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))


class Guard:
    """Refuses a foreign Host (DNS rebinding), a foreign Origin, or too large a body."""

    def __init__(self, app: ASGIApp, port: int, upload_path: str) -> None:
        self._app, self._upload_path = app, upload_path
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(scope) or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts or not _is_welcome(headers.get("origin"), host, scope["path"]):
            return JSONResponse({"detail": "PrIA answers only its own app."}, 403)
        if "service-worker" in headers:
            # The app has none here. One that another program left would stand in for the app.
            wipe = {"Clear-Site-Data": '"storage"'}
            return JSONResponse({"detail": "PrIA has no service worker here."}, 410, wipe)
        if scope["path"] == self._upload_path:
            return None
        if "transfer-encoding" in headers:
            return JSONResponse({"detail": "Send the body with a Content-Length."}, 411)
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return JSONResponse({"detail": f"The limit is {MAX_BODY_BYTES >> 20} MB."}, 413)
        return None


def _is_welcome(origin: str | None, host: str, path: str) -> bool:
    if origin is None or origin == f"http://{host}":
        return True
    return origin.startswith(_EXTENSION_SCHEMES) and path.startswith(_EXTENSION_PATHS)


def is_another_account(client_port: int, server_port: int) -> bool:
    """Whether Linux says that a loopback connection was opened by some other user.

    Linux shows every command line to every account, the browser's sign-in address included.
    """
    if sys.platform != "linux":
        return False
    for table in filter(Path.exists, _SOCKET_TABLES):
        for line in table.read_text().splitlines()[1:]:
            _, local, remote, _, _, _, _, owner, _, inode, *_ = line.split()
            ports = (int(local[-4:], 16), int(remote[-4:], 16))
            if ports == (client_port, server_port) and inode != "0" and int(owner) != os.getuid():
                return True
    return False
