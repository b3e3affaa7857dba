-- The SQLite migration says what each change is for.

-- Older nodes go on serving meanwhile. Tables are locked in the order in which their writes lock them.
LOCK players IN EXCLUSIVE MODE;

CREATE TABLE name_looks (
    player_id TEXT COLLATE "C" PRIMARY KEY,
    as_written BYTEA NOT NULL,
    in_any_case BYTEA NOT NULL
);
CREATE INDEX names_as_written ON name_looks (as_written);
CREATE INDEX names_in_any_case ON name_looks (in_any_case);

CREATE INDEX nameless_guests ON players (id) WHERE generated_name = 1 AND password_hash IS NULL AND bot = 0;

ALTER TABLE tokens ADD COLUMN used_at BIGINT;
UPDATE tokens SET used_at = (SELECT ms FROM clock);

ALTER TABLE rooms ADD COLUMN shared_with TEXT COLLATE "C";
CREATE INDEX rooms_by_sharer ON rooms (shared_with) WHERE shared_with IS NOT NULL;

ALTER TABLE ratings ADD COLUMN peak BIGINT;

CREATE INDEX kept_replays ON matches (id) WHERE expiry_from IS NULL AND deal IS NOT NULL AND result IS NOT NULL;

CREATE TABLE probe (
    id BIGINT PRIMARY KEY,
    filler BYTEA NOT NULL
);
