"""Place the user in each crowd and service, and attack them."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from attack_lab.estimate import Estimate, flattened
from attack_lab.me.crowd import Crowd, generated_crowds
from attack_lab.me.exposure import exposure_before_first_use, exposure_of
from attack_lab.me.logged_crowd import logged_crowd
from attack_lab.me.reader import MIN_ARTICLES, Reader, demo_reader, real_reader
from attack_lab.me.summary import summary
from attack_lab.me.trial import KNOWN, NEVER, SERVICES, Outcome, Trial
from attack_lab.me.wording import AUX_SHARES, CROWD_AUX_SHARES, RELIABLE
from attack_lab.report.results import Results, Row, matching
from pria.assistant.context import open_context
from pria.assistant.profile.reading_list import reading_list
from pria.home import Home
from pria.progress import Progress
from pria.settings import load_settings

_STEP = "Attacking the simulated services"


def run(home: Home, click_log: Path | None, seed: int, progress: Progress) -> Results:
    rng = np.random.default_rng(seed)
    reader, exposure = _reader_of(home)
    progress("Gathering the crowds", 0, 1)
    crowds = generated_crowds(reader, rng)
    if click_log:
        crowds.insert(0, logged_crowd(click_log, reader, rng))
    progress("Gathering the crowds", 1, 1)
    data: dict[str, Any] = {
        "seed": seed,
        "profile": "demo" if reader.is_demo else "yours",
        "articles": len(reader.titles),
        "unjudged": reader.unjudged,
        "crowd": "click log" if click_log else "generated",
        **_attack(reader, crowds, rng, progress),
        **_pursue(reader, crowds, rng),
        "pria": exposure,
    }
    data["subjects"] = list(_subjects(reader, data["recovered"]))
    return Results("me", data, list(summary(data)))


def _reader_of(home: Home) -> tuple[Reader, dict[str, Any]]:
    # Opening a store that is not there would make one.
    if not home.store_file.exists():
        return demo_reader(), exposure_before_first_use(load_settings(home.settings_file))
    with open_context(home) as context:
        pages, embeddings = reading_list(context)
        exposure = exposure_of(context, [page.url for page in pages if page.url])
        if len(pages) < MIN_ARTICLES:
            return demo_reader(), exposure
        return real_reader(context, pages, embeddings), exposure


def _attack(
    reader: Reader, crowds: list[Crowd], rng: np.random.Generator, progress: Progress
) -> dict[str, list[Row]]:
    """The first crowd meets every aux share. The rest show how much the crowd matters."""
    attacks, recovered = [], []
    pairings = list(product(crowds, SERVICES))
    for done, (crowd, service) in enumerate(pairings):
        progress(_STEP, done, len(pairings))
        trial = Trial(crowd, reader, SERVICES[service])
        for aux in AUX_SHARES if crowd is crowds[0] else CROWD_AUX_SHARES:
            outcome, setting = trial.attack(round(100 * aux), rng), {"service": service, "aux": aux}
            typical = {"typical_wrong": outcome.typical_wrong}
            attacks.append({"crowd": crowd.name} | setting | outcome.figures | typical)
            if crowd is crowds[0]:
                recovered += [setting | article for article in _articles(reader, outcome)]
    progress(_STEP, len(pairings), len(pairings))
    return {"attacks": attacks, "recovered": recovered}


def _pursue(reader: Reader, crowds: list[Crowd], rng: np.random.Generator) -> dict[str, list[Row]]:
    """Find the fewest articles that single the user out on site A, and attack both from those."""
    trials = {service: Trial(crowds[0], reader, rules) for service, rules in SERVICES.items()}
    chances = {service: trial.singling_out(rng) for service, trial in trials.items()}
    elsewhere = (Trial(crowd, reader, SERVICES["A"]).singling_out(rng) for crowd in crowds[1:])
    needed = [_fewest_reliable(each) for each in (chances["A"], *elsewhere)]
    known = needed[0] or max(chances["A"])
    outcomes = {service: trial.pursue(known, rng) for service, trial in trials.items()}
    return {
        "crowds": [
            crowd.describe() | {"articles_needed": count}
            for crowd, count in zip(crowds, needed, strict=True)
        ],
        "singling_out": [
            {"service": service, "known": count} | flattened({"chance": chance})
            for service in SERVICES
            for count, chance in chances[service].items()
        ],
        "pursuits": [{"service": name} | outcome.figures for name, outcome in outcomes.items()],
        "history": list(_history(reader, outcomes["A"])),
    }


def _fewest_reliable(chances: dict[int, Estimate]) -> int | None:
    return next((count for count, chance in chances.items() if chance.mean >= RELIABLE), None)


def _history(reader: Reader, outcome: Outcome) -> Iterator[Row]:
    """Every article, in the order in which the stranger came by it."""
    for place in np.argsort(outcome.typical_rounds, kind="stable").tolist():
        found_in = int(outcome.typical_rounds[place])
        yield _article(reader, place) | {
            "clarity": reader.clarity[place],
            "stars": int(reader.ratings[place]),
            "known": found_in == KNOWN,
            "round": None if found_in in (KNOWN, NEVER) else found_in,
        }


def _articles(reader: Reader, outcome: Outcome) -> list[Row]:
    articles = (_article(reader, place) for place in outcome.typical_recovered)
    return sorted(articles, key=lambda article: not article["sensitive"])


def _article(reader: Reader, place: int) -> Row:
    return {
        "title": reader.titles[place],
        "site": reader.sites[place],
        "subject": reader.subjects[place],
        "sensitive": bool(reader.sensitive[place]),
    }


def _subjects(reader: Reader, recovered: list[Row]) -> Iterator[Row]:
    sizes = Counter(filter(None, reader.subjects)).most_common()
    for (subject, read), service, aux in product(sizes, SERVICES, AUX_SHARES):
        setting = {"subject": subject, "service": service, "aux": aux}
        yield setting | {"read": read, "recovered": len(matching(recovered, **setting))}
