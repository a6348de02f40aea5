"""What is made from the reading, and so must be withdrawn when any of it goes."""

from pria.assistant.context import Context
from pria.model.blind import KeptRound
from pria.model.profile import InterestMap
from pria.store import analyses, arrays, cards, graph, interests, revisions
from pria.store.database import Store
from pria.store.state import State

TOPICS = "topics"
INTEREST_MAP = State[InterestMap](
    "interest_map", {"revision": None, "interests": [], "picture": {"nodes": [], "edges": []}}
)
BLIND_ROUND = State[KeptRound | None]("blind_round", None)


def withdrawals(store: Store) -> int:
    """Work that began before this count last rose must not store its result."""
    return revisions.current(store)["withdrawals"]


def forget_epoch(store: Store) -> int:
    """Rises when the user forgets something, which phones must then be told."""
    return revisions.current(store)["forgettings"]


def withdraw_derived(store: Store) -> None:
    analyses.drop_unused(store)
    interests.prune(store)
    arrays.drop(store, graph.APPRAISALS)
    # Online LDA cannot unlearn one text, so it starts again from the pages that remain.
    arrays.drop(store, TOPICS)
    INTEREST_MAP.drop(store)
    cards.blank_reasons(store)
    revisions.bump(store, "reading")
    revisions.bump(store, "withdrawals")
    store.scrub()


def withdraw_everywhere(context: Context) -> None:
    """From phones too, and from the blind test, whose headlines the old profile chose."""
    withdraw_derived(context.store)
    BLIND_ROUND.drop(context.store)
    revisions.bump(context.store, "forgettings")
