-- 'fleeting': the browser may drop it by itself while older visits remain.
ALTER TABLE visits ADD COLUMN fleeting INTEGER NOT NULL DEFAULT 0;
-- Why its page is hidden until the user answers, and the time of the latest visit known by then.
-- An expired visit can be held too.
ALTER TABLE visits ADD COLUMN held_for TEXT;
ALTER TABLE visits ADD COLUMN held_at REAL;
UPDATE visits SET held_for = 'mass', held_at = at WHERE state = 'held';
DROP INDEX visits_held;
CREATE INDEX visits_held ON visits (source_id, held_for) WHERE held_for NOT NULL;

-- What a browser's file was like at the last scan, which helps to explain what vanishes from it.
CREATE TABLE browsers (
    source_id     INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    commits       INTEGER NOT NULL DEFAULT 0,
    newest_visit  REAL NOT NULL DEFAULT 0,
    -- How many visits it had in the weeks up to that one.
    recent_visits INTEGER NOT NULL DEFAULT 0,
    -- When every day was last compared in detail.
    compared_at   REAL NOT NULL DEFAULT 0,
    -- The user's standing answer for a browser that clears itself.
    keeps_cleared INTEGER NOT NULL DEFAULT 0
);
INSERT INTO browsers (source_id, newest_visit)
SELECT source_id, max(at) FROM visits JOIN sources ON sources.id = source_id
WHERE kind = 'browser' GROUP BY source_id;

-- Imports of the same records share it. An import has a stamp once it has run to its end.
ALTER TABLE sources ADD COLUMN fingerprint TEXT;
UPDATE sources SET fingerprint = location, stamp = 'whole' WHERE kind = 'import';

-- A start and an end are moments (pria/model/moments.py). An end in the future came from a wrong clock.
CREATE TABLE pauses (
    id      REAL PRIMARY KEY,
    started TEXT NOT NULL,
    ended   TEXT
) WITHOUT ROWID;
INSERT OR REPLACE INTO pauses
SELECT
    pause.value ->> 0,
    json_array(min(pause.value ->> 0, unixepoch())),
    iif(
        pause.value ->> 1 IS NULL, NULL,
        json_array(pause.value ->> 1, min(pause.value ->> 1, unixepoch()))
    )
FROM state, json_each(state.value) AS pause WHERE name = 'pauses';
DELETE FROM state WHERE name = 'pauses';

-- Visits up to the moment `until` stay out; all do while it is NULL. The rows that one command
-- made share a `rule`, and are let in again together.
ALTER TABLE forgotten RENAME TO formerly_forgotten;
CREATE TABLE forgotten (
    hash    BLOB PRIMARY KEY,
    until   TEXT,
    rule    BLOB NOT NULL,
    kind    TEXT,
    made_at REAL
) WITHOUT ROWID;
INSERT INTO forgotten (hash, until, rule)
SELECT hash, iif(until > 1e300, NULL, json_array(until, min(until, unixepoch()))), hash
FROM formerly_forgotten;
DROP TABLE formerly_forgotten;

-- The hash keys of other stores, whose forgotten pages and sites a restore brought into this one.
CREATE TABLE adopted_hash_keys (secret BLOB PRIMARY KEY) WITHOUT ROWID;
