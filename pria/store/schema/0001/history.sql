-- Where reading came from: a browser profile, an import, an account, or PrIA's own cards.
CREATE TABLE sources (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    location   TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    scanned_at REAL,
    error      TEXT,
    -- The database file's state when it was last read to the end.
    stamp      TEXT
);

-- All that is remembered of chores: how many there were. A browser has a row for each day,
-- whose checksum tells whether that day must be read again. Other sources use day 0.
CREATE TABLE tallies (
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    day       INTEGER NOT NULL,
    checksum  BLOB,
    found     INTEGER NOT NULL,
    skipped   TEXT NOT NULL,
    PRIMARY KEY (source_id, day)
) WITHOUT ROWID;

CREATE TABLE pages (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    key         TEXT NOT NULL UNIQUE,
    url         TEXT NOT NULL,
    site        TEXT NOT NULL,
    title       TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    body        TEXT NOT NULL DEFAULT '',
    -- When a browser last saw this title; 0 for a bookmark's label or a post's words.
    titled_at   REAL NOT NULL DEFAULT 0,
    -- The next three sum up the page's visits.
    last_read   REAL NOT NULL,
    -- When it last counted as fresh: an old archive is news to the profile on the day it arrives.
    fresh_at    REAL NOT NULL,
    weight      REAL NOT NULL DEFAULT 1,
    -- Out of ranking and search while the user decides about a mass deletion.
    hidden      INTEGER NOT NULL DEFAULT 0,
    analysis_id INTEGER REFERENCES analyses
);
CREATE INDEX pages_by_site ON pages (site);
CREATE INDEX pages_by_analysis ON pages (analysis_id);

CREATE TRIGGER pages_text_changed AFTER UPDATE OF title, description, body ON pages
WHEN (old.title, old.description, old.body) <> (new.title, new.description, new.body)
BEGIN
    UPDATE pages SET analysis_id = NULL WHERE id = new.id;
END;

CREATE TABLE visits (
    page_id   INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    -- 0 where the source gives no date.
    at        REAL NOT NULL,
    dwell     REAL,
    signal    TEXT NOT NULL,
    fresh_at  REAL NOT NULL DEFAULT 0,
    -- How sure the chore filter was that this is reading.
    certainty REAL NOT NULL DEFAULT 1,
    -- Whether the browser still has it. 'held' vanished in a mass deletion and waits for the
    -- user's answer; 'kept' did too, and the user chose to keep it.
    state     TEXT NOT NULL DEFAULT 'present'
              CHECK (state IN ('present', 'expired', 'held', 'kept')),
    PRIMARY KEY (page_id, source_id, at, signal)
) WITHOUT ROWID;
CREATE INDEX visits_by_source ON visits (source_id, at);
CREATE INDEX visits_held ON visits (source_id) WHERE state = 'held';
