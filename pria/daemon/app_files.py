"""The web app's files, and the headers that go with everything PrIA serves."""

import mimetypes
from collections.abc import Iterable
from pathlib import Path

from starlette.staticfiles import StaticFiles

APP_DIR = Path(__file__).parents[1] / "app"


def app_files() -> StaticFiles:
    # The Windows registry often calls .js plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    return StaticFiles(directory=APP_DIR, html=True)


def security_headers(connect_to: Iterable[str] = ()) -> dict[str, str]:
    """`connect_to` names origins, besides its own, that the app may call."""
    policy = [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "manifest", "worker")),
        "img-src 'self' blob:",
        " ".join(["connect-src 'self'", *connect_to]),
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
    return {
        "Cache-Control": "no-store",
        "Content-Security-Policy": "; ".join(policy),
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "X-DNS-Prefetch-Control": "off",
    }
