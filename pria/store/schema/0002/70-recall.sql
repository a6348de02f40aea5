-- The text of a page, or of a saved story. A text that changes gets a new id.
CREATE TABLE texts (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    page_id     INTEGER UNIQUE REFERENCES pages ON DELETE CASCADE,
    mark_id     INTEGER UNIQUE REFERENCES marks ON DELETE CASCADE ON UPDATE CASCADE,
    findable_id INTEGER AS (coalesce(page_id, -mark_id)),
    imported    INTEGER NOT NULL DEFAULT 0,
    -- The encoder that made its vectors.
    model       TEXT,
    CHECK ((page_id IS NULL) <> (mark_id IS NULL))
);

-- In order, a text's passages are the text. Their ids count up from 4096 times the text's.
CREATE TABLE passages (
    id    INTEGER PRIMARY KEY,
    text  TEXT NOT NULL,
    -- Words for the index, where the script puts no spaces between them.
    split TEXT NOT NULL DEFAULT ''
);

-- One signed byte for each dimension of each passage.
CREATE TABLE text_vectors (
    text_id INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    vectors BLOB NOT NULL
);

CREATE VIRTUAL TABLE passage_words USING fts5 (
    text, split,
    content = passages, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO passage_words (passage_words, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER passage_added AFTER INSERT ON passages
BEGIN
    INSERT INTO passage_words (rowid, text, split) VALUES (new.id, new.text, new.split);
END;

CREATE TRIGGER passage_removed AFTER DELETE ON passages
BEGIN
    INSERT INTO passage_words (passage_words, rowid, text, split)
    VALUES ('delete', old.id, old.text, old.split);
END;

CREATE TRIGGER text_removed AFTER DELETE ON texts
BEGIN
    DELETE FROM passages WHERE id BETWEEN old.id * 4096 AND old.id * 4096 + 4095;
END;

CREATE TRIGGER kept_text_follows_save AFTER UPDATE OF saved_at ON marks
WHEN new.saved_at IS NULL
BEGIN
    DELETE FROM texts WHERE mark_id = new.id;
END;

-- The first release kept up to 5,000 characters in `body`, which now holds only a text's opening.
INSERT INTO texts (page_id) SELECT id FROM pages WHERE body <> '';
WITH RECURSIVE pieces (id, text, rest) AS (
    SELECT texts.id * 4096 - 1, '', body FROM texts JOIN pages ON pages.id = page_id
    UNION ALL
    SELECT id + 1,
           substr(rest, 1, 400 + instr(substr(rest, 400) || '. ', '. ')),
           substr(rest, 401 + instr(substr(rest, 400) || '. ', '. '))
    FROM pieces WHERE rest <> ''
)
INSERT INTO passages (id, text) SELECT id, text FROM pieces WHERE text <> '';

-- Search covers saves as well as pages. A save's id here is minus its story's.
CREATE VIEW findable AS
SELECT id, key, title, description, url, site, last_read AS read_at FROM pages
UNION ALL
SELECT -id, key, title, coalesce(content ->> 'summary', ''), content ->> 'url', site, saved_at
FROM marks WHERE saved_at NOT NULL;
CREATE INDEX marks_saved ON marks (-id) WHERE saved_at NOT NULL;

DROP TRIGGER page_words_added;
DROP TRIGGER page_words_removed;
DROP TRIGGER page_words_changed;
DROP TABLE page_words;

CREATE VIRTUAL TABLE page_words USING fts5 (
    title, description, key,
    content = findable, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO page_words (page_words) VALUES ('rebuild');
INSERT INTO page_words (page_words, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER page_words_added AFTER INSERT ON pages
BEGIN
    INSERT INTO page_words (rowid, title, description, key)
    VALUES (new.id, new.title, new.description, new.key);
END;

CREATE TRIGGER page_words_removed AFTER DELETE ON pages
BEGIN
    INSERT INTO page_words (page_words, rowid, title, description, key)
    VALUES ('delete', old.id, old.title, old.description, old.key);
END;

CREATE TRIGGER page_words_changed AFTER UPDATE OF title, description, key ON pages
WHEN (old.title, old.description, old.key) <> (new.title, new.description, new.key)
BEGIN
    INSERT INTO page_words (page_words, rowid, title, description, key)
    VALUES ('delete', old.id, old.title, old.description, old.key);
    INSERT INTO page_words (rowid, title, description, key)
    VALUES (new.id, new.title, new.description, new.key);
END;

CREATE TRIGGER save_words_added AFTER INSERT ON marks
WHEN new.saved_at NOT NULL
BEGIN
    INSERT INTO page_words (rowid, title, description, key)
    VALUES (-new.id, new.title, coalesce(new.content ->> 'summary', ''), new.key);
END;

CREATE TRIGGER save_words_removed AFTER DELETE ON marks
WHEN old.saved_at NOT NULL
BEGIN
    INSERT INTO page_words (page_words, rowid, title, description, key)
    VALUES ('delete', -old.id, old.title, coalesce(old.content ->> 'summary', ''), old.key);
END;

CREATE TRIGGER save_words_changed AFTER UPDATE OF id, key, title, content, saved_at ON marks
BEGIN
    INSERT INTO page_words (page_words, rowid, title, description, key)
    SELECT 'delete', -old.id, old.title, coalesce(old.content ->> 'summary', ''), old.key
    WHERE old.saved_at NOT NULL;
    INSERT INTO page_words (rowid, title, description, key)
    SELECT -new.id, new.title, coalesce(new.content ->> 'summary', ''), new.key
    WHERE new.saved_at NOT NULL;
END;

-- The index cannot see into Thai, Japanese, Chinese or Korean words, so these titles are read.
CREATE INDEX pages_unspaced ON pages (id) WHERE title GLOB '*[ก-๛ぁ-鿿가-힣]*';

-- An article's text, as its feed carries it or as fetched for a main event. It tells nothing
-- about the user: what they fetch by hand goes into `texts`.
CREATE TABLE article_texts (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    state      TEXT NOT NULL CHECK (state IN ('ready', 'paywalled', 'failed')),
    deflated   BLOB NOT NULL
);

-- Keyed hashes of the main events' addresses, so that each is asked for once, even if forgotten.
CREATE TABLE texts_asked (
    hash BLOB PRIMARY KEY,
    at   REAL NOT NULL
) WITHOUT ROWID;
