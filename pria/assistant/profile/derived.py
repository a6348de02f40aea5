"""What is made from the reading, and so must be withdrawn when any of it goes."""

from pria.assistant.context import Context
from pria.store import analyses, arrays, cards, revisions, state
from pria.store.database import Store

TOPICS = "topics"
INTEREST_MAP = "interest_map"
BLIND_ROUND = "blind_round"


def withdrawals(store: Store) -> int:
    """Work that began before this count last rose must not store its result."""
    return revisions.current(store)["withdrawals"]


def forget_epoch(store: Store) -> int:
    """Rises when the user forgets something, which phones must then be told."""
    return revisions.current(store)["forgettings"]


def awaits_relearning(store: Store) -> bool:
    """The digest's reasons are blank until the next ranking."""
    return bool(cards.count(store)) and not arrays.has(store, TOPICS)


def withdraw_derived(store: Store) -> None:
    analyses.drop_unused(store)
    # Online LDA cannot unlearn one text, so it starts again from the pages that remain.
    arrays.drop(store, TOPICS)
    state.drop(store, INTEREST_MAP)
    cards.blank_reasons(store)
    revisions.bump(store, "reading")
    revisions.bump(store, "withdrawals")
    store.scrub()


def withdraw_everywhere(context: Context) -> None:
    """From phones too, and from the blind test, whose headlines the old profile chose."""
    withdraw_derived(context.store)
    state.drop(context.store, BLIND_ROUND)
    revisions.bump(context.store, "forgettings")
