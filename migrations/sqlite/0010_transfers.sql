-- The hash of a code that signs another device in, once. It goes with the token that asked for it.
ALTER TABLE tokens ADD COLUMN transfer BLOB;
ALTER TABLE tokens ADD COLUMN transfer_until INTEGER;
CREATE UNIQUE INDEX tokens_by_transfer ON tokens (transfer) WHERE transfer IS NOT NULL;
