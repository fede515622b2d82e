import { statement } from '../copy/statement.ts';
import type { Mail } from '../mail.ts';
import { visibleMessages } from '../read/messages.ts';
import { findStoredSecrets, SECRETS_LIVE_MS } from '../read/secrets.ts';
import { fullReach, Visibility } from '../read/visibility.ts';
import { reindexMessages } from './reindex.ts';

/**
 * Makes the index withhold the secrets of mail that has arrived, and give back those that have expired. It does so for
 * `limit` messages of each kind, or for all, and says whether there were any.
 */
export function screenMessages(mail: Mail, limit = -1): boolean {
  const { db } = mail;
  const everything = new Visibility(mail, fullReach(mail));
  const page = { parameters: [everything.now - SECRETS_LIVE_MS], order: `LIMIT ${limit}` };
  const arrived = visibleMessages(everything, { ...page, where: 'm.secrets IS NULL AND m.arrived_at > ?' });
  const expired = visibleMessages(everything, { ...page, where: `m.secrets <> '[]' AND m.arrived_at <= ?` });
  if (arrived.length + expired.length === 0) return false;
  db.transaction(() => {
    const changed = expired.map(({ row }) => row);
    for (const { row, subject } of arrived) {
      if (findStoredSecrets(db, row, subject).length > 0) changed.push(row);
      else statement(db, `UPDATE messages SET secrets = '[]' WHERE id = ?`).run(row);
    }
    reindexMessages(mail, changed);
  })();
  return true;
}
