-- Other games, whose own servers report scores.
CREATE TABLE apps (
    name TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    -- The SHA-256 of its key. Null while that is revoked.
    key_hash BLOB UNIQUE
) STRICT;

CREATE TABLE app_boards (
    app TEXT NOT NULL,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    better TEXT NOT NULL,
    keep TEXT NOT NULL,
    unit TEXT NOT NULL,
    -- Tells it from an earlier board of the same name.
    serial TEXT NOT NULL,
    PRIMARY KEY (app, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE app_players (
    -- What records and the moderators' log know them by. The app's own id may say who they are, and goes with this row.
    id TEXT PRIMARY KEY,
    app TEXT NOT NULL,
    own_id TEXT NOT NULL,
    name TEXT NOT NULL,
    name_locked INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    UNIQUE (app, own_id)
) STRICT, WITHOUT ROWID;

-- The scores of the last 30 days that came with a submission id: a hash of that, the board and the player.
CREATE TABLE submissions (
    hash BLOB PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX submissions_by_age ON submissions (at);

-- JSON, from an app. An app's record has '' as its match.
ALTER TABLE records ADD COLUMN metadata TEXT;

ALTER TABLE reports ADD COLUMN board TEXT;
ALTER TABLE reports ADD COLUMN app_player_id TEXT;
ALTER TABLE acts ADD COLUMN app TEXT;
ALTER TABLE acts ADD COLUMN board TEXT;
ALTER TABLE acts ADD COLUMN app_player_id TEXT;

-- Finished matches, by what their results say. So it also has those that an older version stores.
CREATE VIEW results AS SELECT
    id,
    CASE WHEN json_valid(result) THEN result ->> 'finished_at' END AS finished_at,
    CASE WHEN json_valid(result) THEN result ->> 'game' END AS game,
    CASE WHEN json_valid(result) THEN result ->> 'mode' END AS mode
FROM matches WHERE result IS NOT NULL;
CREATE INDEX results_by_time ON matches (
    CASE WHEN json_valid(result) THEN result ->> 'finished_at' END,
    id
) WHERE result IS NOT NULL;
CREATE INDEX results_by_kind ON matches (
    CASE WHEN json_valid(result) THEN result ->> 'game' END,
    CASE WHEN json_valid(result) THEN result ->> 'mode' END,
    CASE WHEN json_valid(result) THEN result ->> 'finished_at' END,
    id
) WHERE result IS NOT NULL;
