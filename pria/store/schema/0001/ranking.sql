-- One row for each story of the last ranking.
CREATE TABLE cards (
    story_id    INTEGER PRIMARY KEY,
    analysis_id INTEGER NOT NULL,
    content     TEXT NOT NULL,
    why         TEXT NOT NULL,
    -- Its place in Google News's own order, for the blind test.
    at_google   INTEGER
);

-- The addresses and headlines by which a page in the history is known to be a card's story.
CREATE TABLE card_names (
    name     TEXT NOT NULL,
    story_id INTEGER NOT NULL REFERENCES cards ON DELETE CASCADE,
    PRIMARY KEY (story_id, name)
) WITHOUT ROWID;

-- What the user did with a story. It outlives the card, so it keeps its own copy.
CREATE TABLE marks (
    id          INTEGER PRIMARY KEY,
    key         TEXT NOT NULL,
    site        TEXT NOT NULL,
    title       TEXT NOT NULL,
    content     TEXT NOT NULL,
    analysis_id INTEGER REFERENCES analyses,
    opened      INTEGER NOT NULL DEFAULT 0,
    verdict     TEXT CHECK (verdict IN ('like', 'dislike')),
    judged_at   REAL,
    saved_at    REAL,
    touched_at  REAL NOT NULL,
    -- Where an opened or liked card stays until the next ranking.
    pinned_at   INTEGER
);

CREATE TABLE mutes (
    kind  TEXT NOT NULL,
    value TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (kind, value)
) WITHOUT ROWID;

-- Counts changes to what the ranking is made from. Triggers keep it true across a crash.
CREATE TABLE revisions (
    subject  TEXT PRIMARY KEY,
    revision INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO revisions VALUES
    ('reading', 0), ('news', 0), ('profile', 0), ('withdrawals', 0), ('forgettings', 0);

CREATE TRIGGER page_removed AFTER DELETE ON pages
BEGIN
    UPDATE revisions SET revision = revision + 1 WHERE subject = 'reading';
END;

CREATE TRIGGER page_changed AFTER UPDATE OF weight, fresh_at, hidden, analysis_id ON pages
WHEN (old.weight, old.fresh_at, old.hidden, old.analysis_id)
    IS NOT (new.weight, new.fresh_at, new.hidden, new.analysis_id)
BEGIN
    UPDATE revisions SET revision = revision + 1 WHERE subject = 'reading';
END;

CREATE TRIGGER article_removed AFTER DELETE ON articles
BEGIN
    UPDATE revisions SET revision = revision + 1 WHERE subject = 'news';
END;

CREATE TRIGGER article_analysed AFTER UPDATE OF analysis_id ON articles
BEGIN
    UPDATE revisions SET revision = revision + 1 WHERE subject = 'news';
END;
