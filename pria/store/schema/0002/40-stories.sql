-- Articles are grouped in numbered rounds. NULL: it waits for the next.
ALTER TABLE articles ADD COLUMN round INTEGER;
CREATE INDEX articles_ungrouped ON articles (id) WHERE round IS NULL;
CREATE INDEX articles_by_source ON articles (source COLLATE NOCASE, home) WHERE home NOT NULL;
CREATE INDEX articles_by_age ON articles (first_seen, feed_id, story_id, position);

-- These two outlast the story's articles. `told` is JSON: what has happened in it so far.
ALTER TABLE stories ADD COLUMN thread_id INTEGER;
ALTER TABLE stories ADD COLUMN told TEXT NOT NULL
    DEFAULT '{"kinds": [], "toll": 0, "latest": "", "at": 0, "round": 0, "noticed": null}';
-- Its articles have changed since its facts were worked out.
ALTER TABLE stories ADD COLUMN is_stale INTEGER NOT NULL DEFAULT 0;
CREATE INDEX stories_by_thread ON stories (thread_id);
CREATE INDEX stories_by_age ON stories (founded_at);
CREATE INDEX stale_stories ON stories (id) WHERE is_stale;
UPDATE stories SET thread_id = id;

-- One narrow row for each story that has articles. pria.model.stories explains the columns.
CREATE TABLE story_facts (
    story_id       INTEGER PRIMARY KEY REFERENCES stories ON DELETE CASCADE,
    thread_id      INTEGER NOT NULL,
    lead_id        INTEGER NOT NULL,
    analysis_id    INTEGER,
    feed_id        INTEGER NOT NULL,
    site           TEXT NOT NULL,
    language       TEXT,
    version        INTEGER NOT NULL,
    development    INTEGER NOT NULL,
    outlets        INTEGER NOT NULL,
    public_outlets INTEGER NOT NULL,
    published      REAL NOT NULL,
    peak           REAL NOT NULL,
    latest         REAL NOT NULL,
    first_seen     REAL NOT NULL,
    developed_at   REAL,
    focus          REAL NOT NULL
);
CREATE INDEX story_facts_by_thread ON story_facts (thread_id);
CREATE INDEX story_facts_by_version ON story_facts (version);
CREATE INDEX widely_carried ON story_facts (latest) WHERE public_outlets > 1;

-- Enough to show an upgraded store's stories until the first round works them out afresh.
INSERT INTO story_facts
SELECT story_id, story_id, id, analysis_id, feed_id, site, NULL, 1, 1,
    outlets, public_outlets, published, latest, latest, earliest, NULL, 1
FROM articles JOIN (
    SELECT articles.id, min((articles.url IS NULL) * 2e12 + (summary = '') * 1e12 + articles.id),
        count(DISTINCT source) AS outlets,
        count(DISTINCT source) FILTER (WHERE is_public) AS public_outlets,
        story_id AS grouped
    FROM articles JOIN feeds ON feeds.id = feed_id
    WHERE story_id NOT NULL AND analysis_id NOT NULL GROUP BY story_id
) USING (id) JOIN (
    SELECT story_id AS grouped, max(published) AS latest, min(first_seen) AS earliest
    FROM articles GROUP BY story_id
) USING (grouped);

-- What new articles are compared with. Centres lie apart, as an hour reads all and few words.
CREATE TABLE story_centres (
    story_id INTEGER PRIMARY KEY REFERENCES story_facts ON DELETE CASCADE,
    centre   BLOB NOT NULL
);
CREATE TABLE story_words (
    story_id INTEGER PRIMARY KEY REFERENCES story_centres ON DELETE CASCADE,
    words    TEXT NOT NULL
);

-- Hashes of the addresses and headlines that an article has, or that Google lists with it.
CREATE TABLE citations (
    name       INTEGER NOT NULL,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    in_cluster INTEGER NOT NULL,
    is_address INTEGER NOT NULL,
    PRIMARY KEY (article_id, name)
) WITHOUT ROWID;
CREATE INDEX citations_by_name ON citations (name);

CREATE TRIGGER article_retold AFTER UPDATE OF key, title, related ON articles
WHEN (old.key, old.title, old.related) IS NOT (new.key, new.title, new.related)
BEGIN
    UPDATE articles SET round = NULL WHERE id = new.id;
    DELETE FROM citations WHERE article_id = new.id;
END;

CREATE TRIGGER story_member_changed AFTER UPDATE OF analysis_id, published, first_seen ON articles
WHEN new.story_id NOT NULL
BEGIN
    UPDATE stories SET is_stale = 1 WHERE id = new.story_id;
    DELETE FROM story_centres WHERE story_id = new.story_id;
    UPDATE story_facts SET analysis_id = new.analysis_id
    WHERE story_id = new.story_id AND lead_id = new.id;
END;

-- A forgotten article's words must go with it, and its story must not be left without a lead.
CREATE TRIGGER story_member_removed AFTER DELETE ON articles WHEN old.story_id NOT NULL
BEGIN
    UPDATE stories SET is_stale = 1 WHERE id = old.story_id;
    DELETE FROM story_centres WHERE story_id = old.story_id;
    DELETE FROM story_facts WHERE story_id = old.story_id
        AND NOT EXISTS (SELECT 1 FROM articles WHERE story_id = old.story_id);
    UPDATE story_facts SET (lead_id, analysis_id, feed_id, site) = (
        SELECT id, analysis_id, feed_id, site FROM articles
        WHERE story_id = old.story_id ORDER BY url IS NULL, id DESC
    ) WHERE story_id = old.story_id AND lead_id = old.id;
END;
