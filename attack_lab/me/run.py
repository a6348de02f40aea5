"""Place the user in each crowd and service, and attack them."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from attack_lab.me.crowd import Crowd, generated_crowds
from attack_lab.me.exposure import exposure_before_first_use, exposure_of
from attack_lab.me.logged_crowd import logged_crowd
from attack_lab.me.reader import MIN_ARTICLES, Reader, demo_reader, real_reader
from attack_lab.me.subjects import SUBJECTS
from attack_lab.me.trial import SERVICES, Outcome, Trial
from attack_lab.me.wording import (
    AUX_SHARES,
    CROWD_AUX_SHARES,
    DEMO_NOTICE,
    HEADLINE_AUX,
    SERVICE_NAMES,
    main_attacks,
)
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
        "crowd": "click log" if click_log else "generated",
        "crowds": [crowd.describe() for crowd in crowds],
        **_attack(reader, crowds, rng, progress),
        "pria": exposure,
    }
    data["subjects"] = list(_subjects(reader, data["recovered"]))
    return Results("me", data, list(_summary(data)))


def _reader_of(home: Home) -> tuple[Reader, dict[str, Any]]:
    # Opening a store that is not there would make one.
    if not home.store_file.exists():
        return demo_reader(), exposure_before_first_use(load_settings(home.settings_file))
    with open_context(home) as context:
        pages, embeddings = reading_list(context)
        exposure = exposure_of(context, [page.url for page in pages if page.url])
    return real_reader(pages, embeddings) if len(pages) >= MIN_ARTICLES else demo_reader(), exposure


def _attack(
    reader: Reader, crowds: list[Crowd], rng: np.random.Generator, progress: Progress
) -> dict[str, list[Row]]:
    """The first crowd meets every aux share. The rest show how much the crowd matters."""
    attacks, recovered = [], []
    pairings = list(product(crowds, SERVICES))
    for done, (crowd, service) in enumerate(pairings):
        progress(_STEP, done, len(pairings))
        trial = Trial(crowd, reader.ratings, SERVICES[service])
        for aux in AUX_SHARES if crowd is crowds[0] else CROWD_AUX_SHARES:
            outcome, setting = trial.attack(round(100 * aux), rng), {"service": service, "aux": aux}
            typical = {"typical_wrong": outcome.typical_wrong}
            attacks.append({"crowd": crowd.name} | setting | outcome.figures | typical)
            if crowd is crowds[0]:
                recovered += [setting | article for article in _articles(reader, outcome)]
    progress(_STEP, len(pairings), len(pairings))
    return {"attacks": attacks, "recovered": recovered}


def _articles(reader: Reader, outcome: Outcome) -> list[Row]:
    places = sorted(outcome.typical_recovered, key=lambda place: reader.subjects[place] is None)
    return [
        {"title": reader.titles[at], "site": reader.sites[at], "subject": reader.subjects[at]}
        for at in places
    ]


def _subjects(reader: Reader, recovered: list[Row]) -> Iterator[Row]:
    for subject, service, aux in product(SUBJECTS, SERVICES, AUX_SHARES):
        setting = {"subject": subject, "service": service, "aux": aux}
        found = len(matching(recovered, **setting))
        yield setting | {"read": reader.subjects.count(subject), "recovered": found}


def _summary(data: dict[str, Any]) -> Iterator[str]:
    if data["profile"] == "demo":
        yield f"{DEMO_NOTICE}\n"
    crowd, pria = data["crowds"][0], data["pria"]
    yield (
        f"Your {data['articles']} articles were placed in a simulated news site, among "
        f"{crowd['readers']:,} {'generated' if data['crowd'] == 'generated' else 'real'} readers."
    )
    yield f"A stranger who knows {HEADLINE_AUX:.0%} of them uses fake accounts to find more:"
    for service, name in SERVICE_NAMES.items():
        [row] = main_attacks(data, service=service, aux=HEADLINE_AUX)
        yield (
            f"  {name}: {row['recovered']:.0f} of {row['guesses']:.0f} guesses right "
            f"({row['recovered_without_you']:.0f} if you had never joined)"
        )
    for subject in SUBJECTS:
        if found := matching(data["recovered"], subject=subject, service="A", aux=HEADLINE_AUX):
            yield f"  Site A gave away {len(found)} on {subject}, such as “{found[0]['title']}”"
    yield (
        f"PrIA's ledger holds {pria['requests']:,} requests. They ask for "
        f"{pria['articles_requested']:,} of your articles."
    )
