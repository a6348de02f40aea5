-- NULL where the text says too little to tell.
ALTER TABLE analyses ADD COLUMN language TEXT;
-- These spare a reading of the embeddings.
CREATE INDEX analyses_by_model ON analyses (model);
CREATE INDEX analyses_by_language ON analyses (language);

CREATE TABLE interests (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- As it stands in a sentence.
    name        TEXT NOT NULL UNIQUE COLLATE NOCASE,
    -- Whether the name is from PrIA's list of subjects. Otherwise it came from the pages.
    is_listed   INTEGER NOT NULL,
    is_quotable INTEGER NOT NULL DEFAULT 0
);
-- The first release used pages' ids, and one that a script kept must not name another interest.
INSERT INTO sqlite_sequence SELECT 'interests', seq FROM sqlite_sequence WHERE name = 'pages';
DELETE FROM state WHERE name = 'interest_map';

CREATE TABLE interest_pages (
    page_id     INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    interest_id INTEGER NOT NULL REFERENCES interests ON DELETE CASCADE
);
CREATE INDEX pages_by_interest ON interest_pages (interest_id);
