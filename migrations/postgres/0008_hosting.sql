ALTER TABLE nodes ADD COLUMN peer_address TEXT NOT NULL DEFAULT '';

CREATE TABLE certificates (
    name TEXT COLLATE "C" PRIMARY KEY,
    account TEXT NOT NULL DEFAULT '',
    pem TEXT NOT NULL DEFAULT '',
    answer TEXT NOT NULL DEFAULT '',
    taken_until BIGINT NOT NULL
);
