"""The web app's files, and the headers that go with everything PrIA serves."""

import hashlib
import mimetypes
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from pria.daemon.app_imports import with_imports

APP_DIR = Path(__file__).parents[1] / "app"

_VERSIONED = "version"
_FIRST_SCRIPTS = ("js/main.js", "js/views/today.js")
_SCRIPT_OR_STYLE = re.compile(r'(?<=")(?=(?:js|css)/)')


class _AppFiles(StaticFiles):
    """Scripts and styles hold nothing personal, so a browser may keep them under their version.

    Fetching some forty of them anew would take longer than the edition does.
    """

    async def get_response(self, path: str, scope: Scope) -> Response:
        match Path(path).parts:
            case () if scope["method"] == "GET":
                return HTMLResponse(_page(_version()))
            case (first, _, "js" | "css" as folder, *rest) if first == _VERSIONED:
                response = await super().get_response(str(Path(folder, *rest)), scope)
                response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
                return response
        return await super().get_response(path, scope)


def app_files() -> StaticFiles:
    # The Windows registry often calls .js plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    return _AppFiles(directory=APP_DIR, html=True)


@lru_cache(maxsize=1)
def _page(version: str) -> str:
    """It names every script of the front page, so that they load at once and not level by level."""
    page, scripts = _text_of("index.html"), with_imports(_text_of, *_FIRST_SCRIPTS)
    links = "".join(f'<link rel="modulepreload" href="{script}">' for script in scripts)
    page = page.replace("</head>", f"{links}</head>")
    return _SCRIPT_OR_STYLE.sub(f"{_VERSIONED}/{version}/", page)


def _text_of(name: str) -> str:
    return (APP_DIR / name).read_text("utf-8")


def _version() -> str:
    stats = (path.stat() for path in APP_DIR.rglob("*") if path.suffix in (".js", ".css"))
    stamps = sorted((stat.st_mtime_ns, stat.st_size) for stat in stats)
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:12]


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
