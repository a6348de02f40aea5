ALTER TABLE pages ADD COLUMN kind TEXT NOT NULL DEFAULT 'read';
-- NULL until the page is classified. Only a page with 0 may be quoted as a reason.
ALTER TABLE pages ADD COLUMN sensitive INTEGER;
CREATE INDEX pages_unclassified ON pages (id) WHERE sensitive IS NULL;

CREATE TRIGGER pages_retitled AFTER UPDATE OF title ON pages WHEN old.title <> new.title
BEGIN
    UPDATE pages SET sensitive = NULL WHERE id = new.id;
END;

-- Sites that the user wants always learnt from. "Never" is an exclusion.
CREATE TABLE welcome_sites (site TEXT PRIMARY KEY) WITHOUT ROWID;

-- Connected browser extensions. Only a keyed hash of each one's credential is kept.
CREATE TABLE extensions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint  BLOB NOT NULL UNIQUE,
    name         TEXT NOT NULL,
    connected_at REAL NOT NULL
);

-- The extension's measure of a browser's visit. It outranks the browser's own as `dwell`.
ALTER TABLE visits ADD COLUMN reading_time REAL;
