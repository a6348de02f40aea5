"""The PrIA paper's privacy measure: the adversary's posterior belief, less its prior."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from attack_lab.aggregator.adversary import (
    FOLDS,
    Beliefs,
    area_under_curve,
    beliefs,
    best_beliefs,
    deal_folds,
    evidence,
)
from attack_lab.aggregator.clients import pria_requests, searches
from attack_lab.aggregator.tradeoff import Tradeoff, asks_for
from attack_lab.arrays import Bools, Floats, Ints
from attack_lab.estimate import Estimate, flattened
from attack_lab.readership import Readership, read_readership
from attack_lab.report.results import Results, Row, matching
from attack_lab.words import terms_in, words_in
from pria.errors import InputError
from pria.language.terms import Terms
from pria.progress import Progress

SIGNED_IN, SEARCHING, PRIA = CLIENTS = "Signed-in service", "Search by interest", "PrIA"
SECTIONS = {
    "health": {"health"},
    "money": {"finance", "money"},
    "politics": {"politics", "newspolitics", "elections-2020-us"},
}
MIN_READS = 5
INTEREST_SHARE = 0.1
_MIN_GROUP = 2 * FOLDS
_STEP = "Running PrIA's planner for each reader"
_DECOYS_STEP = "Searching with and without decoys"

Adversary = Callable[[Any, Bools, Ints], Beliefs]


def run(folder: Path, max_readers: int, seed: int, progress: Progress) -> Results:
    rng = np.random.default_rng(seed)
    log = read_readership(folder, MIN_READS, max_readers, rng)
    subjects = _subjects(log, folder)
    terms = terms_in(log.titles)
    messages = _messages(log, terms, progress)
    folds = {subject: deal_folds(interested, rng) for subject, (_, interested) in subjects.items()}

    def judge(adversary: Adversary, client: str, sent: Terms, subject: str) -> Row:
        about, interested = subjects[subject]
        features = evidence(sent.counts, _relevance(client, sent, about, terms))
        return _gains(*adversary(features, interested, folds[subject]), interested)

    def leak(sent: Terms, client: str = SEARCHING) -> Row:
        judged = [judge(best_beliefs, client, sent, subject) for subject in subjects]
        return {key: round(fmean(row[key] for row in judged), 5) for key in ("gain", "auc")}

    rows = [
        {"subject": subject, "client": client} | judge(beliefs, client, sent, subject)
        for subject in subjects
        for client, sent in messages.items()
    ]
    progress(_DECOYS_STEP, 0, 1)
    tradeoff = Tradeoff(log.reads, terms, rng)
    rivals = [*tradeoff.searchers(leak), *tradeoff.shelves(leak(messages[PRIA], PRIA))]
    progress(_DECOYS_STEP, 1, 1)
    data = {
        "seed": seed,
        "readers": len(log.reads),
        "articles": len(log.titles),
        "clients": [_describe(client, sent) for client, sent in messages.items()],
        "beliefs": rows,
        "tradeoff": rivals,
    }
    return Results("aggregator", data, list(_summary(data)))


def _subjects(log: Readership, folder: Path) -> dict[str, tuple[Bools, Bools]]:
    """For each subject that the log can test: the articles about it, and the interested readers."""
    subjects = {}
    for subject, names in SECTIONS.items():
        about = np.array([not names.isdisjoint(sections) for sections in log.sections])
        interested = np.array(
            [about[read].sum() >= max(2, INTEREST_SHARE * len(read)) for read in log.reads]
        )
        if min(interested.sum(), (~interested).sum()) >= _MIN_GROUP:
            subjects[subject] = about, interested
    if not subjects:
        raise InputError(
            f"{folder} needs at least {_MIN_GROUP} readers with, and {_MIN_GROUP} without, an "
            "interest in health, finance or politics. Check the category column of news.tsv, "
            "or raise --readers."
        )
    return subjects


def _messages(log: Readership, terms: Terms, progress: Progress) -> dict[str, Terms]:
    planned = []
    for requests in pria_requests([log.titles[article] for article in read] for read in log.reads):
        planned.append(requests)
        progress(_STEP, len(planned), len(log.reads))
    return {
        SIGNED_IN: Terms.of_words([[str(article) for article in read] for read in log.reads]),
        SEARCHING: Terms.of_words([searches(read, terms) for read in log.reads]),
        PRIA: Terms.of_words(planned),
    }


def _relevance(client: str, sent: Terms, about: Bools, terms: Terms) -> Floats:
    """The aggregator knows its own catalogue: each article's section, and so each word's."""
    if client == SIGNED_IN:
        return about[[int(article) for article in sent.names]].astype(float)
    of_word = (about @ terms.counts + about.mean()) / (terms.frequency + 1)
    words = terms.selection(words_in(message) for message in sent.names)
    relevance: Floats = words @ of_word / np.maximum(words.sum(axis=1), 1)
    return relevance


def _gains(prior: Floats, posterior: Floats, interested: Bools) -> Row:
    gains = (posterior - prior).round(9) + 0.0
    return {
        "interested_readers": int(interested.sum()),
        "prior": round(float(prior[interested].mean()), 5),
        "auc": round(area_under_curve(gains, interested), 5),
    } | flattened(
        {
            "posterior": Estimate.of(posterior[interested], 0, 1),
            "gain": Estimate.of(gains[interested], -1, 1),
            "gain_if_uninterested": Estimate.of(gains[~interested], -1, 1),
        }
    )


def _describe(client: str, sent: Terms) -> Row:
    lists = np.split(sent.counts.indices, sent.counts.indptr[1:-1])
    return {
        "client": client,
        "median_requests": int(np.median([len(messages) for messages in lists])),
        "distinct_request_sets": len({messages.tobytes() for messages in lists}),
    }


def _summary(data: dict[str, Any]) -> Iterator[str]:
    yield f"{data['readers']:,} readers. How far the aggregator's belief in a real interest"
    yield "rises once it has seen the requests (posterior minus prior, from 0 to 1):\n"
    yield f"{'Interest':<10}{'Prior':>6}" + "".join(f"{client:>20}" for client in CLIENTS)
    for first in matching(data["beliefs"], client=SIGNED_IN):
        gains = (row["gain"] for row in matching(data["beliefs"], subject=first["subject"]))
        start = f"{first['subject']:<10}{first['prior']:>6.2f}"
        yield start + "".join(f"{gain:>+z20.3f}" for gain in gains)
    yield "\nWhat each finds of the reader's next articles, and its mean leak:\n"
    yield f"{'Client':<26}{'Asks for':<20}{'Fetches':>8}{'Finds':>7}{'Leak':>8}"
    for row in data["tradeoff"]:
        figures = f"{row['articles_fetched']:>8,}{row['finds']:>7.0%}{row['gain']:>+z8.3f}"
        yield f"{row['client']:<26}{asks_for(row):<20}{figures}"
