CREATE TABLE state (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE hash_key (secret BLOB NOT NULL);
INSERT INTO hash_key VALUES (randomblob(32));

CREATE TABLE forgotten (
    hash  BLOB PRIMARY KEY,
    until REAL NOT NULL
) WITHOUT ROWID;

-- What the models made of one text. Pages and articles with the same text share a row.
CREATE TABLE analyses (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    text_hash BLOB NOT NULL UNIQUE,
    embedding BLOB NOT NULL,
    entities  TEXT NOT NULL,
    words     TEXT NOT NULL
);
