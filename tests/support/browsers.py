"""Write history databases as Chromium, Firefox and Safari lay them out."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from pria.model.history import Visit

__all__ = ["WRITERS", "Visit", "follow", "write_chromium", "write_firefox", "write_safari"]

CHROMIUM = """
CREATE TABLE meta (key LONGVARCHAR PRIMARY KEY, value LONGVARCHAR);
CREATE TABLE urls (id INTEGER PRIMARY KEY, url LONGVARCHAR, title LONGVARCHAR,
    visit_count INTEGER, hidden INTEGER DEFAULT 0);
CREATE TABLE visits (id INTEGER PRIMARY KEY, url INTEGER, visit_time INTEGER,
    transition INTEGER, visit_duration INTEGER, originator_cache_guid TEXT);
CREATE TABLE context_annotations (visit_id INTEGER PRIMARY KEY, total_foreground_duration INTEGER);
CREATE INDEX urls_url_index ON urls (url);
CREATE INDEX visits_url_index ON visits (url);
CREATE INDEX visits_time_index ON visits (visit_time);
"""
FIREFOX = """
CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url LONGVARCHAR, title LONGVARCHAR,
    rev_host LONGVARCHAR, description TEXT, hidden INTEGER DEFAULT 0);
CREATE TABLE moz_historyvisits (id INTEGER PRIMARY KEY, place_id INTEGER, visit_date INTEGER,
    visit_type INTEGER);
CREATE TABLE moz_places_metadata (id INTEGER PRIMARY KEY, place_id INTEGER, created_at INTEGER,
    total_view_time INTEGER);
CREATE INDEX moz_places_hostindex ON moz_places (rev_host);
CREATE INDEX moz_historyvisits_placedateindex ON moz_historyvisits (place_id, visit_date);
CREATE INDEX moz_historyvisits_dateindex ON moz_historyvisits (visit_date);
CREATE INDEX moz_places_metadata_placecreated ON moz_places_metadata (place_id, created_at);
"""
SAFARI = """
CREATE TABLE history_items (id INTEGER PRIMARY KEY, url TEXT UNIQUE);
CREATE TABLE history_visits (id INTEGER PRIMARY KEY, history_item INTEGER, visit_time REAL,
    title TEXT, load_successful BOOLEAN DEFAULT 1, redirect_destination INTEGER);
CREATE INDEX history_visits__last_visit ON history_visits (history_item, visit_time DESC);
"""
WHOLE_CHAIN = 0x30000000
EPOCH = 11_644_473_600_000_000


def write_chromium(path, visits, synced=()):
    """Write `visits` to `path`. Write again with more or fewer to browse on, or to delete.

    The visits in `synced` were made on another device.
    """
    visits, pages = _numbered(visits)
    counts = Counter(visit.url for _, _, visit in visits)
    synced, device = set(synced), {True: "phone", False: ""}
    tables = {
        "urls": [(page, v.url, v.title, counts[v.url], 0) for page, v in pages],
        "visits": [
            (n, page, _micro(v.at) + EPOCH, WHOLE_CHAIN, _micro(v.dwell or 0), device[v in synced])
            for n, page, v in visits
        ],
        "context_annotations": [(n, _micro(v.dwell or -1)) for n, _, v in visits],
    }
    return _write(path, CHROMIUM, tables)


def write_firefox(path, visits):
    visits, pages = _numbered(visits)
    tables = {
        "moz_places": [
            (page, v.url, v.title, f"{(urlsplit(v.url).hostname or '')[::-1]}.", v.description, 0)
            for page, v in pages
        ],
        "moz_historyvisits": [(n, page, _micro(v.at), 1) for n, page, v in visits],
        "moz_places_metadata": [
            (n, page, round(v.at * 1000) + 200, round(v.dwell * 1000))
            for n, page, v in visits
            if v.dwell
        ],
    }
    return _write(path, FIREFOX, tables)


def write_safari(path, visits):
    visits, pages = _numbered(visits)
    tables = {
        "history_items": [(page, v.url) for page, v in pages],
        "history_visits": [
            (n, page, v.at - 978_307_200, v.title, 1, None) for n, page, v in visits
        ],
    }
    return _write(path, SAFARI, tables)


WRITERS = {"chromium": write_chromium, "firefox": write_firefox, "safari": write_safari}


def follow(home, *paths):
    """Have PrIA follow these databases and no others. Call it before settings are first read."""
    listed = ", ".join(f"'{path}'" for path in paths)
    home.settings_file.write_text(
        f"[history]\ndiscover = false\npaths = [{listed}]\n[feeds]\ndefaults = false\n"
    )


def _numbered(visits):
    visits = sorted(visits, key=lambda visit: visit.at)
    latest = {visit.url: visit for visit in visits}
    ids = {url: number for number, url in enumerate(latest, 1)}
    numbered = [(number, ids[visit.url], visit) for number, visit in enumerate(visits, 1)]
    return numbered, list(enumerate(latest.values(), 1))


def _micro(seconds):
    return round(seconds * 1_000_000)


def _write(path, schema, tables):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    with closing(sqlite3.connect(partial)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {schema}")
        for table, rows in tables.items():
            if rows:
                marks = ", ".join("?" * len(rows[0]))
                database.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        database.commit()
    return partial.replace(path)
