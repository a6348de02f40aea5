-- The highest counter of a question that was answered.
ALTER TABLE devices ADD COLUMN asked INTEGER NOT NULL DEFAULT 0;
-- JSON: the stamps of the texts and pictures that the phone has.
ALTER TABLE devices ADD COLUMN holds TEXT NOT NULL DEFAULT '[]';
-- The version of the protocol that its app speaks.
ALTER TABLE devices ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
-- JSON: the events that were refused and that the phone has not yet dropped, with the reasons.
ALTER TABLE devices ADD COLUMN refused TEXT NOT NULL DEFAULT '[]';
ALTER TABLE devices ADD COLUMN heard_directly_at REAL;
-- A push address that its service has turned away for good, and when a busy one may be asked again.
ALTER TABLE devices ADD COLUMN dead_push TEXT;
ALTER TABLE devices ADD COLUMN push_retry_at REAL;
