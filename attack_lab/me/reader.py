"""The person under attack: their headlines, and the ratings that a service would give them."""

from dataclasses import dataclass

import numpy as np

from attack_lab.arrays import Bools, Floats, Ints
from attack_lab.words import terms_in
from pria.assistant.context import Context
from pria.assistant.history.classifying import meaning_of
from pria.assistant.models import needed_models
from pria.demo.browser import reading_visits
from pria.history.discretion import is_sensitive
from pria.language.model_files import models_ready
from pria.model.history import Meaning
from pria.model.pages import ReadPage
from pria.urls import site_of

MIN_ARTICLES = 10
MAX_ARTICLES = 200
GLANCE_SECONDS = 15
LONG_READ_SECONDS = 120


@dataclass(frozen=True)
class Reader:
    is_demo: bool
    titles: list[str]
    sites: list[str]
    ratings: Ints
    subjects: list[str | None]
    """The interest in which PrIA has placed each article."""
    sensitive: Bools
    clarity: list[float]
    """How clearly each sensitive headline is so, by its meaning."""
    unjudged: int
    """How many articles PrIA has yet to call sensitive or not."""
    meanings: Floats
    """Unit rows, close together for articles on one topic."""


def real_reader(context: Context, pages: list[ReadPage], embeddings: Floats) -> Reader:
    """From PrIA's reading list, newest first."""
    pages, embeddings = pages[:MAX_ARTICLES], embeddings[:MAX_ARTICLES]
    titles = [page.title for page in pages]
    return Reader(
        is_demo=False,
        titles=titles,
        sites=[page.site for page in pages],
        ratings=np.array([stars(page.dwell, page.visits, page.verdict) for page in pages]),
        subjects=[page.interest for page in pages],
        sensitive=np.array([bool(page.sensitive) for page in pages]),
        clarity=_clarity(context, pages),
        unjudged=sum(page.sensitive is None for page in pages),
        meanings=embeddings,
    )


def demo_reader() -> Reader:
    """Straight from the demo's history, so that not even a language model is downloaded."""
    visits = list(reading_visits(now=0))
    titles = [visit.title.rpartition(" | ")[0] for visit in visits]
    return Reader(
        is_demo=True,
        titles=titles,
        sites=[site_of(visit.url) for visit in visits],
        ratings=np.array([stars(visit.dwell, 1, None) for visit in visits]),
        subjects=[None] * len(titles),
        sensitive=np.array([is_sensitive(title, Meaning()) for title in titles]),
        clarity=[0] * len(titles),
        unjudged=0,
        meanings=terms_in(titles).vectors.toarray(),
    )


def _clarity(context: Context, pages: list[ReadPage]) -> list[float]:
    """PrIA's verdict leans towards yes, so the score behind it decides what is shown first."""
    has_models = models_ready(needed_models(context))  # The lab downloads none.
    return [
        round(meaning_of(context, page.title).sensitive, 3) if page.sensitive and has_models else 0
        for page in pages
    ]


def stars(dwell: float | None, visits: int, verdict: str | None) -> int:
    if verdict:
        return 5 if verdict == "like" else 1
    if visits > 1 or (dwell or 0) >= LONG_READ_SECONDS:
        return 4
    return 2 if dwell and dwell < GLANCE_SECONDS else 3
