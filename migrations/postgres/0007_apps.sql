-- The SQLite migration says what each change is for.

CREATE TABLE apps (
    name TEXT COLLATE "C" PRIMARY KEY,
    title TEXT NOT NULL,
    key_hash BYTEA UNIQUE
);

CREATE TABLE app_boards (
    app TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    title TEXT NOT NULL,
    better TEXT NOT NULL,
    keep TEXT NOT NULL,
    unit TEXT NOT NULL,
    serial TEXT NOT NULL,
    PRIMARY KEY (app, name)
);

CREATE TABLE app_players (
    id TEXT COLLATE "C" PRIMARY KEY,
    app TEXT COLLATE "C" NOT NULL,
    own_id TEXT COLLATE "C" NOT NULL,
    name TEXT NOT NULL,
    name_locked BIGINT NOT NULL DEFAULT 0,
    banned BIGINT NOT NULL DEFAULT 0,
    UNIQUE (app, own_id)
);

CREATE TABLE submissions (
    hash BYTEA PRIMARY KEY,
    at BIGINT NOT NULL
);
CREATE INDEX submissions_by_age ON submissions (at);

-- A result is stored as compact JSON, in which these keys come before any other of their name.
-- A cast to json would fail on a damaged one, and with it this migration.
CREATE VIEW results AS SELECT
    id,
    split_part(split_part(result, '"finished_at":"', 2), '"', 1) COLLATE "C" AS finished_at,
    split_part(split_part(result, '"game":"', 2), '"', 1) COLLATE "C" AS game,
    split_part(split_part(result, '"mode":"', 2), '"', 1) COLLATE "C" AS mode
FROM matches WHERE result IS NOT NULL;
CREATE INDEX results_by_time ON matches (
    split_part(split_part(result, '"finished_at":"', 2), '"', 1) COLLATE "C",
    id
) WHERE result IS NOT NULL;
CREATE INDEX results_by_kind ON matches (
    split_part(split_part(result, '"game":"', 2), '"', 1) COLLATE "C",
    split_part(split_part(result, '"mode":"', 2), '"', 1) COLLATE "C",
    split_part(split_part(result, '"finished_at":"', 2), '"', 1) COLLATE "C",
    id
) WHERE result IS NOT NULL;

-- These come last, since they keep other nodes from reading their tables until the commit.
ALTER TABLE acts ADD COLUMN app TEXT COLLATE "C";
ALTER TABLE acts ADD COLUMN board TEXT COLLATE "C";
ALTER TABLE acts ADD COLUMN app_player_id TEXT COLLATE "C";
ALTER TABLE reports ADD COLUMN board TEXT COLLATE "C";
ALTER TABLE reports ADD COLUMN app_player_id TEXT COLLATE "C";
ALTER TABLE records ADD COLUMN metadata TEXT;
