-- Where the other nodes reach this one, as HOST:PORT. Empty if it takes no sockets from them.
ALTER TABLE nodes ADD COLUMN peer_address TEXT NOT NULL DEFAULT '';

-- What --domain gets from an authority. A text is empty until it is known.
CREATE TABLE certificates (
    -- The domain and the authority's directory.
    name TEXT PRIMARY KEY,
    account TEXT NOT NULL DEFAULT '',
    -- The private key and the chain.
    pem TEXT NOT NULL DEFAULT '',
    -- To the authority's challenge, which may come to any node.
    answer TEXT NOT NULL DEFAULT '',
    -- Until then one node is asking the authority, and the others leave it alone.
    taken_until INTEGER NOT NULL
) STRICT;
