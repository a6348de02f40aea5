CREATE TABLE feeds (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    url        TEXT NOT NULL UNIQUE,
    -- 'removed' is a built-in feed that the user turned off. 'supplied' is never fetched:
    -- its entries come from elsewhere, such as a social account's timeline.
    origin     TEXT NOT NULL CHECK (origin IN ('builtin', 'added', 'removed', 'supplied')),
    title      TEXT NOT NULL DEFAULT '',
    items      INTEGER NOT NULL DEFAULT 0,
    skipped    INTEGER NOT NULL DEFAULT 0,
    error      TEXT,
    fetched_at REAL,
    retry_at   REAL,
    body_hash  BLOB
);

-- The pool of candidates. A page that two feeds list is two articles of one story.
CREATE TABLE articles (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    feed_id     INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    key         TEXT NOT NULL,
    -- Space-separated: its earlier addresses, and those of expired articles of its story.
    former_keys TEXT NOT NULL DEFAULT '',
    guid        TEXT NOT NULL,
    title       TEXT NOT NULL,
    summary     TEXT NOT NULL,
    url         TEXT,
    via_google  TEXT,
    source      TEXT NOT NULL,
    home        TEXT,
    site        TEXT NOT NULL,
    -- JSON: [title, source, url, via_google, key] of each other headline in Google's cluster.
    related     TEXT,
    -- The date in the feed, and the date that is shown, which never moves.
    stated      REAL,
    published   REAL NOT NULL,
    first_seen  REAL NOT NULL,
    -- Its place in the feed's last poll; NULL once it has left the feed.
    position    INTEGER,
    story_id    INTEGER,
    analysis_id INTEGER REFERENCES analyses
);
CREATE INDEX articles_by_feed ON articles (feed_id, first_seen, published);
CREATE INDEX articles_by_key ON articles (key);
CREATE INDEX articles_by_story ON articles (story_id);
CREATE INDEX articles_by_analysis ON articles (analysis_id);

CREATE TRIGGER articles_text_changed AFTER UPDATE OF title, summary ON articles
WHEN (old.title, old.summary) <> (new.title, new.summary)
BEGIN
    UPDATE articles SET analysis_id = NULL WHERE id = new.id;
END;

-- Keyed hashes of expired articles, which keep them from returning as new.
CREATE TABLE retired (
    feed_id   INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    hash      BLOB NOT NULL,
    last_seen REAL NOT NULL,
    PRIMARY KEY (feed_id, hash)
) WITHOUT ROWID;

-- Pages of the history whose full text has been asked for.
CREATE TABLE text_requests (
    page_id  INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    attempts INTEGER NOT NULL
);
