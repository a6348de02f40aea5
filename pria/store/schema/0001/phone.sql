-- Pairing codes. A used one is given the expiry 0, and goes once its relay mailbox has.
CREATE TABLE invitations (
    mailbox     TEXT PRIMARY KEY,
    secret      BLOB NOT NULL,
    private_key BLOB NOT NULL,
    made_at     REAL NOT NULL,
    expires     REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE devices (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL,
    mailbox      TEXT NOT NULL UNIQUE,
    root         BLOB NOT NULL,
    invitation   TEXT NOT NULL,
    paired_at    REAL NOT NULL,
    heard_at     REAL,
    -- A revoked phone stays a while, so that it can be told to erase itself.
    revoked_at   REAL,
    -- The highest counters sealed and opened, and the number of the last event dealt with.
    sent         INTEGER NOT NULL DEFAULT 0,
    received     INTEGER NOT NULL DEFAULT 0,
    acknowledged INTEGER NOT NULL DEFAULT 0,
    applied      INTEGER NOT NULL DEFAULT 0,
    rejected     INTEGER NOT NULL DEFAULT 0,
    -- When the relay last got a digest (NULL: one is owed), and how much was forgotten by then.
    posted_at    REAL,
    posted_epoch INTEGER,
    push_url     TEXT,
    push_minute  INTEGER,
    pushed_at    REAL
);
