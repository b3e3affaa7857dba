ALTER TABLE journal ADD COLUMN packed BYTEA;

ALTER TABLE matches ADD COLUMN log_bytes BIGINT;
CREATE INDEX unpacked_matches ON matches (id) WHERE log_bytes IS NULL AND result IS NOT NULL AND deal IS NOT NULL;
