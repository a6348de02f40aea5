"""Social accounts: connecting, syncing and disconnecting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.clock import iso_or_none
from pria.errors import InputError, NetworkError, NotFoundError
from pria.model.accounts import Account
from pria.model.losses import Loss
from pria.net.reply import is_waiting
from pria.social import bluesky, mastodon
from pria.social.service import Api, RateLimitedError, RefusedError, Service, server_address
from pria.store import accounts, article_words, feeds, sources, visits


class AccountStatus(TypedDict):
    service: str
    name: str
    synced_at: str | None
    error: str | None


@dataclass
class SyncReport:
    kept: int = 0
    """Posts, likes and bookmarks that joined the history."""
    candidates: int = 0
    problems: list[str] = field(default_factory=list)


def list_accounts(context: Context) -> list[AccountStatus]:
    return [
        AccountStatus(
            service=row.service,
            name=row.name,
            synced_at=iso_or_none(row.synced_at),
            error=row.error,
        )
        for row in accounts.listing(context.store)
    ]


def connect_mastodon(context: Context, server: str, ask_for_code: Callable[[str], str]) -> str:
    with _api(context, "mastodon") as api:
        name, credentials = mastodon.sign_in(api, server_address(server), ask_for_code)
    accounts.put(context.store, "mastodon", name, credentials)
    return name


def connect_bluesky(context: Context, handle: str, password: str | None, server: str = "") -> str:
    """With no password, only the account's public posts are followed."""
    handle = handle.strip().removeprefix("@")
    with _api(context, "bluesky") as api:
        if password is None:
            server = server_address(server or bluesky.PUBLIC_VIEW)
            name, credentials = bluesky.look_up(api, server, handle)
        else:
            server = server_address(server or bluesky.ENTRYWAY)
            name, credentials = bluesky.sign_in(api, server, handle, password)
    accounts.put(context.store, "bluesky", name, credentials)
    return name


def disconnect(context: Context, which: str, forget: bool = False) -> tuple[str, str | None]:
    """Returns the account's name and, if its server could not revoke the access, the reason."""
    account, problem = _account_called(context, which), None
    try:
        with _api(context, account.service) as api:
            _service(context, account, api).sign_out()
    except NetworkError as error:
        problem = str(error)
    with context.store.transaction():
        accounts.delete(context.store, account.id)
        feeds.delete(context.store, [account.location])
        article_words.purge(context.store)
        if forget:
            from pria.assistant.accounts.posts import forget_account

            forget_account(context, account)
    context.store.scrub()
    return account.name, problem


def loss_on_forgetting(context: Context, which: str) -> Loss:
    source_id = sources.id_at(context.store, _account_called(context, which).location)
    pages = [] if source_id is None else visits.pages_of(context.store, source_id, alone=True)
    return Loss(len(pages))


def sync_accounts(context: Context) -> SyncReport:
    report = SyncReport()
    for account in accounts.listing(context.store):
        if not is_waiting(account.retry_at, context.now()):
            _sync(context, account, report)
    return report


def _sync(context: Context, account: Account, report: SyncReport) -> None:
    from pria.assistant.accounts.posts import follow_own, follow_timeline

    problem = retry_at = None
    with _api(context, account.service) as api:
        service = _service(context, account, api)
        for done, stream in enumerate(service.streams, 1):
            try:
                if stream == "timeline":
                    report.candidates += follow_timeline(context, account, service)
                else:
                    report.kept += follow_own(context, account, service, stream)
            except RefusedError as error:
                if error.status == 401 or error.name in ("ExpiredToken", "InvalidToken"):
                    problem = f"{error} Run `pria connect {account.service}` again."
                    break
                # An older server may lack one list, such as bookmarks, and have the rest.
                problem = str(error)
            except NetworkError as error:
                problem = str(error)
                retry_at = error.until if isinstance(error, RateLimitedError) else None
                break
            context.progress(f"Reading {account.service.title()}", done, len(service.streams))
    accounts.note_sync(context.store, account.id, context.now(), problem, retry_at)
    if problem:
        report.problems.append(f"{account.name}: {problem}")


@contextmanager
def _api(context: Context, service: str) -> Iterator[Api]:
    with open_gateway(context) as gateway:
        yield Api(gateway, service, context.now)


def _service(context: Context, account: Account, api: Api) -> Service:
    credentials = account.credentials
    if account.service == "mastodon":
        return mastodon.Mastodon(api, credentials)
    save = partial(accounts.set_credentials, context.store, account.id)
    return bluesky.Bluesky(api, credentials, save)


def _account_called(context: Context, which: str) -> Account:
    wanted = which.strip().removeprefix("@").lower()
    found = [
        row
        for row in accounts.listing(context.store)
        if wanted in (row.service, row.name.removeprefix("@").lower())
    ]
    if not found:
        raise NotFoundError(f"No account {which} is connected. `pria connect list` shows them.")
    if len(found) > 1:
        raise InputError(f"Say which: {' or '.join(row.name for row in found)}.")
    return found[0]
