"""A day with several main events, model-written, and ways to look at the edition."""

from pria.assistant.changes import catch_up
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest

# From the most widely carried to the least.
EVENTS = [
    "Earthquake of magnitude 7 strikes off the coast of Chile",
    "Prime minister Okafor resigns after losing a confidence vote",
    "Cyclone Freya makes landfall in Queensland with record winds",
    "Boeing grounds its newest jet over an engine fault",
    "Nurses begin a national strike over pay in Ireland",
    "Louvre recovers the stolen crown jewels in Belgium",
    "Cholera outbreak spreads through refugee camps in Sudan",
]
# Two stories of one affair.
AFFAIR = [
    "Volcano erupts in Iceland, forcing evacuation of fishing town",
    "Ash from the volcano in Iceland grounds flights across Europe",
]
_WORDINGS = ["{}", "{}, officials say", "Breaking: {}", "{} on Monday", "{}, reports say"]


def cover(desk, headline, outlets):
    for n in range(outlets):
        desk.post(_WORDINGS[n % len(_WORDINGS)].format(headline), outlet=f"paper{n}")


def cover_the_day(desk):
    for rank, headline in enumerate(EVENTS):
        cover(desk, headline, outlets=len(EVENTS) + 1 - rank)
    catch_up(desk.context)


def act(context, **action):
    apply_action(context, parse_action(action))
    return edition(context)


def see(context, cards):
    return act(context, type="seen", cards=cards)


def edition(context, section=None):
    return [card for card in digest(context)["cards"] if section in (None, card["section"])]


def everything(context):
    return digest(context, 1000)["cards"]


def card_about(context, words):
    return next(card for card in everything(context) if words in card["title"])


def ids(cards):
    return [card["id"] for card in cards]


def events(cards):
    """Each card's place in EVENTS."""
    return [next(n for n, event in enumerate(EVENTS) if event in card["title"]) for card in cards]
