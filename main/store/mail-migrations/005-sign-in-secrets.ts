export const signInSecrets = `
  -- A server that gives no time of arrival leaves received_at at 0.
  ALTER TABLE messages ADD COLUMN arrived_at INTEGER AS (iif(received_at > 0, received_at, copied_at));
  -- JSON: the sign-in secrets in a recent message. Null until it has been screened, and again when they have expired.
  ALTER TABLE messages ADD COLUMN secrets TEXT;
  CREATE INDEX messages_unscreened ON messages (arrived_at) WHERE secrets IS NULL;
  CREATE INDEX messages_with_secrets ON messages (arrived_at) WHERE secrets <> '[]';
`;
