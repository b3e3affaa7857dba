-- The SQLite migration says what each change is for.

ALTER TABLE matches ADD COLUMN spec TEXT, ADD COLUMN placed BIGINT NOT NULL DEFAULT 0;
CREATE INDEX unplaced_matches ON matches (id) WHERE placed = 0 AND result IS NOT NULL;

CREATE TABLE placings (
    match_id TEXT COLLATE "C" NOT NULL,
    seat BIGINT NOT NULL,
    player_id TEXT COLLATE "C" NOT NULL,
    place BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    score BIGINT NOT NULL,
    rating_before BIGINT,
    rating_after BIGINT,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX placings_by_player ON placings (player_id, match_id);

CREATE TABLE notices (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    body TEXT NOT NULL
);
