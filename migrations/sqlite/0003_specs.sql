-- JSON: the match's origin, roster, source of its deal, reveal, what it counts for, and what it does about absence.
-- Null for a match that an earlier version dealt.
ALTER TABLE matches ADD COLUMN spec TEXT;

-- A finished match's players.
CREATE TABLE placings (
    match_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    player_id TEXT NOT NULL,
    -- From 1, and equal if tied.
    place INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    score INTEGER NOT NULL,
    -- Null unless the match moved this player's rating.
    rating_before INTEGER,
    rating_after INTEGER,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX placings_by_player ON placings (player_id, match_id);

-- The match has its placings. A server adds those of older results while it runs, so that a large arcade starts at once.
ALTER TABLE matches ADD COLUMN placed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unplaced_matches ON matches (id) WHERE placed = 0 AND result IS NOT NULL;

-- What has been committed in the last day, for every server to hear.
CREATE TABLE notices (
    -- It rises by one, in the order of the commits.
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    -- JSON, without names.
    body TEXT NOT NULL
) STRICT;
