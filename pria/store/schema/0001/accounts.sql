CREATE TABLE accounts (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    service     TEXT NOT NULL,
    name        TEXT NOT NULL,
    -- JSON. Tokens only, never a password.
    credentials TEXT NOT NULL,
    -- JSON: how far each of its lists has been read.
    places      TEXT NOT NULL DEFAULT '{}',
    synced_at   REAL,
    retry_at    REAL,
    error       TEXT,
    UNIQUE (service, name)
);
