CREATE TABLE ledger (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    at      REAL NOT NULL,
    method  TEXT NOT NULL,
    url     TEXT NOT NULL,
    host    TEXT NOT NULL,
    purpose TEXT NOT NULL,
    status  INTEGER,
    bytes   INTEGER NOT NULL,
    proxied INTEGER NOT NULL,
    error   TEXT,
    -- Set when the address comes from the history, so that forgetting the page removes it.
    page_id INTEGER REFERENCES pages ON DELETE CASCADE
);
CREATE INDEX ledger_by_page ON ledger (page_id) WHERE page_id IS NOT NULL;
