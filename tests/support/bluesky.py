"""A Bluesky server on loopback, after the atproto lexicons: sessions, cursors, rate limits."""

import base64
import json

from pria.clock import HOUR, iso
from tests.support.web import Response, WebServer

HANDLE, DID = "ada.example", "did:plc:ada"
PASSWORD, PRIVILEGED_PASSWORD = "abcd-efgh-ijkl-mnop", "dmdm-dmdm-dmdm-dmdm"

_SCOPES = {PASSWORD: "com.atproto.appPass", PRIVILEGED_PASSWORD: "com.atproto.appPassPrivileged"}
_LISTS = {
    "post": "feed.getAuthorFeed",
    "like": "feed.getActorLikes",
    "bookmark": "bookmark.getBookmarks",
    "timeline": "feed.getTimeline",
}


class BlueskyServer(WebServer):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        self.lists = {name: [] for name in _LISTS}
        self.session, self.limited_until = {}, 0
        self._ids = iter(range(1, 10**6))
        self.serve("/xrpc/com.atproto.server.createSession", self._create)
        self.serve("/xrpc/com.atproto.server.refreshSession", self._refresh)
        self.serve("/xrpc/com.atproto.server.deleteSession", self._delete)
        self.serve("/xrpc/app.bsky.actor.getProfile", {"did": DID, "handle": HANDLE})
        for name, method in _LISTS.items():
            self.serve(f"/xrpc/app.bsky.{method}", self._pager(name))

    def add(self, name, text, link=None, title=None):
        number, now = next(self._ids), iso(self.clock())
        uri = f"at://did:plc:someone/app.bsky.feed.post/{number}"
        view = {"uri": uri, "record": {"text": text, "createdAt": now}, "indexedAt": now}
        if title:
            view["embed"] = {"external": {"uri": link, "title": title, "description": ""}}
        elif link:
            view["record"]["facets"] = [{"features": [{"tag": "news"}, {"uri": link}]}]
        bookmark = {"subject": {"uri": uri}, "createdAt": now, "item": view}
        self.lists[name].insert(0, (number, bookmark if name == "bookmark" else {"post": view}))
        return view

    def _start(self, scope):
        self._expiry = self.clock() + 2 * HOUR
        claims = json.dumps({"scope": scope, "jti": next(self._ids)}).encode()
        token = f"header.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}"
        self.session = {"accessJwt": f"{token}.access", "refreshJwt": f"{token}.refresh"}
        return self.session | {"did": DID, "handle": HANDLE}

    def _holds(self, request, token):
        return request.headers.get("authorization") == f"Bearer {self.session.get(token)}"

    def _create(self, request):
        login = json.loads(request.body)
        if login["identifier"] != HANDLE or login["password"] not in _SCOPES:
            return _error(401, "AuthenticationRequired", "Invalid identifier or password")
        return self._start(_SCOPES[login["password"]])

    def _refresh(self, request):
        if not self._holds(request, "refreshJwt"):
            return _error(400, "ExpiredToken", "Token has been revoked")
        return self._start(_SCOPES[PASSWORD])

    def _delete(self, request):
        if self._holds(request, "refreshJwt"):
            self.session = {}
        return b""

    def _pager(self, name):
        def page(request):
            if self.clock() < self.limited_until:
                reply = _error(429, "RateLimitExceeded", "Rate Limit Exceeded")
                reply.headers["ratelimit-reset"] = int(self.limited_until)
                return reply
            needs_login = name != "post" or "authorization" in request.headers
            if needs_login and (
                not self._holds(request, "accessJwt") or self.clock() > self._expiry
            ):
                return _error(400, "ExpiredToken", "Token has expired")
            limit, below = int(request.query["limit"]), int(request.query.get("cursor", 10**6))
            if limit > 100 or (name in ("post", "like") and request.query.get("actor") != DID):
                return _error(400, "InvalidRequest", "Bad parameters")
            found = [each for each in self.lists[name] if each[0] < below][:limit]
            cursor = {"cursor": str(found[-1][0])} if found else {}
            return {"bookmarks" if name == "bookmark" else "feed": [f[1] for f in found]} | cursor

        return page


def _error(status, name, message):
    return Response({"error": name, "message": message}, status)
