"""Show a page in the browser without writing it to disk."""

import secrets
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from attack_lab.report.html import POLICY

WAIT_SECONDS = 30.0

_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def has_browser() -> bool:
    try:
        webbrowser.get()
    except webbrowser.Error:
        return False
    return True


def show_once(page: bytes) -> bool:
    """Serve the page to the first request for its secret address. Says whether one came."""
    path = f"/{secrets.token_urlsafe(32)}"
    unclaimed, delivered = threading.Lock(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            matches = secrets.compare_digest(self.path.encode(), path.encode())
            if not (matches and unclaimed.acquire(blocking=False)):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            for name, value in (_HEADERS | {"Content-Length": str(len(page))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(page)
            delivered.set()

        def log_message(self, format: str, *args: Any) -> None:
            """The address is a secret."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            opened = webbrowser.open(f"http://127.0.0.1:{server.server_port}{path}")
            return delivered.wait(WAIT_SECONDS if opened else 0)
        finally:
            server.shutdown()
