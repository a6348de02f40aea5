"""What left the machine, and what was kept."""

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.history import scanning
from pria.assistant.privacy import rules
from pria.assistant.privacy.ledger import Ledger, ledger
from pria.store.key import key_place


class PrivacyReport(TypedDict):
    ledger: Ledger
    history: scanning.IntakeCounts
    excluded: list[str]
    paused: bool
    proxy: bool
    key: str


def report(context: Context) -> PrivacyReport:
    return {
        "ledger": ledger(context),
        "history": scanning.intake_counts(context),
        "excluded": rules.excluded_sites(context),
        "paused": rules.is_paused(context),
        "proxy": bool(context.settings.network.proxy),
        "key": key_place(context.home),
    }
