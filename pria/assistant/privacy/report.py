"""What left the machine, and what was kept."""

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.history import deleting, scanning
from pria.assistant.network import uses_proxy
from pria.assistant.privacy import forgetting, rules
from pria.assistant.privacy.ledger import Ledger, ledger
from pria.store.key import key_place


class PrivacyReport(TypedDict):
    ledger: Ledger
    history: scanning.IntakeCounts
    excluded: list[str]
    forgotten: list[forgetting.KeptOut]
    held: list[deleting.Question]
    always_kept: list[str]
    paused: bool
    proxy: bool
    key: str


def report(context: Context) -> PrivacyReport:
    return {
        "ledger": ledger(context),
        "history": scanning.intake_counts(context),
        "excluded": rules.excluded_sites(context),
        "forgotten": forgetting.kept_out(context),
        "held": deleting.questions(context),
        "always_kept": deleting.always_kept(context),
        "paused": rules.is_paused(context),
        "proxy": uses_proxy(context.settings),
        "key": key_place(context.home),
    }
