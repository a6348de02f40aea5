"""The person under attack: their headlines, and the ratings that a service would give them."""

from dataclasses import dataclass

import numpy as np

from attack_lab.arrays import Floats, Ints
from attack_lab.me.subjects import subjects_of
from attack_lab.words import terms_in
from pria.demo.browser import reading_visits
from pria.language.models import models_ready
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
    meanings: Floats
    """Unit rows, close together for articles on one topic."""


def real_reader(pages: list[ReadPage], embeddings: Floats) -> Reader:
    """From PrIA's reading list, newest first."""
    pages, embeddings = pages[:MAX_ARTICLES], embeddings[:MAX_ARTICLES]
    titles = [page.title for page in pages]
    return Reader(
        is_demo=False,
        titles=titles,
        sites=[page.site for page in pages],
        ratings=np.array([stars(page.dwell, page.visits, page.verdict) for page in pages]),
        subjects=subjects_of(titles, embeddings if models_ready() else None),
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
        subjects=subjects_of(titles, None),
        meanings=terms_in(titles).vectors.toarray(),
    )


def stars(dwell: float | None, visits: int, verdict: str | None) -> int:
    if verdict:
        return 5 if verdict == "like" else 1
    if visits > 1 or (dwell or 0) >= LONG_READ_SECONDS:
        return 4
    return 2 if dwell and dwell < GLANCE_SECONDS else 3
