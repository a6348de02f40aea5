"""The end of the page: what PrIA exposes, and how the simulation was made."""

from typing import Any

from attack_lab.me.crowd import OWN_TOPICS, TOPICS, USUAL
from attack_lab.me.reader import GLANCE_SECONDS, LONG_READ_SECONDS, MAX_ARTICLES
from attack_lab.report.html import Html, bullets, section, table
from pria.relay.mailboxes import Slot

_MAX_HOSTS = 30


def real_sites() -> Html:
    return section(
        "Which site is like a real one?",
        "Site A is the closer. It compares whole reading lists, so a partial copy of you looks "
        "more like you than like anyone else. A news site has clicks, not stars, and so has to "
        "compare lists. Google News described doing that in 2007, as one of three methods.",
        "Site B compares only the stars on articles that two people share, as a site for rating "
        "films can. One article in common makes a perfect match there, so other readers get in the "
        "stranger's way. It is the service that researchers attacked in 2015.",
        "Neither is a copy of any service today. One that blends several methods, or looks for "
        "fake accounts, may give a stranger much less than site A does. It still knows what you "
        "read on it.",
    )


def pria_itself(exposure: dict[str, Any]) -> Html:
    hosts = sorted(exposure["hosts"], key=lambda host: -host["requests"])[:_MAX_HOSTS]
    rows = ([host["host"], host["purpose"], f"{host['requests']:,}"] for host in hosts)
    return section(
        "What PrIA gives away",
        "This part is not simulated. It comes from PrIA's ledger, its record of the requests that "
        "it makes from this computer.",
        bullets([_feeds(exposure), _requests(exposure), _relay(exposure)]),
        table(["Who was contacted", "For what", "Requests"], rows) if hosts else "",
    )


def _feeds(exposure: dict[str, Any]) -> str:
    address = "your proxy's address" if exposure["proxy"] else "your internet address"
    return (
        f"PrIA asks for {exposure['feeds']} news feeds, whatever you read. Their publishers see "
        f"{address}, the time, and which feeds: any that you added yourself say something about "
        "you. A publisher also sees you when you open its article."
    )


def _requests(exposure: dict[str, Any]) -> str:
    if not exposure["requests"]:
        return "The ledger is empty: PrIA has not yet asked anyone for anything."
    count = exposure["articles_requested"]
    start = f"The ledger holds {exposure['requests']:,} requests."
    if not count:
        return f"{start} None of them is for an article in your history."
    return (
        f"{start} They ask for {count:,} of the articles in your history, so those publishers saw "
        "them twice. The setting full_text under [history] does that, and can be turned off."
    )


def _relay(exposure: dict[str, Any]) -> str:
    if not exposure["relay"]:
        return "You use no relay, the optional mailbox between laptop and phone."
    sizes = " or ".join(f"{slot.size // 1024} KB" for slot in Slot)
    return (
        f"Your relay, {exposure['relay']}, sees when this computer and your paired phones "
        f"({exposure['phones']}) call, and from where. It holds sealed envelopes that it cannot "
        f"read, always of {sizes}."
    )


def method(data: dict[str, Any]) -> Html:
    generated = next(crowd for crowd in data["crowds"] if crowd["crowd"] == USUAL)
    logged = (
        "The first crowd is real: the readers in your click log. They did not read your articles, "
        "so each of yours takes the place of a logged one, chosen by similar words and by "
        "popularity, and inherits its readers."
    )
    return section(
        "How this was made",
        bullets(
            [
                f"Your latest articles (at most {MAX_ARTICLES}) became stars, as a site would "
                f"score them: 5 if you liked it, 4 if you came back or stayed {LONG_READ_SECONDS} "
                f"seconds, 2 if you left within {GLANCE_SECONDS}, 1 if you disliked it, and "
                "otherwise 3. The stranger is assumed to know the stars of the articles they know.",
                *([logged] if data["crowd"] == "click log" else []),
                "Generated crowds are made up by the computer. Their site has "
                f"{generated['articles']:,} articles in {TOPICS} topics, a few much more popular "
                f"than the rest. Yours are among them, in up to {OWN_TOPICS} topics. Each made-up "
                "reader favours some topics and picks by popularity, and every article of yours "
                "has other readers. In every crowd the stars are random, though some articles "
                "tend to get more.",
                "A made-up crowd knows nothing of how popular your articles really are. So the "
                "number that singles you out follows only how much you read, and how widely.",
                "This shows what a design can leak, not what any company has leaked. To compare "
                "defences, run attack-lab defences.",
                "For specialists: both sites are user-based KNN with k = 10. A uses full cosine; "
                "B uses co-rated cosine, as in Frey, Guerraoui, Kermarrec and Rault (EuroSec "
                "2015). Google News's methods are in Das, Datar, Garg and Rajaram (WWW 2007). "
                "Bands are 95% intervals over draws of the known articles. "
                f"Seed {data['seed']}.",
            ]
        ),
    )
