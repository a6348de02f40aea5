"""The user's own leak, in a few lines for the terminal."""

from collections.abc import Iterator
from typing import Any

from attack_lab.me.wording import (
    DEMO_NOTICE,
    SERVICE_NAMES,
    found,
    haul,
    portrait,
    premise,
    secrets_in,
    verdict,
)


def summary(data: dict[str, Any]) -> Iterator[str]:
    if data["profile"] == "demo":
        yield f"{DEMO_NOTICE}\n"
    yield portrait(data)
    yield (
        f"The articles were placed in two simulated sites, among {data['crowds'][0]['readers']:,} "
        f"{'generated' if data['crowd'] == 'generated' else 'real'} readers.\n"
    )
    yield f"{premise(data)} They use fake accounts to find more:"
    for pursuit in data["pursuits"]:
        yield f"  {SERVICE_NAMES[pursuit['service']]}: {verdict(pursuit)[0].lower()}."
        yield f"    {haul(data, pursuit)}"
    if leaked := found(data["history"]):
        yield f"Site A gives five articles a round, starting with “{leaked[0]['title']}”."
    if secrets := secrets_in(leaked):
        yield f"Round {secrets[0]['round']} brings a sensitive one: “{secrets[0]['title']}”."
    pria = data["pria"]
    yield (
        f"\nPrIA's ledger holds {pria['requests']:,} requests. They ask for "
        f"{pria['articles_requested']:,} of your articles."
    )
