"""Web servers and proxies on loopback that record what they are asked, and a feed builder."""

import json
import select
import socket
import socketserver
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape, quoteattr

GOOGLE = "https://news.google.com/rss/articles"


@dataclass
class Request:
    method: str
    target: str
    """A path at a server; a whole address, or host:port for CONNECT, at a proxy."""
    headers: dict
    body: bytes = b""

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


@dataclass
class Response:
    body: object = b""
    """Bytes, text, something for JSON, or a generator of pieces."""
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(location, status=302):
    return Response(status=status, headers={"Location": location})


class _Running:
    def __enter__(self):
        self._server.daemon_threads = True
        self._server.handle_error = lambda *_: None
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def port(self):
        return self._server.server_address[1]


class _HttpServer(ThreadingHTTPServer):
    request_queue_size = 256


class WebServer(_Running):
    """`with WebServer() as web: url = web.serve("/feed", rss([...]))`.

    A page is a body, a Response, or a function from a Request to either.
    """

    def __init__(self, tls=None):
        self.pages = {}
        self.requests = []
        self.fallback = Response(status=404)
        self.stopping = threading.Event()
        self._scheme = "https" if tls else "http"
        self._server = _HttpServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)

    @property
    def url(self):
        return f"{self._scheme}://127.0.0.1:{self.port}"

    def serve(self, path, page):
        self.pages[path] = page
        return self.url + path

    def answer(self, request):
        self.requests.append(request)
        name = request.target
        page = self.pages.get(name, self.pages.get(name.partition("?")[0], self.fallback))
        page = page(request) if callable(page) else page
        return page if isinstance(page, Response) else Response(page)


class RecordingProxy(WebServer):
    """An HTTP proxy that forwards nothing: it answers for made-up http:// sites itself.

    `proxy.serve("http://news.example/feed", ...)`. An https request is recorded as a CONNECT
    and refused.
    """

    def serve(self, url, page):
        self.pages[url] = page
        return url


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        sent = self.rfile.read(int(headers.get("content-length", 0)))
        response = self.server.site.answer(Request(self.command, self.path, headers, sent))
        body = (
            json.dumps(response.body) if isinstance(response.body, dict | list) else response.body
        )
        body = body.encode() if isinstance(body, str) else body
        self.send_response_only(response.status)
        length = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
        for name, value in (length | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            for piece in [body] if isinstance(body, bytes) else body:
                self.wfile.write(piece)

    do_GET = do_POST = do_PUT = do_DELETE = do_CONNECT = _handle

    def log_message(self, *_):
        pass


class SocksProxy(_Running):
    """A SOCKS5 proxy that records the host asked for, and always connects to one WebServer."""

    def __init__(self, server):
        self.hosts = []
        self.stopping = threading.Event()
        self._destination = ("127.0.0.1", server.port)
        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), self._relay)

    @property
    def url(self):
        return f"socks5://127.0.0.1:{self.port}"

    def _relay(self, client, *_):
        client.recv(257)
        client.sendall(b"\x05\x00")
        asked = client.recv(262)
        self.hosts.append(asked[5:-2].decode() if asked[3] == 3 else asked[4:-2])
        client.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(self._destination) as server:
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                (server if source is client else client).sendall(data)


def item(title, link=None, summary=None, published=None, guid=None, source=None, extra=""):
    """One RSS item. `published` is Unix seconds or the text itself; `source` is (name, home)."""
    if isinstance(published, int | float):
        published = formatdate(published, usegmt=True)
    fields = {"title": title, "link": link, "description": summary, "pubDate": published}
    xml = "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in fields.items() if text)
    if guid:
        xml += f'<guid isPermaLink="false">{escape(guid)}</guid>'
    if source:
        xml += f"<source url={quoteattr(source[1])}>{escape(source[0])}</source>"
    return f"<item>{xml}{extra}</item>"


def google_item(*cluster, home=None):
    """`cluster` is pairs of headline and publisher, with the lead first."""
    links = [f"{GOOGLE}/CBMi{(title + name).encode().hex()}?oc=5" for title, name in cluster]
    listed = "".join(
        f'<li><a href="{link}" target="_blank">{escape(title)}</a>'
        f'&nbsp;&nbsp;<font color="#6f6f6f">{name}</font>'
        for link, (title, name) in zip(links, cluster, strict=True)
    )
    source = (cluster[0][1], home) if home else None
    return item(" - ".join(cluster[0]), links[0], f"<ol>{listed}</ol>", source=source)


def rss(items, title="The Example Times", link="https://times.example/"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<rss version="2.0" xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0">'
        f"<channel><title>{escape(title)}</title><link>{escape(link)}</link>"
        f"{''.join(items)}</channel></rss>"
    ).encode()
