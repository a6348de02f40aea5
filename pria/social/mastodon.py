"""Mastodon's REST API, with read-only scopes."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urlencode

from pria.mastodon_posts import first_link, plain_text, without_quote_fallback
from pria.social.service import (
    Api,
    Credentials,
    Page,
    Post,
    Stream,
    list_at,
    moment,
    required,
    text_at,
    value_at,
)

SCOPES = "read:accounts read:statuses read:favourites read:bookmarks"

# Makes the server show the code, so that nothing has to listen for a redirect.
_SHOW_CODE = "urn:ietf:wg:oauth:2.0:oob"
_PATHS = {
    "post": "accounts/{id}/statuses",
    "like": "favourites",
    "bookmark": "bookmarks",
    "timeline": "timelines/home",
}
_MAX_CONTENT = 20_000
_NEXT = re.compile(r'<[^<>?]*\?([^<>]*)>;\s*rel="next"')


def sign_in(api: Api, server: str, ask_for_code: Callable[[str], str]) -> tuple[str, Credentials]:
    """The account's name and credentials. The user approves at the address given to `ask`."""
    wishes = {"client_name": "PrIA", "redirect_uris": _SHOW_CODE, "scopes": SCOPES}
    app, _ = api.call("POST", f"{server}/api/v1/apps", fields=wishes)
    client = {name: required(app, name) for name in ("client_id", "client_secret")}
    grant = {"client_id": client["client_id"], "redirect_uri": _SHOW_CODE, "scope": SCOPES}
    code = ask_for_code(f"{server}/oauth/authorize?response_type=code&{urlencode(grant)}")
    proof = client | grant | {"grant_type": "authorization_code", "code": code}
    token = required(api.call("POST", f"{server}/oauth/token", fields=proof)[0], "access_token")
    account, _ = api.call("GET", f"{server}/api/v1/accounts/verify_credentials", token)
    name = f"@{required(account, 'username')}@{server.partition('://')[2]}"
    return name, client | {"server": server, "token": token, "id": required(account, "id")}


class Mastodon:
    streams: tuple[Stream, ...] = ("post", "like", "bookmark", "timeline")

    def __init__(self, api: Api, credentials: Credentials) -> None:
        self._api, self._credentials = api, credentials

    def page(self, stream: Stream, cursor: str | None) -> Page:
        path = _PATHS[stream].format(id=quote(self._credentials["id"], safe=""))
        url = f"{self._credentials['server']}/api/v1/{path}?{cursor or 'limit=40'}"
        statuses, headers = self._api.call("GET", url, self._credentials["token"])
        # Only the query of the Link header is used, so the token cannot be led to another host.
        older = _NEXT.search(headers.get("link", "")) if statuses else None
        posts = [post for status in list_at(statuses) if (post := _post(status))]
        return Page(posts, older[1] if older else None)

    def sign_out(self) -> None:
        fields = {name: self._credentials[name] for name in ("client_id", "client_secret", "token")}
        self._api.call("POST", f"{self._credentials['server']}/oauth/revoke", fields=fields)


def _post(status: Any) -> Post | None:
    original = value_at(status, "reblog") or status
    if text_at(original, "visibility") == "direct":
        return None  # a private message
    content = without_quote_fallback(text_at(original, "content")[:_MAX_CONTENT])
    return Post(
        id=text_at(status, "id"),
        url=text_at(original, "url") or text_at(original, "uri"),
        text=plain_text(content),
        at=moment(text_at(status, "created_at")),
        link=text_at(original, "card", "url") or first_link(content),
        link_title=text_at(original, "card", "title"),
        link_summary=text_at(original, "card", "description"),
    )
