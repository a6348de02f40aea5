"""What speaks for each page and each passage: its meaning, and which of the words it has."""

from dataclasses import dataclass

import numpy as np

from pria.assistant.context import Context
from pria.assistant.recall.library import Library
from pria.errors import InputError, LimitError
from pria.language.analysis import Flags, Floats, Indices
from pria.language.query import Query, keywords
from pria.store import search
from pria.store.database import Store

MAX_QUERY_LENGTH = 1000


@dataclass(frozen=True)
class Evidence:
    """A matrix of flags has one row for each word."""

    words: list[str]
    rarity: Floats
    """Each word's inverse frequency among pages."""
    in_title: Flags
    in_page: Flags
    """In its title, description or address."""
    title_cosines: Floats
    passage_ids: Indices
    owners: Indices
    in_passage: Flags
    passage_cosines: Floats


def checked(typed: str, example: str) -> str:
    text = typed.encode(errors="ignore").decode().strip()
    if not text:
        raise InputError(f"Say what to look for, such as: {example}")
    if len(text) > MAX_QUERY_LENGTH:
        raise LimitError(f"A search can be at most {MAX_QUERY_LENGTH} characters long.")
    return text


def gather(store: Store, library: Library, subject: str, meaning: Floats) -> Evidence:
    words = keywords(subject)
    in_title = pages_holding(store, library, "title", words)
    in_page = pages_holding(store, library, "page", words)
    title_cosines = library.titles.cosines(meaning)

    holders = [np.array(search.holding(store, "passage", word), np.intp) for word in words]
    ids = np.concatenate([library.passage_ids, *holders])
    ids = np.unique(ids[library.owners_of(ids) >= 0], return_counts=True)[0]
    owners = library.owners_of(ids)
    in_passage = np.zeros((len(words), len(ids)), bool)
    anywhere = in_page.copy()
    for row, some in enumerate(holders):
        places = np.searchsorted(ids, some[library.owners_of(some) >= 0])
        in_passage[row, places] = anywhere[row, owners[places]] = True
    # Until a passage has a vector of its own, its title's stands in.
    cosines = title_cosines[owners]
    cosines[np.searchsorted(ids, library.passage_ids)] = library.passages.cosines(meaning)
    rarity = np.log((len(library.ids) + 1) / (anywhere.sum(axis=1) + 0.5)).astype(np.float32)
    return Evidence(
        words, rarity, in_title, in_page, title_cosines, ids, owners, in_passage, cosines
    )


def pages_holding(store: Store, library: Library, place: search.Place, words: list[str]) -> Flags:
    flags = np.zeros((len(words), len(library.ids)), bool)
    for row, word in enumerate(words):
        inside = [each for each, title in library.unspaced_titles.items() if word in title]
        flags[row, library.rows_of(search.holding(store, place, word) + inside)] = True
    return flags


def fitting(context: Context, library: Library, query: Query) -> Flags:
    """Which pages are from the sites and the days that the query names."""
    fits = np.ones(len(library.ids), bool)
    if query.sites:
        fits &= np.isin(library.ids, search.on_sites(context.store, query.sites))
    if query.period:
        fits &= np.isin(library.ids, search.read_between(context.store, *query.period))
    return fits
