"""A Mastodon server on loopback, after docs.joinmastodon.org: OAuth, Link paging, rate limits."""

import json

from pria.clock import iso
from tests.support.web import Response, WebServer

CODE, TOKEN = "code-1234", "token-5678"

_LISTS = {
    "post": ("accounts/7/statuses", "read:statuses"),
    "like": ("favourites", "read:favourites"),
    "bookmark": ("bookmarks", "read:bookmarks"),
    "timeline": ("timelines/home", "read:statuses"),
}


class MastodonServer(WebServer):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        self.lists = {name: [] for name in _LISTS}
        self.scopes, self.token, self.remaining = [], None, 300
        self._ids = iter(range(1, 10**6))
        self.serve("/api/v1/apps", self._register)
        self.serve("/oauth/token", self._grant)
        self.serve("/oauth/revoke", self._revoke)
        me = self._guarded(
            "read:accounts", lambda request: Response({"id": "7", "username": "ada"})
        )
        self.serve("/api/v1/accounts/verify_credentials", me)
        for name, (path, scope) in _LISTS.items():
            self.serve(f"/api/v1/{path}", self._guarded(scope, self._pager(name, path)))

    def add(self, name, text, link=None, title=None, **fields):
        number = next(self._ids)
        status = {
            "id": str(number),
            "created_at": iso(self.clock()).replace("Z", ".000Z"),
            "visibility": "public",
            "url": f"https://social.example/@someone/{number}",
            "content": f"<p>{text}</p>",
            "reblog": None,
            "card": link and {"url": link, "title": title, "description": "", "type": "link"},
        }
        self.lists[name].insert(0, status | fields)
        return status

    def _register(self, request):
        self.scopes = json.loads(request.body)["scopes"].split()
        return {"client_id": "client", "client_secret": "client-secret"}

    def _grant(self, request):
        fields = json.loads(request.body)
        if (fields["code"], fields["client_secret"]) != (CODE, "client-secret"):
            error = {"error": "invalid_grant", "error_description": "The grant is invalid."}
            return Response(error, 400)
        self.token = TOKEN
        return {"access_token": TOKEN, "token_type": "Bearer", "scope": fields["scope"]}

    def _revoke(self, request):
        if json.loads(request.body)["token"] == self.token:
            self.token = None
        return {}

    def _guarded(self, scope, page):
        def answer(request):
            if request.headers.get("authorization") != f"Bearer {self.token}":
                return Response({"error": "The access token is invalid"}, 401)
            if scope not in self.scopes:
                return Response({"error": "This action is outside the authorized scopes"}, 403)
            self.remaining -= 1
            reply = page(request) if self.remaining >= 0 else Response({"error": "Too many"}, 429)
            reply.headers["X-RateLimit-Remaining"] = max(self.remaining, 0)
            reply.headers["X-RateLimit-Reset"] = iso(self.clock() + 300)
            return reply

        return answer

    def _pager(self, name, path):
        def page(request):
            limit = min(int(request.query.get("limit", 20)), 40)
            below = int(request.query.get("max_id", 10**6))
            statuses = [each for each in self.lists[name] if int(each["id"]) < below][:limit]
            if not statuses:
                return Response([])
            base = f"{self.url}/api/v1/{path}?limit={limit}"
            older, newer = (
                f"{base}&max_id={statuses[-1]['id']}",
                f"{base}&min_id={statuses[0]['id']}",
            )
            return Response(
                statuses, 200, {"Link": f'<{older}>; rel="next", <{newer}>; rel="prev"'}
            )

        return page
