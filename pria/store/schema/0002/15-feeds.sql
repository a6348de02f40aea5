ALTER TABLE articles ADD COLUMN picture TEXT;
ALTER TABLE articles ADD COLUMN discussion TEXT;

ALTER TABLE feeds ADD COLUMN subject TEXT NOT NULL DEFAULT '';
-- Whether anyone could fetch it, as nobody else can an account's timeline.
ALTER TABLE feeds ADD COLUMN is_public AS (url GLOB 'http*');
-- Judged once for the user's own feeds. Empty if it cannot be told.
ALTER TABLE feeds ADD COLUMN language TEXT;
-- The address that the user gave, once the feed has moved from it.
ALTER TABLE feeds ADD COLUMN added_as TEXT;
-- Set on an added feed that was removed, which stays a day so that this can be undone.
ALTER TABLE feeds ADD COLUMN removed_at REAL;
-- What its schedule is made from: its last answer, its first failure since, and the seconds
-- between its posts.
ALTER TABLE feeds ADD COLUMN answered_at REAL;
ALTER TABLE feeds ADD COLUMN failing_since REAL;
ALTER TABLE feeds ADD COLUMN post_gap REAL;
-- So that the next poll reads each feed again, for its pictures.
UPDATE feeds SET body_hash = NULL;
