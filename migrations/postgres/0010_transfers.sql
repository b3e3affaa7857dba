ALTER TABLE tokens ADD COLUMN transfer BYTEA;
ALTER TABLE tokens ADD COLUMN transfer_until BIGINT;
CREATE UNIQUE INDEX tokens_by_transfer ON tokens (transfer) WHERE transfer IS NOT NULL;
