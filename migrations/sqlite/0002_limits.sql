-- No column is added to `players`: in a cluster, the first release's nodes have prepared `SELECT *` on it.

-- How each name looks (UTS 39), in UTF-8. A server fills in those that are missing when it starts. They are not unique,
-- because names that looked alike before there was such a rule stay.
CREATE TABLE name_looks (
    player_id TEXT PRIMARY KEY,
    as_written BLOB NOT NULL,
    in_any_case BLOB NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX names_as_written ON name_looks (as_written);
CREATE INDEX names_in_any_case ON name_looks (in_any_case);

-- To within a day. Null until the token is a day old. Nobody knows when the older ones were last used, so it is now.
ALTER TABLE tokens ADD COLUMN used_at INTEGER;
UPDATE tokens SET used_at = (SELECT ms FROM clock);
CREATE INDEX nameless_guests ON players (id) WHERE generated_name = 1 AND password_hash IS NULL AND bot = 0;

-- A room that quick match made counts against both of its players: `opened_by`, and this one.
ALTER TABLE rooms ADD COLUMN shared_with TEXT;
CREATE INDEX rooms_by_sharer ON rooms (shared_with) WHERE shared_with IS NOT NULL;

-- The highest that the rating has been since this column came.
ALTER TABLE ratings ADD COLUMN peak INTEGER;

CREATE INDEX kept_replays ON matches (id) WHERE expiry_from IS NULL AND deal IS NOT NULL AND result IS NOT NULL;

-- `/readyz` writes here, to see that writes land.
CREATE TABLE probe (
    id INTEGER PRIMARY KEY,
    filler BLOB NOT NULL
) STRICT;
