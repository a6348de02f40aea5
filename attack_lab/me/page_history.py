"""The middle of the page: which of the user's own articles and interests get out, and when."""

from typing import Any

from attack_lab.me.trial import DRAWS, ROUNDS
from attack_lab.me.wording import (
    AUX_SHARES,
    SERVICE_NAMES,
    found,
    interests_in,
    main_attacks,
    secrets_in,
)
from attack_lab.report.html import Content, Html, badge, bullets, grid, section, table, tag
from attack_lab.report.results import Row, matching
from pria.assistant.wording import counted

_SHOWN = 10
_STARS = {5: "Liked", 4: "Lingered", 3: "Opened", 2: "Glanced at", 1: "Disliked"}


def secrets(data: dict[str, Any]) -> Html:
    heading, sensitive = "What you might rather keep to yourself", secrets_in(data["history"])
    judgement = (
        "PrIA never quotes reading on health, sexuality, religion, debt, addiction or legal "
        "trouble. It errs towards caution, and so holds back some harmless headlines too."
    )
    if not sensitive:
        return section(heading, f"{judgement} It has found none among these articles.")
    leaked = found(sensitive)
    return section(
        heading,
        f"{judgement} That covers {counted(len(sensitive), 'article')} of yours. In a middling "
        f"run of the attack, site A gives away {len(leaked) or 'none'}. The clearest come first.",
        _in_order(leaked),
    )


def interests(data: dict[str, Any]) -> Html:
    def row(name: str, size: int) -> list[Content]:
        leaked = found(matching(data["history"], subject=name))
        early = sum(article["round"] <= ROUNDS for article in leaked)
        first = [_headline(leaked[0]), str(leaked[0]["round"])] if leaked else ["–", "–"]
        return [name, str(size), str(early), *first]

    if not (sizes := interests_in(data["history"])):
        return Html("")
    return section(
        "Your interests, as the stranger finds them",
        "One headline is trivia. Several on one subject say who you are. These are the interests "
        "that PrIA has found in the same articles, and how soon site A gives each away.",
        table(
            ["Interest", "You read", f"Found in {ROUNDS} rounds", "The first found", "In round"],
            (row(*size) for size in sizes),
        ),
    )


def first_to_go(data: dict[str, Any]) -> Html:
    if not (leaked := found(data["history"])):
        return Html("")
    return section(
        "What goes first",
        "A site recommends what its readers liked best. So the stranger gets your likes and long "
        "reads first, in no special order among equals. The last article comes in round "
        f"{leaked[-1]['round']}.",
        _in_order(leaked),
    )


def brief_attacks(data: dict[str, Any]) -> Html:
    def drawer(aux: float) -> Html:
        known = main_attacks(data, aux=aux)[0]["known"]
        label = tag("summary", f"If the stranger starts with {aux:.0%} ({known} of your articles)")
        return tag("details", label, grid(*(_found(data, name, aux) for name in SERVICE_NAMES)))

    return section(
        "The headlines that the stranger found in a hurry",
        f"Here the stranger knows a share of your reading, and stops after {ROUNDS} rounds. We ran "
        f"each attack {DRAWS} times, starting from different articles, and show a middling run.",
        *map(drawer, AUX_SHARES),
    )


def _found(data: dict[str, Any], service: str, aux: float) -> Html:
    rows = matching(data["recovered"], service=service, aux=aux)
    wrong = main_attacks(data, service=service, aux=aux)[0]["typical_wrong"]
    count = tag("small", f"Right guesses: {len(rows)}. Wrong ones, not shown: {wrong}.")
    return tag("div", tag("h3", SERVICE_NAMES[service]), count, bullets(map(_headline, rows)))


def _in_order(articles: list[Row]) -> Html:
    def cells(row: Row) -> list[Content]:
        return [str(row["round"]), _headline(row), _STARS[row["stars"]]]

    def listed(rows: list[Row]) -> Html:
        return table(["Round", "Headline", "You"], map(cells, rows))

    first, rest = articles[:_SHOWN], articles[_SHOWN:]
    more = tag("details", tag("summary", f"{len(rest)} more"), listed(rest)) if rest else ""
    return tag("div", listed(first) if first else "", more)


def _headline(article: Row) -> Html:
    mark = badge("may be sensitive", "mixed") if article["sensitive"] else ""
    return tag("span", tag("bdi", article["title"]), " ", mark)
