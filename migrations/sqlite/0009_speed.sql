-- A finished match's whole log, in the zlib format. The row is then the match's only one, and its `entries` are ''.
ALTER TABLE journal ADD COLUMN packed BLOB;

-- The length of the log before it was packed. Null until it is.
ALTER TABLE matches ADD COLUMN log_bytes INTEGER;
CREATE INDEX unpacked_matches ON matches (id) WHERE log_bytes IS NULL AND result IS NOT NULL AND deal IS NOT NULL;

-- With all that a page shows, so that its records are read side by side and not each from its own place in the table.
DROP INDEX records_in_order;
CREATE INDEX records_in_order ON records (ranking, listed, sort_key, score, subscore, achieved_at, match_id, metadata);
