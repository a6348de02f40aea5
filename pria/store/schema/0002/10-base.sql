-- A story takes the id of its first article, and keeps it when that article has gone.
CREATE TABLE stories (
    id         INTEGER PRIMARY KEY,
    founded_at REAL NOT NULL
);
INSERT INTO stories
SELECT story_id, min(first_seen) FROM articles WHERE story_id NOT NULL GROUP BY story_id;
INSERT OR IGNORE INTO stories SELECT id, touched_at FROM marks;

-- The ids of stories that were merged into another. Scripts and phones may still hold them.
CREATE TABLE story_aliases (
    alias    INTEGER PRIMARY KEY,
    story_id INTEGER NOT NULL REFERENCES stories ON DELETE CASCADE
);
CREATE INDEX aliases_by_story ON story_aliases (story_id);
CREATE INDEX marks_by_key ON marks (key);

-- When the user last decided each thing, so that an older action from a phone cannot undo it.
CREATE TABLE decisions (
    aspect  TEXT NOT NULL,
    -- A story's id, or a keyed hash of the words decided on.
    subject NOT NULL,
    at      REAL NOT NULL,
    PRIMARY KEY (subject, aspect)
) WITHOUT ROWID;
INSERT INTO decisions SELECT 'verdict', id, judged_at FROM marks WHERE judged_at NOT NULL;
INSERT INTO decisions SELECT 'save', id, saved_at FROM marks WHERE saved_at NOT NULL;

UPDATE revisions SET subject = 'choices' WHERE subject = 'profile';

-- The encoder that made the embedding. Those of two encoders cannot be compared.
ALTER TABLE analyses ADD COLUMN model TEXT NOT NULL DEFAULT 'all-MiniLM-L6-v2';

-- A post, or a story known only from Google, has a key but may have no address.
ALTER TABLE pages RENAME COLUMN url TO required_url;
ALTER TABLE pages ADD COLUMN url TEXT;
UPDATE pages SET url = required_url
WHERE key NOT GLOB 'facebook.com/me[?]id=*' AND NOT (
    key GLOB site || '[?]story=[0-9]*' AND id IN (
        SELECT page_id FROM visits JOIN sources ON sources.id = source_id
        WHERE location = 'pria:cards'
    )
);
ALTER TABLE pages DROP COLUMN required_url;
