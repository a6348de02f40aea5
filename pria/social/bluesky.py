"""Bluesky's XRPC API, under an app password or with no login at all."""

import base64
import re
from typing import Any
from urllib.parse import urlencode

from pria.errors import InputError
from pria.social.service import (
    Api,
    Credentials,
    Page,
    Post,
    RefusedError,
    SaveCredentials,
    Stream,
    list_at,
    moment,
    required,
    text_at,
    value_at,
)

ENTRYWAY = "https://bsky.social"
PUBLIC_VIEW = "https://public.api.bsky.app"

_METHODS = {
    "post": "feed.getAuthorFeed",
    "like": "feed.getActorLikes",
    "bookmark": "bookmark.getBookmarks",
    "timeline": "feed.getTimeline",
}
_APP_PASSWORD = re.compile(r"([a-z0-9]{4}-){3}[a-z0-9]{4}")
_ADVICE = (
    "Make one under Settings > Privacy and security > App passwords, "
    "without access to direct messages."
)


def sign_in(api: Api, server: str, handle: str, password: str) -> tuple[str, Credentials]:
    """The account's name and a session. The password is not kept."""
    if not _APP_PASSWORD.fullmatch(password):
        raise InputError(f"That is not an app password, so it was not sent. {_ADVICE}")
    login = {"identifier": handle, "password": password}
    session, _ = api.call("POST", _account_method(server, "createSession"), fields=login)
    credentials = {"server": server, "did": required(session, "did")} | _tokens(session)
    if _can_read_messages(credentials["access"]):
        api.call("POST", _account_method(server, "deleteSession"), credentials["refresh"])
        raise InputError(f"That app password can read your direct messages. {_ADVICE}")
    return f"@{required(session, 'handle')}", credentials


def look_up(api: Api, server: str, handle: str) -> tuple[str, Credentials]:
    """The same for following public posts alone, which needs no login."""
    query = urlencode({"actor": handle})
    profile, _ = api.call("GET", f"{server}/xrpc/app.bsky.actor.getProfile?{query}")
    return f"@{required(profile, 'handle')}", {"server": server, "did": required(profile, "did")}


class Bluesky:
    def __init__(self, api: Api, credentials: Credentials, save: SaveCredentials) -> None:
        self._api, self._credentials, self._save = api, credentials, save

    @property
    def streams(self) -> tuple[Stream, ...]:
        signed_in = "access" in self._credentials
        return ("post", "like", "bookmark", "timeline") if signed_in else ("post",)

    def page(self, stream: Stream, cursor: str | None) -> Page:
        query = {"limit": "100"} | ({"cursor": cursor} if cursor else {})
        if stream in ("post", "like"):
            query["actor"] = self._credentials["did"]
        answer = self._get(f"app.bsky.{_METHODS[stream]}?{urlencode(query)}")
        items = list_at(answer, "feed") or list_at(answer, "bookmarks")
        older = text_at(answer, "cursor") if items else ""
        return Page([post for item in items if (post := _post(item))], older or None)

    def sign_out(self) -> None:
        if "refresh" in self._credentials:
            self._with_refresh_token("deleteSession")

    def _get(self, call: str) -> Any:
        url = f"{self._credentials['server']}/xrpc/{call}"
        try:
            return self._api.call("GET", url, self._credentials.get("access", ""))[0]
        except RefusedError as error:
            if error.name != "ExpiredToken" or "refresh" not in self._credentials:
                raise
        # A refresh token works once, so its successor is saved before anything else can fail.
        self._credentials |= _tokens(self._with_refresh_token("refreshSession"))
        self._save(self._credentials)
        return self._api.call("GET", url, self._credentials["access"])[0]

    def _with_refresh_token(self, method: str) -> Any:
        url = _account_method(self._credentials["server"], method)
        return self._api.call("POST", url, self._credentials["refresh"])[0]


def _account_method(server: str, method: str) -> str:
    return f"{server}/xrpc/com.atproto.server.{method}"


def _tokens(session: Any) -> Credentials:
    return {"access": required(session, "accessJwt"), "refresh": required(session, "refreshJwt")}


def _can_read_messages(token: str) -> bool:
    try:
        claims = base64.urlsafe_b64decode(token.split(".")[1] + "==")
    except (IndexError, ValueError):
        return False
    return b"com.atproto.appPassPrivileged" in claims or b'"com.atproto.access"' in claims


def _post(item: Any) -> Post | None:
    view = value_at(item, "post") or value_at(item, "item")
    if not (record := value_at(view, "record")):
        return None  # deleted or blocked
    card = value_at(view, "embed", "external") or value_at(view, "embed", "media", "external")
    features = (each for facet in list_at(record, "facets") for each in list_at(facet, "features"))
    link = text_at(card, "uri") or next(filter(None, (text_at(f, "uri") for f in features)), "")
    author, _, name = text_at(view, "uri").removeprefix("at://").partition("/app.bsky.feed.post/")
    # When it was bookmarked or reposted, if that is known; otherwise when it was written.
    acted = text_at(item, "createdAt") or text_at(item, "reason", "indexedAt")
    return Post(
        id=text_at(view, "uri"),
        url=f"https://bsky.app/profile/{author}/post/{name}",
        text=text_at(record, "text"),
        at=moment(acted or text_at(record, "createdAt")),
        link=link,
        link_title=text_at(card, "title"),
        link_summary=text_at(card, "description"),
    )
