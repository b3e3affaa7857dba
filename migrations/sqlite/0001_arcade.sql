-- Times are milliseconds since 1970, in UTC. Flags are 0 or 1.
-- The PostgreSQL schema has the same tables and columns, so that one set of queries serves both.

CREATE VIEW clock AS SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) AS ms;

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name after NFKC and case folding. Null once the account is deleted.
    name_key TEXT UNIQUE,
    generated_name INTEGER NOT NULL DEFAULT 0,
    -- An admin chose the name.
    name_locked INTEGER NOT NULL DEFAULT 0,
    password_hash TEXT,
    bot INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER NOT NULL DEFAULT 0,
    room_code TEXT,
    created_at INTEGER NOT NULL,
    -- Servers watch this to learn of renames and bans.
    changed_at INTEGER
) STRICT;
CREATE INDEX players_by_change ON players (changed_at) WHERE changed_at IS NOT NULL;

INSERT INTO players (id, name, name_key, bot, created_at) VALUES
    ('bot-easy', 'Easy Bot', 'easy bot', 1, 0),
    ('bot-normal', 'Normal Bot', 'normal bot', 1, 0),
    ('bot-hard', 'Hard Bot', 'hard bot', 1, 0);

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    player_id TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player_id, created_at);

-- The servers of a cluster that hold a lease. The one server of a SQLite file locks the file instead.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    renewed_at INTEGER NOT NULL,
    -- It has renewed without a gap since then.
    steady_since INTEGER NOT NULL
) STRICT;

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- JSON: the game, the seats and the match.
    state TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    -- The player whose allowance of open rooms it counts against.
    opened_by TEXT,
    -- It has made way for a newer room of theirs, and is to be closed.
    unwanted INTEGER NOT NULL DEFAULT 0,
    -- The rest is for a cluster: who runs the room, how often it has changed hands, and what other nodes say of it.
    node TEXT REFERENCES nodes ON DELETE SET NULL,
    epoch INTEGER NOT NULL DEFAULT 0,
    status TEXT,
    listed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX rooms_by_opener ON rooms (opened_by);

-- Places in the queue for quick match.
CREATE TABLE tickets (
    player_id TEXT PRIMARY KEY,
    board TEXT NOT NULL,
    bot INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    since INTEGER NOT NULL,
    pairable_until INTEGER NOT NULL,
    -- Counts the player's requests. Only the latest may withdraw the ticket.
    poll INTEGER NOT NULL DEFAULT 0,
    room_code TEXT,
    -- The player has been given the room.
    told INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX tickets_waiting ON tickets (board, bot) WHERE room_code IS NULL;

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    -- JSON: the game, mode, level, rules version, params, seed and deal. Null once the replay has expired.
    deal TEXT,
    started_at INTEGER NOT NULL,
    -- JSON, without names. Null while the match is under way.
    result TEXT,
    -- The replay's age counts from here. Null while it is known to stand behind a record, or is gone.
    expiry_from INTEGER
) STRICT;
CREATE INDEX matches_by_expiry ON matches (expiry_from) WHERE expiry_from IS NOT NULL;

CREATE TABLE journal (
    match_id TEXT NOT NULL,
    -- The number of the last chunk that was folded into this row.
    chunk INTEGER NOT NULL,
    -- The tick, or a puzzle's millisecond, that the match had reached.
    reached INTEGER NOT NULL,
    -- JSON log entries, each followed by a comma.
    entries TEXT NOT NULL,
    PRIMARY KEY (match_id, chunk)
) STRICT;

-- The last seconds of every log, until they are folded into `journal`. With no index, a commit only appends.
CREATE TABLE journal_tail (
    match_id TEXT NOT NULL,
    chunk INTEGER NOT NULL,
    reached INTEGER NOT NULL,
    entries TEXT NOT NULL
) STRICT;

CREATE TABLE history (
    player_id TEXT NOT NULL,
    finished_at INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    PRIMARY KEY (player_id, finished_at, match_id)
) STRICT, WITHOUT ROWID;

-- Glicko-2, in millionths.
CREATE TABLE ratings (
    player_id TEXT NOT NULL,
    board TEXT NOT NULL,
    rating INTEGER NOT NULL,
    deviation INTEGER NOT NULL,
    volatility INTEGER NOT NULL,
    PRIMARY KEY (player_id, board)
) STRICT, WITHOUT ROWID;

-- One list of records: a board, under one rules version (0 for ratings), in one period, of humans or of bots.
CREATE TABLE rankings (
    id INTEGER PRIMARY KEY,
    board TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    period TEXT NOT NULL,
    bots INTEGER NOT NULL,
    -- Counts the scores offered, so that whoever got there first ranks first.
    arrivals INTEGER NOT NULL,
    UNIQUE (board, rules_version, period, bots)
) STRICT;

CREATE TABLE records (
    ranking INTEGER NOT NULL,
    player_a TEXT NOT NULL,
    -- The other of a pair, whose id sorts after player_a's; else ''.
    player_b TEXT NOT NULL,
    -- Score, subscore and arrival, such that the best sorts first.
    sort_key BLOB NOT NULL,
    score INTEGER NOT NULL,
    subscore INTEGER NOT NULL,
    achieved_at INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    -- 0 while a holder is banned.
    listed INTEGER NOT NULL,
    PRIMARY KEY (player_a, ranking, player_b)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_in_order ON records (ranking, listed, sort_key);
CREATE INDEX records_by_partner ON records (player_b, ranking) WHERE player_b <> '';
CREATE INDEX records_by_match ON records (match_id);

-- Counted ranges of sort keys, in three tiers, from which a rank is added up.
CREATE TABLE spans (
    ranking INTEGER NOT NULL,
    tier INTEGER NOT NULL,
    first_key BLOB NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (ranking, tier, first_key)
) STRICT, WITHOUT ROWID;
