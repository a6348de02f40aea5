-- The pages in the profile's graph. One that has decayed has no row, but can still be searched.
CREATE TABLE standings (
    page_id  INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    standing TEXT NOT NULL DEFAULT 'new' CHECK (standing IN ('new', 'active', 'core'))
);

CREATE TRIGGER page_joins_graph AFTER INSERT ON pages
BEGIN
    INSERT INTO standings (page_id) VALUES (new.id);
END;

CREATE TRIGGER page_rejoins_graph AFTER UPDATE OF fresh_at ON pages
WHEN new.fresh_at > old.fresh_at AND NOT EXISTS (SELECT 1 FROM standings WHERE page_id = new.id)
BEGIN
    INSERT INTO standings (page_id) VALUES (new.id);
END;

-- An interest is strengthened or weakened through its pages, so forgetting them leaves no trace.
CREATE TABLE emphases (
    page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    level   INTEGER NOT NULL
);

-- Interests picked from a list by someone with no history.
CREATE TABLE starters (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    title       TEXT NOT NULL,
    analysis_id INTEGER REFERENCES analyses
);

-- The topic model and the ranked stories' embeddings.
CREATE TABLE arrays (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

CREATE INDEX pages_hidden ON pages (id) WHERE hidden;
CREATE INDEX pages_by_title ON pages (title COLLATE NOCASE);

CREATE VIRTUAL TABLE page_words USING fts5 (
    title, description, body, key,
    content = pages, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
-- Without this, a deleted page's words stay in the index until it is next merged.
INSERT INTO page_words (page_words, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER page_words_added AFTER INSERT ON pages
BEGIN
    INSERT INTO page_words (rowid, title, description, body, key)
    VALUES (new.id, new.title, new.description, new.body, new.key);
END;

CREATE TRIGGER page_words_removed AFTER DELETE ON pages
BEGIN
    INSERT INTO page_words (page_words, rowid, title, description, body, key)
    VALUES ('delete', old.id, old.title, old.description, old.body, old.key);
END;

CREATE TRIGGER page_words_changed AFTER UPDATE OF title, description, body ON pages
WHEN (old.title, old.description, old.body) <> (new.title, new.description, new.body)
BEGIN
    INSERT INTO page_words (page_words, rowid, title, description, body, key)
    VALUES ('delete', old.id, old.title, old.description, old.body, old.key);
    INSERT INTO page_words (rowid, title, description, body, key)
    VALUES (new.id, new.title, new.description, new.body, new.key);
END;
