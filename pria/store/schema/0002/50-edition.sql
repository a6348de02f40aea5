-- Cards are built when they are shown. Only the reasons of the best stories are kept.
CREATE TABLE reasons (
    story_id INTEGER PRIMARY KEY,
    why      TEXT NOT NULL
);
INSERT INTO reasons SELECT story_id, why FROM cards WHERE why <> '';
DROP TABLE card_names;
DROP TABLE cards;
DELETE FROM arrays WHERE name = 'scored';
UPDATE revisions SET revision = revision + 1
WHERE subject = 'choices' AND EXISTS (SELECT 1 FROM articles);

-- The version of the story that was opened or judged.
ALTER TABLE marks ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
UPDATE marks SET version = 1;
ALTER TABLE marks DROP COLUMN pinned_at;

-- Each version of a story that has been on screen, on any device.
CREATE TABLE seen (
    story_id   INTEGER NOT NULL REFERENCES stories ON DELETE CASCADE,
    version    INTEGER NOT NULL,
    -- The article whose headline was shown, where that is known.
    article_id INTEGER,
    at         REAL NOT NULL,
    PRIMARY KEY (story_id, version)
) WITHOUT ROWID;
CREATE INDEX seen_by_time ON seen (at);

CREATE TABLE follows (
    kind      TEXT NOT NULL CHECK (kind IN ('phrase', 'thread', 'feed')),
    -- The phrase, the id of one of the thread's stories, or the feed's id.
    value     TEXT NOT NULL COLLATE NOCASE,
    title     TEXT NOT NULL,
    -- A built-in feed loses its row, and its id, while it is off the shelf.
    feed_url  TEXT,
    alert     INTEGER NOT NULL,
    -- The versions of the news up to which the reader has caught up, and has been alerted.
    caught_up INTEGER NOT NULL DEFAULT -1,
    alerted   INTEGER NOT NULL,
    -- JSON: the stories that had the phrase at the last ranking, in a headline or only below it.
    headlined TEXT NOT NULL DEFAULT '[]',
    mentioned TEXT NOT NULL DEFAULT '[]',
    UNIQUE (kind, value)
);

CREATE TRIGGER followed_feed_returned AFTER INSERT ON feeds
BEGIN
    UPDATE follows SET value = new.id WHERE feed_url = new.url;
END;

CREATE TRIGGER followed_feed_moved AFTER UPDATE OF url ON feeds
BEGIN
    UPDATE follows SET feed_url = new.url WHERE feed_url = old.url;
END;

-- The requests for each article's picture. The row outlasts the article and its picture, because
-- asking for another would show that the first had been forgotten.
CREATE TABLE pictures (
    article_id INTEGER PRIMARY KEY,
    story_id   INTEGER REFERENCES stories ON DELETE CASCADE,
    attempts   INTEGER NOT NULL,
    succeeded  INTEGER NOT NULL,
    small      BLOB,
    large      BLOB
);
CREATE INDEX pictures_by_story ON pictures (story_id);

CREATE TRIGGER picture_goes_with_article AFTER DELETE ON articles
BEGIN
    UPDATE pictures SET small = NULL, large = NULL WHERE article_id = old.id;
END;

CREATE TRIGGER picture_moves_with_article AFTER UPDATE OF story_id ON articles
BEGIN
    UPDATE pictures SET story_id = new.story_id WHERE article_id = new.id;
END;

CREATE TRIGGER edition_follows_merge AFTER INSERT ON story_aliases
BEGIN
    UPDATE OR REPLACE seen SET story_id = new.story_id WHERE story_id = new.alias;
    UPDATE pictures SET story_id = new.story_id WHERE story_id = new.alias;
END;

CREATE INDEX articles_by_feed_and_story ON articles (feed_id, story_id);

-- Filled in one batch at each ranking, and purged on forgetting: row by row, both cost far more.
CREATE VIRTUAL TABLE article_words USING fts5 (
    title, summary,
    content = articles, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO article_words (article_words) VALUES ('rebuild');

CREATE TRIGGER article_words_removed AFTER DELETE ON articles
WHEN EXISTS (SELECT 1 FROM article_words_docsize WHERE id = old.id)
BEGIN
    INSERT INTO article_words (article_words, rowid, title, summary)
    VALUES ('delete', old.id, old.title, old.summary);
END;

CREATE TRIGGER article_words_changed AFTER UPDATE OF title, summary ON articles
WHEN (old.title, old.summary) <> (new.title, new.summary)
    AND EXISTS (SELECT 1 FROM article_words_docsize WHERE id = old.id)
BEGIN
    INSERT INTO article_words (article_words, rowid, title, summary)
    VALUES ('delete', old.id, old.title, old.summary);
    INSERT INTO article_words (rowid, title, summary) VALUES (new.id, new.title, new.summary);
END;
