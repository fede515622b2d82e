import { z } from 'zod';
import { addressKey } from '../../../shared/address.ts';
import type { Database } from '../database.ts';

const oldGrant = z.looseObject({
  id: z.string(),
  accountIds: z.array(z.string()).nullable(),
  hiddenFolders: z.array(z.object({ accountId: z.string(), path: z.string() })),
});
const oldConnection = oldGrant.extend({ createdAt: z.number().catch(0) });
const oldSend = z.looseObject({ requester: oldGrant });
const oldAccount = z.object({ id: z.string(), email: z.string(), createdAt: z.number() });
type OldAccount = z.infer<typeof oldAccount>;

/** Malformed records are passed over, and so left as they are. */
function recordsOf<Value>(db: Database, kind: string, schema: z.ZodType<Value>): [id: string, value: Value][] {
  return db
    .prepare<[string], { id: string; json: string }>('SELECT id, json FROM sealed_records WHERE kind = ?')
    .all(kind)
    .flatMap(({ id, json }) => {
      try {
        return [[id, schema.parse(JSON.parse(json))]];
      } catch {
        return [];
      }
    });
}

/** The folders that the copy shows today. With no copy there are none, and all but the inbox wait for the user. */
function shownIn(mail: Database, accountId: string, hidden: string[]): object[] {
  return mail
    .prepare(
      `SELECT path, id AS row,
         iif(uid_validity != 0 AND NOT EXISTS (
           SELECT 1 FROM mailboxes other
           WHERE account_id = :accountId AND other.id != folder.id AND other.uid_validity = folder.uid_validity
         ), uid_validity, NULL) AS uidValidity
       FROM mailboxes folder
       WHERE account_id = :accountId AND path != 'INBOX' AND (uid_validity != 0 OR label NOT NULL) AND NOT EXISTS (
         SELECT 1 FROM json_each(:hidden) hidden
         WHERE folder.path = hidden.value OR (delimiter != '' AND instr(folder.path, hidden.value || delimiter) = 1)
       )`,
    )
    .all({ accountId, hidden: JSON.stringify(hidden) }) as object[];
}

/**
 * Nothing tells which address a removed account had. So what was hidden in one is hidden in every account that could be
 * the same one added again, and the connection reaches no account that is added from now on until the user says so.
 */
function upgraded(grant: z.infer<typeof oldGrant>, createdAt: number, accounts: OldAccount[], mail: Database): object {
  const { accountIds, hiddenFolders, ...rest } = grant;
  const orphans = hiddenFolders.filter(({ accountId }) => !accounts.some(({ id }) => id === accountId));
  const reached = accounts.filter(({ id }) => accountIds?.includes(id) ?? true).map(({ email }) => addressKey(email));
  const folderLimits = accounts.flatMap((account) => {
    const own = hiddenFolders.filter(({ accountId }) => accountId === account.id);
    const entries = account.createdAt >= createdAt ? [...own, ...orphans] : own;
    const hidden = [...new Set(entries.map(({ path }) => path))];
    if (hidden.length === 0) return [];
    return { address: addressKey(account.email), hidden, shown: shownIn(mail, account.id, hidden) };
  });
  return { ...rest, accountAddresses: accountIds === null && orphans.length === 0 ? null : reached, folderLimits };
}

/** Connections named accounts by id and listed what was hidden. Now they name addresses and list what is shown. */
export function folderAllowList(db: Database, { mail }: { mail: Database }): void {
  const accounts = recordsOf(db, 'account', oldAccount).map(([, account]) => account);
  const connections = new Map(recordsOf(db, 'connection', oldConnection));
  const write = db.prepare('UPDATE sealed_records SET json = ? WHERE kind = ? AND id = ?');
  for (const [id, connection] of connections) {
    write.run(JSON.stringify(upgraded(connection, connection.createdAt, accounts, mail)), 'connection', id);
  }
  for (const [id, send] of recordsOf(db, 'send', oldSend)) {
    const requester = upgraded(send.requester, connections.get(send.requester.id)?.createdAt ?? 0, accounts, mail);
    write.run(JSON.stringify({ ...send, requester }), 'send', id);
  }
}
