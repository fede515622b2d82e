export const auditSends = `
  ALTER TABLE audit ADD COLUMN delivered_count INTEGER;
  ALTER TABLE audit ADD COLUMN rule TEXT;
  -- The id of a message's first try, on every entry about it that counts its recipients.
  ALTER TABLE audit ADD COLUMN send_id TEXT;
  UPDATE audit SET send_id = (SELECT value FROM json_each(ids) WHERE value GLOB 'out_*' ORDER BY key LIMIT 1)
  WHERE recipient_count IS NOT NULL;

  CREATE INDEX audit_by_send ON audit (send_id, id) WHERE send_id IS NOT NULL;
  CREATE INDEX audit_by_tool ON audit (tool, id);
  -- The charts count from this index alone.
  DROP INDEX audit_by_time;
  CREATE INDEX audit_by_time ON audit (at, tool, connection_id);
`;
